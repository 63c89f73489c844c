"""A match being played, and the bytes that will play it again."""

from chagok.core.inputs import Edit, Input
from chagok.match.match import Match
from chagok.match.practice import start_match
from chagok.match.setup import Setup
from chagok.replay.format import MAX_CHUNK_TICKS, Chunk, Replay, pack_chunk, pack_header
from chagok.replay.inputs import write_inputs
from chagok.replay.playback import rerun

_MAX_EVENTS = 4000  # in a chunk, which keeps it within a block


class Recording:
    """Drive the match through this, and append what `take` gives to its file."""

    def __init__(self, match: Match, crc: int | None = None) -> None:
        self.match = match
        self._crc = crc  # None until there is a header
        self._packed = b""
        self._events: list[tuple[int, int, Input]] = []  # encoded later, away from the keys
        self._chunk_tick = match.tick
        self._closed = bool(match.end) and crc is not None

    @classmethod
    def begin(cls, setup: Setup) -> "Recording":
        return cls(start_match(setup))

    @classmethod
    def resume(cls, replay: Replay) -> "Recording":
        """Carry on after the whole part of a file."""
        return cls(rerun(replay), replay.crc)

    def apply(self, seat: int, event: Input) -> None:
        match = self.match
        if match.end:
            return
        if len(self._events) > _MAX_EVENTS or type(event) is Edit:  # which is large
            self._pack()
        self._events.append((match.tick, seat, event))
        match.apply(seat, event)

    def advance(self, ticks: int) -> None:
        match = self.match
        while ticks > (room := self._chunk_tick + MAX_CHUNK_TICKS - match.tick) and not match.end:
            match.advance(room)
            ticks -= room
            self._pack()
        match.advance(ticks)

    def take(self) -> bytes:
        """All that has not been taken yet. A file is whole after each of these."""
        self._pack()
        taken, self._packed = self._packed, b""
        return taken

    def _pack(self) -> None:
        match = self.match
        if self._crc is None:
            self._packed, self._crc = pack_header(match.setup)
        if self._closed or not (self._events or match.tick > self._chunk_tick or match.end):
            return
        self._closed = bool(match.end)
        score = match.games[0].score
        events = write_inputs(self._events, self._chunk_tick, len(match.games))
        block, self._crc = pack_chunk(
            Chunk(match.tick, score, self._closed, match.checksum(), events), self._crc
        )
        self._packed += block
        self._events.clear()
        self._chunk_tick = match.tick
