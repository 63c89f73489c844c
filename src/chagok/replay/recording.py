"""A match being played, and the bytes that will play it again."""

from chagok.core.inputs import Edit, Input, in_whole_ticks
from chagok.core.rules import FIRST_REVISION
from chagok.match.match import Match
from chagok.match.practice import start_match
from chagok.match.setup import Setup
from chagok.replay.format import MAX_CHUNK_TICKS, Chunk, Replay, pack_chunk, pack_header
from chagok.replay.inputs import write_inputs
from chagok.replay.playback import rerun

_MAX_INPUTS = 4000  # in a chunk, which keeps it within a block


class Recording:
    """Drive the match through this, and append what `take` gives to its file.

    `apply` and `advance` are the match's own, but for noting each input with its tick.
    """

    def __init__(self, match: Match, crc: int | None = None) -> None:
        self.match = match
        self._crc = crc  # None until there is a header
        self._packed = b""
        self._inputs: list[tuple[int, int, Input]] = []  # encoded later, away from the keys
        self._chunk_tick = match.tick
        self._closed = bool(match.end) and crc is not None
        self._has_no_tenths = match.setup.revision == FIRST_REVISION

    @classmethod
    def begin(cls, setup: Setup) -> "Recording":
        return cls(start_match(setup))

    @classmethod
    def resume(cls, replay: Replay) -> "Recording":
        """Carry on after the whole part of a file."""
        return cls(rerun(replay), replay.crc)

    def apply(self, seat: int, given: Input) -> None:
        match = self.match
        if match.end:
            return
        if self._has_no_tenths:
            given = in_whole_ticks(given)
        if len(self._inputs) > _MAX_INPUTS or type(given) is Edit:  # which is large
            self._pack()
        self._inputs.append((match.tick, seat, given))
        match.apply(seat, given)

    def advance(self, ticks: int) -> None:
        match = self.match
        while not match.end:
            room = self._chunk_tick + MAX_CHUNK_TICKS - match.tick  # in this chunk
            if ticks <= room:
                break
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
        """Turn the inputs so far into a chunk, after the header if this is the first."""
        match = self.match
        if self._crc is None:
            self._packed, self._crc = pack_header(match.setup)
        if self._closed or not (self._inputs or match.tick > self._chunk_tick or match.end):
            return
        self._closed = bool(match.end)
        score = match.games[0].score
        inputs = write_inputs(self._inputs, self._chunk_tick, len(match.games))
        block, self._crc = pack_chunk(
            Chunk(match.tick, score, self._closed, match.checksum(), inputs), self._crc
        )
        self._packed += block
        self._inputs.clear()
        self._chunk_tick = match.tick
