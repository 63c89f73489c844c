"""A puzzle from a link. It comes with no solution, so its guide has to search for one."""

from enum import Enum
from typing import NamedTuple, cast

from chagok.bots.chains.situation import Move
from chagok.chains import links
from chagok.chains.drops import drops
from chagok.chains.field import grid_for
from chagok.chains.game import ChainsGame
from chagok.chains.nazo import Nazo
from chagok.chains.popping import resolve
from chagok.chains.rules import TSU
from chagok.core.position import Position
from chagok.core.problem import Problem
from chagok.core.slices import Sliced
from chagok.learn.task import Guide, Task
from chagok.match.match import Match
from chagok.match.practice import playable
from chagok.modes.aims import Aim

MOST_PAIRS, MOST_PREVIEWS = 20, 4
MOST_FIELDS = 12_000  # to drop a pair on, in one search. Four pairs never need more.
_GRID = grid_for(TSU.well)


class LinkedPuzzle(NamedTuple):
    start: Position
    nazo: Nazo

    @property
    def pairs(self) -> list[str]:
        queue = self.start.queue
        return [queue[at : at + 2] for at in range(0, len(queue), 2)]

    def is_met(self, played: int, landed: int) -> bool:
        """By the last of so many pairs, which has made this field."""
        dealt = "".join(self.start.rows).replace(".", "") + self.start.queue[: 2 * played]
        return self.nazo.is_met(_GRID, dealt, landed)

    def task(self, guide: Guide) -> Task:
        previews = min(max(len(self.pairs) - 1, TSU.pairs.previews), MOST_PREVIEWS)
        aim = Aim("nazo", "", lambda game: self.is_met(game.pieces, game.landed))
        return Task(TSU.with_pairs(previews=previews), self.start, (aim,), guide)


def read_linked_puzzle(text: str) -> LinkedPuzzle | None:
    """None if the text has no link with a task. A Problem says why a task cannot be played."""
    nazo = links.read_task(text)
    if nazo is None:
        return None
    _, position = links.read_link(text)
    if not 0 < len(position.queue) <= 2 * MOST_PAIRS:
        raise Problem("a task needs from 1 to {most} pairs", most=MOST_PAIRS)
    return LinkedPuzzle(playable(position, TSU), nazo)


class Verdict(Enum):
    FOUND = "found"
    NO_WAY = "no way"  # by any move that needs no climbing
    TOO_LONG = "too long"


class SearchingGuide(Guide):
    """It knows only the ways that `search` has found."""

    def __init__(self, puzzle: LinkedPuzzle) -> None:
        self._puzzle, self._pairs = puzzle, puzzle.pairs
        self._moves: dict[tuple[int, int], Move] = {}  # by the pairs played, and the field
        self._tried: set[tuple[int, int]] = set()

    def next_move(self, match: Match) -> Move | None:
        game = cast(ChainsGame, match.games[0])
        return self._moves.get((game.pieces, game.field))

    def search(self, match: Match) -> Sliced[Verdict]:
        game, self._tried = cast(ChainsGame, match.games[0]), set()
        if (yield from self._search_from(game.pieces, game.field)):
            return Verdict.FOUND
        return Verdict.TOO_LONG if len(self._tried) >= MOST_FIELDS else Verdict.NO_WAY

    def _search_from(self, played: int, field: int) -> Sliced[bool]:
        stage = played, field
        if stage in self._moves:
            return True
        if stage in self._tried or len(self._tried) >= MOST_FIELDS:
            return False
        self._tried.add(stage)
        yield
        options = drops(TSU, field, self._pairs[played])
        for spot, landed in options:
            if _GRID.popping(landed) and self._puzzle.is_met(played + 1, landed):
                self._moves[stage] = Move(*spot)
                return True
        if played + 1 < len(self._pairs):
            for spot, landed in options:
                _, after = resolve(_GRID, TSU.scoring, landed)
                if (yield from self._search_from(played + 1, after)):
                    self._moves[stage] = Move(*spot)
                    return True
        return False
