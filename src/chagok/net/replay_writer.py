"""Turning an online match's tracks into a replay, with every well on one clock."""

from chagok.core.ticks import SECOND
from chagok.match.setup import Setup
from chagok.net.messages import Verdict
from chagok.net.reasons import Refusal
from chagok.net.track import Timed, tracks_for
from chagok.replay.recording import Recording

SLICE, CHUNK = SECOND, 5 * SECOND


class Round:
    """What a client has heard of one round."""

    def __init__(self, number: int, seats: int) -> None:
        self.tracks = tracks_for(number, seats)
        self.events: list[list[Timed]] = [[] for _ in range(seats)]
        self.verdict: Verdict | None = None


class ReplayWriter:
    """It works in whole slices, so that everybody's file has the same bytes."""

    def __init__(self, setup: Setup, rounds: list[Round]) -> None:
        self._recording = Recording.begin(setup)
        self.match = self._recording.match
        self._rounds = rounds
        self._data = bytearray()
        self._began = 0  # the tick of the match at which this round did
        self._written = [0] * len(setup.seats)

    def data(self) -> bytes:
        self._data += self._recording.take()
        return bytes(self._data)

    @property
    def behind(self) -> bool:
        match = self.match
        if match.end or match.round >= len(self._rounds):
            return False
        round, until = self._rounds[match.round], match.tick - self._began + SLICE
        heard = match.winners is None and all(track.tick >= until for track in round.tracks)
        return heard or round.verdict is not None

    def work(self) -> None:
        """One slice. It must be behind."""
        match, recording = self.match, self._recording
        round = self._rounds[match.round]
        if match.winners is None:
            self._write(round, match.tick - self._began + SLICE)
        if match.winners is not None and round.verdict:
            if tuple(match.winners) != round.verdict.winners:
                raise Refusal("out_of_step")
            recording.advance(match.next_change() or 0)
            self._began, self._written = match.tick, [0] * len(self._written)
        elif match.winners is None and (match.tick - self._began) % CHUNK == 0:
            self._data += recording.take()

    def _write(self, round: Round, until: int) -> None:
        match, recording, due = self.match, self._recording, []
        for seat, events in enumerate(round.events):
            at = self._written[seat]
            while at < len(events) and events[at][0] < until:
                due.append((events[at][0], seat, at))
                at += 1
            self._written[seat] = at
        for tick, seat, at in sorted(due):
            recording.advance(self._began + tick - match.tick)
            if match.winners is not None:
                return  # the rest were made before their players could know
            recording.apply(seat, round.events[seat][at][1])
        recording.advance(self._began + until - match.tick)
