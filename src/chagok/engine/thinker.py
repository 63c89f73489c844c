"""What the engine must be able to do for one game, and how it keeps to its time."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from chagok.bots.adviser import Comparison, Line
from chagok.bots.game_bot import Move, Situation

# Calls a function with each of some things. A pool's `map` does so on all the cores.
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]

LEAST_SHARE = 0.05


class Effort(NamedTuple):
    width: int  # positions that a search keeps
    ahead: int  # pieces that it makes up, after the previews
    queues: int  # how many different queues it makes up


class Thinker(ABC):
    playing: Effort
    glance: Effort  # for every move of a review
    study: Effort  # for the moves that look worst

    def __init__(self, spread: Map = map) -> None:
        self._spread = spread
        self._share = 1.0  # of its usual width, which is all that this computer has time for
        self._stop_at = float("inf")

    @abstractmethod
    def example(self) -> Situation:
        """Any situation. Thinking about it makes Numba compile everything."""

    @abstractmethod
    def lines(self, situation: Situation, effort: Effort, only: Move = None) -> list[Line]:
        """A line for each first move that does not lose at once, the best first."""

    @abstractmethod
    def is_same_move(self, situation: Situation, one: Move, other: Move) -> bool:
        """Whether two moves put the same cells in the same places, to the same effect."""

    def effort_for(self, situation: Situation) -> Effort:
        return self.playing

    def rank(self, situation: Situation, seconds: float | None = None) -> list[Move]:
        """With a limit, it looks less far ahead if it must, and less widely the next time."""
        began = time.monotonic()
        self._stop_at = began + (seconds or float("inf"))
        usual = self.effort_for(situation)
        lines = self.lines(situation, usual._replace(width=round(usual.width * self._share)))
        if self._is_out_of_time():
            self._share = max(LEAST_SHARE, self._share * 0.6)
        elif seconds and time.monotonic() - began < seconds / 2:
            self._share = min(1.0, self._share * 1.25)
        self._stop_at = float("inf")
        return [line.moves[0] for line in lines]

    def compare(self, situation: Situation, played: Move, closely: bool) -> Comparison:
        """Each of the two moves gets a search of its own, so that neither has more luck."""
        effort = self.study if closely else self.glance
        lines = self.lines(situation, effort)
        if not lines:
            return Comparison(None, None)
        if self.is_same_move(situation, lines[0].moves[0], played):
            return Comparison(lines[0], lines[0])
        ours, other = (self.lines(situation, effort, move) for move in (played, lines[0].moves[0]))
        best = max(ours + other, key=lambda line: line.worth, default=None)
        return Comparison(best, ours[0] if ours else None)

    def _is_out_of_time(self) -> bool:
        return time.monotonic() >= self._stop_at
