"""Merging an online match's tracks into a replay.

While a match is live, each well runs on its own clock, as far as its track has arrived. A replay
has one clock for all of them. So the writer plays the match a second time, a little behind the
live one, and takes the inputs of every track in the order of their ticks.

It works in slices of one second, and writes a slice only when every track has passed its end:

    seat 0    --a-----b--|----c-----|--d---->
    seat 1    -----x-----|-y------z-|-->              (`>` is how far the track has arrived)
    replay      a  x  b  | y  c   z |  must wait

Messages reach each client at different moments, but the slices fall on the same ticks for all.
So everybody's file has the same bytes. Slices also keep each call short, so that a spectator who
arrives late can catch up without the screen stopping.
"""

from typing import NamedTuple

from chagok.core.inputs import Input
from chagok.core.ticks import SECOND
from chagok.match.setup import Setup
from chagok.net.messages import Verdict
from chagok.net.reasons import Refusal
from chagok.net.track import RoundRecord
from chagok.replay.recording import Recording

SLICE_TICKS = SECOND
CHUNK_TICKS = 5 * SECOND  # how much of the match goes into each chunk of the file


class _SeatInput(NamedTuple):
    tick: int
    seat: int
    input: Input


class ReplayWriter:
    """Writes the replay of a `LiveMatch`. Call `work` for as long as it is `behind`."""

    def __init__(self, setup: Setup, rounds: list[RoundRecord]) -> None:
        """`rounds` is the live match's own list, which goes on growing."""
        self._recording = Recording.begin(setup)
        self.match = self._recording.match  # the replay's match; results are read from this one
        self._rounds = rounds
        self._data = bytearray()
        self._round_began = 0  # the match's tick when this round began
        self._written = [0] * len(setup.seats)  # how many of each seat's inputs, in this round

    def data(self) -> bytes:
        """The replay's file, as far as it has been written."""
        self._data += self._recording.take()
        return bytes(self._data)

    @property
    def behind(self) -> bool:
        """Whether enough has arrived for `work` to do something."""
        if self.match.end or self.match.round >= len(self._rounds):
            return False
        round = self._rounds[self.match.round]
        if round.verdict is not None:
            return True
        slice_end = self._round_tick + SLICE_TICKS
        return self.match.winners is None and all(track.tick >= slice_end for track in round.tracks)

    def work(self) -> None:
        """Write one slice. Raises a `Refusal` if the replay's winners are not the server's."""
        round = self._rounds[self.match.round]
        if self.match.winners is None:
            self._write_slice(round)
        winners = self.match.winners  # the round may have ended in that slice
        if winners is None:
            if self._round_tick % CHUNK_TICKS == 0:
                self._data += self._recording.take()
        elif round.verdict:
            self._finish_round(winners, round.verdict)

    @property
    def _round_tick(self) -> int:
        return self.match.tick - self._round_began

    def _write_slice(self, round: RoundRecord) -> None:
        slice_end = self._round_tick + SLICE_TICKS
        for tick, seat, input in self._take_inputs_before(round, slice_end):
            self._recording.advance(tick - self._round_tick)
            if self.match.winners is not None:
                return  # the other inputs were made before their players knew that it was over
            self._recording.apply(seat, input)
        self._recording.advance(slice_end - self._round_tick)

    def _take_inputs_before(self, round: RoundRecord, end: int) -> list[_SeatInput]:
        """Every seat's unwritten inputs from before a tick, in the order of their ticks."""
        taken = []
        for seat, inputs in enumerate(round.inputs):
            index = self._written[seat]
            while index < len(inputs) and inputs[index].tick < end:
                taken.append(_SeatInput(inputs[index].tick, seat, inputs[index].input))
                index += 1
            self._written[seat] = index
        # Sorting is stable: within a tick the seats stay in order, and so do each seat's inputs.
        return sorted(taken, key=lambda each: each.tick)

    def _finish_round(self, winners: list[int], verdict: Verdict) -> None:
        if tuple(winners) != verdict.winners:
            raise Refusal("out_of_step")
        self._recording.advance(self.match.next_change() or 0)  # through the break between rounds
        self._round_began = self.match.tick
        self._written = [0] * len(self._written)
