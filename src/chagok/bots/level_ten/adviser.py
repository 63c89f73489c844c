"""Comparing the move that was played with the best one, by `GameBot.weigh`."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from chagok.bots.adviser import Comparison, Line
from chagok.bots.beam import Choice
from chagok.bots.game_bot import GameBot, Move, Situation
from chagok.core.slices import Sliced

LOST = -1000  # in the bot's units. Only a line that tops out is worth less


class Effort(NamedTuple):
    """How hard a search tries."""

    width: int
    depth: int
    line_width: int  # for the moves that follow the first


class LevelTenAdviser(ABC):
    level = 10
    compiling: int | None = None
    bot: GameBot
    quick: Effort
    close_up: Effort

    @abstractmethod
    def after(self, situation: Situation, move: Move) -> Situation:
        """With one piece fewer in sight."""

    @abstractmethod
    def compare(self, situation: Situation, played: Move, closely: bool) -> Sliced[Comparison]: ...

    def close(self) -> None:
        """It starts no process."""
        return

    def _by_search(self, situation: Situation, played: Move, closely: bool) -> Sliced[Comparison]:
        """The played move gets a search of its own, which gives it the benefit of any doubt.

        In a close look the best move gets one too, so that neither has more luck.
        """
        bot, effort = self.bot, self.close_up if closely else self.quick
        choices = yield from bot.weigh(situation, effort.width, effort.depth)
        if not choices or self._tops_out(choices[0]):
            return Comparison(None, None)
        best = choices[0]
        if self.are_alike(situation, best.move, played):
            line = yield from self._line(situation, best._replace(move=played), effort)
            return Comparison(line, line)
        if closely:
            again = yield from bot.weigh(situation, effort.width, effort.depth, best.move)
            best = max([best, *again], key=lambda choice: (choice.depth, choice.worth))
        best_line = yield from self._line(situation, best, effort)
        own = yield from bot.weigh(situation, effort.width, effort.depth, played)
        if not own or own[0].depth < best.depth or self._tops_out(own[0]):
            return Comparison(best_line, None)
        own_line = yield from self._line(situation, own[0], effort)
        return Comparison(max(own_line, best_line, key=lambda line: line.worth), own_line)

    def are_alike(self, situation: Situation, one: Move, other: Move) -> bool:
        return sorted(self.bot.cells(situation, one)) == sorted(self.bot.cells(situation, other))

    def _tops_out(self, choice: Choice[Move]) -> bool:
        return choice.worth < LOST * self.bot.unit

    def _line(self, situation: Situation, choice: Choice[Move], effort: Effort) -> Sliced[Line]:
        """A search keeps only first moves, so the rest are found by searching again after each."""
        moves = [choice.move]
        for depth in range(choice.depth - 1, 0, -1):
            situation = self.after(situation, moves[-1])
            choices = yield from self.bot.weigh(situation, effort.line_width, depth)
            if not choices:
                break
            moves.append(choices[0].move)
        return Line(tuple(moves), choice.worth / self.bot.unit)


def no_fault(played: Move) -> Comparison:
    """For a move that the search cannot judge fairly."""
    line = Line((played,), 0.0)
    return Comparison(line, line)
