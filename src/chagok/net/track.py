"""A track is every input that one well has had in one round.

The same inputs at the same ticks always give the same game, so whoever has a well's track can
rebuild the well. Nothing else about a well is ever sent. The player adds to their own track, and
the server and the other clients each keep a copy of it.

A track is a string of bytes that only grows, and a `Moves` message carries a part of it:

    the copy has        [a a a b b c c]
    a message brings          [b b c c d d e e]     offset = 3
    new to the copy                   [d d e e]

So the length of a copy says exactly what it lacks, and a part that arrives twice does no harm.
That is why a client can simply be sent everything again after a lost connection.
"""

import zlib
from typing import NamedTuple

from chagok.core.game import Game
from chagok.core.inputs import Input
from chagok.core.problem import Problem
from chagok.net.messages import Moves, Verdict
from chagok.replay.inputs import read_inputs, write_inputs


class TimedInput(NamedTuple):
    """An input, and the tick of the round at which it was made."""

    tick: int
    input: Input


class Track:
    """One well's inputs in one round, and how far that well is known to have run."""

    __slots__ = ("_last_input_tick", "_seats", "data", "round", "seat", "tick")

    def __init__(self, round: int, seat: int, seats: int) -> None:
        self.round = round
        self.seat = seat
        self.data = bytearray()  # the inputs, written as they are in a replay
        self.tick = 0  # no more inputs will come from before this tick
        self._seats = seats
        self._last_input_tick = 0  # each input is written with the ticks since the one before

    def add(self, input: Input) -> None:
        """Add an input that is being made now, at `self.tick`."""
        timed = [(self.tick, self.seat, input)]
        self.data += write_inputs(timed, self._last_input_tick, self._seats)
        self._last_input_tick = self.tick

    def new_inputs(self, moves: Moves) -> list[TimedInput]:
        """Read the inputs of a message that this track lacks, or raise a `Problem`.

        The track does not change, so the caller can check the inputs before it calls `extend`.
        """
        already_have = len(self.data) - moves.offset
        if already_have < 0:
            raise Problem("some of its inputs are missing")
        inputs: list[TimedInput] = []
        if already_have >= len(moves.inputs):
            return inputs
        tick = self._last_input_tick
        for wait, seat, input in read_inputs(moves.inputs[already_have:], self._seats):
            tick += wait
            if seat != self.seat or not self.tick <= tick <= moves.tick:
                raise Problem("its times are out of order")
            inputs.append(TimedInput(tick, input))
        return inputs

    def extend(self, moves: Moves, new_inputs: list[TimedInput]) -> None:
        """Add a message to the track, given what `new_inputs` found in it."""
        if moves.tick > self.tick:
            self.tick = moves.tick
        if new_inputs:
            already_have = len(self.data) - moves.offset
            self.data += moves.inputs[already_have:]
            self._last_input_tick = new_inputs[-1].tick

    def moves_since(self, offset: int, check: int = 0) -> Moves:
        """The message that brings a copy of `offset` bytes up to date."""
        return Moves(self.round, self.seat, self.tick, offset, check, bytes(self.data[offset:]))


def tracks_for(round: int, seats: int) -> list[Track]:
    """An empty track for each seat."""
    return [Track(round, seat, seats) for seat in range(seats)]


class RoundRecord:
    """All that a client knows of one round."""

    def __init__(self, number: int, seats: int) -> None:
        self.tracks = tracks_for(number, seats)
        self.inputs: list[list[TimedInput]] = [[] for _ in range(seats)]  # each track, decoded
        self.verdict: Verdict | None = None


def well_check(game: Game) -> int:
    """A checksum that shows whether two copies of a well agree. It is never 0, which means none."""
    return zlib.crc32(game.digest().encode()) + 1
