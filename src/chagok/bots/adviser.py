"""What a review asks of a bot: how the move that was played compares with the best one."""

from collections.abc import Generator
from typing import NamedTuple, Protocol

from chagok.bots.game_bot import Move, Situation


class Line(NamedTuple):
    """A move, and the best way on from it with the pieces that are in sight."""

    moves: tuple[Move, ...]
    worth: float  # in rows of attack or in steps of a chain. Only differences mean anything


class Comparison(NamedTuple):
    best: Line | None  # None if every move loses
    played: Line | None  # None if that move loses


# It yields None between slices of work, or a number of ticks to wait for another process.
Comparing = Generator[int | None, None, Comparison]


class Adviser(Protocol):
    level: int
    compiling: int | None  # per cent, while it is being compiled

    def compare(self, situation: Situation, played: Move, closely: bool) -> Comparing:
        """A quick look, for every move of a game, or a close one. It may raise a Problem.

        Several may be asked for before the first is gone through, to be worked on together.
        """

    def close(self) -> None:
        """End any process that it has started."""
