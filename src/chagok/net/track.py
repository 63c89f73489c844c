"""All that has happened to one well in one round. Every copy of a match is made from these."""

import zlib

from chagok.core.game import Game
from chagok.core.inputs import Input
from chagok.core.problem import Problem
from chagok.net.messages import Moves
from chagok.replay.inputs import read_inputs, write_inputs

Timed = tuple[int, Input]


class Track:
    """It only grows, so a length says exactly what somebody has, and a repeat does no harm."""

    __slots__ = ("_last", "_seats", "data", "round", "seat", "tick")

    def __init__(self, round: int, seat: int, seats: int) -> None:
        self.round, self.seat, self._seats = round, seat, seats
        self.data = bytearray()  # the events, as a replay holds them
        self.tick = 0  # nothing more will come from before this
        self._last = 0  # the tick of the last event

    def add(self, event: Input) -> None:
        self.data += write_inputs([(self.tick, self.seat, event)], self._last, self._seats)
        self._last = self.tick

    def read(self, moves: Moves) -> list[Timed]:
        """The events of a message that are new. They count only once it has been kept."""
        known = len(self.data) - moves.offset
        if known < 0:
            raise Problem("some of its events are missing")
        events, tick = [], self._last
        for wait, seat, event in read_inputs(moves.events[known:], self._seats):
            tick += wait
            if seat != self.seat or not self.tick <= tick <= moves.tick:
                raise Problem("its times are out of order")
            events.append((tick, event))
        return events

    def keep(self, moves: Moves, events: list[Timed]) -> None:
        self.tick = max(self.tick, moves.tick)
        if events:
            self.data += moves.events[len(self.data) - moves.offset :]
            self._last = events[-1][0]

    def since(self, offset: int, check: int = 0) -> Moves:
        return Moves(self.round, self.seat, self.tick, offset, check, bytes(self.data[offset:]))


def tracks_for(round: int, seats: int) -> list[Track]:
    return [Track(round, seat, seats) for seat in range(seats)]


def check_of(game: Game) -> int:
    return zlib.crc32(game.digest().encode()) + 1
