"""A player's puzzle rating, what they have solved and missed, and which puzzle comes next."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Annotated, NamedTuple

from chagok.core.schema import ListOf, MapOf, WholeNumber
from chagok.learn.puzzle import NUMBER, RATING, Puzzle
from chagok.learn.saved import ProgressFile

COMES_BACK_AFTER = 5  # other puzzles
# The most that one puzzle can change a rating. A new player's moves faster, to find its level.
FIRST_TRIES, FIRST_STEP, LATER_STEP = 10, 120, 40
NEAREST = 8  # the next puzzle is one of so many
_TRIES = WholeNumber(0, 10**9)
_NONE: Mapping[str, int] = MappingProxyType({})


class Standing(NamedTuple):
    """In the puzzles of one game."""

    rating: Annotated[int, RATING] = 800
    tries: Annotated[int, _TRIES] = 0
    solved: Annotated[tuple[int, ...], ListOf(NUMBER, 0, NUMBER.high)] = ()  # with help or not
    # By a puzzle's number, the count of tries at which it comes back.
    missed: Annotated[Mapping[str, int], MapOf(_TRIES, NUMBER.high)] = _NONE

    def has_missed(self, puzzle: Puzzle) -> bool:
        return str(puzzle.number) in self.missed

    def is_due(self, puzzle: Puzzle) -> bool:
        return self.has_missed(puzzle) and self.missed[str(puzzle.number)] <= self.tries

    def is_new(self, puzzle: Puzzle) -> bool:
        return not self.has_missed(puzzle) and puzzle.number not in self.solved

    def with_solved(self, numbers: Iterable[int]) -> "Standing":
        return self._replace(solved=tuple(sorted({*self.solved, *numbers})))

    def after_try(self, puzzle: Puzzle, solved: bool) -> "Standing":
        """A try ends when it is solved with no help, or else at the first failure or hint.

        It is rated only if the puzzle is new or due, since the answer may be fresh in the mind.
        """
        rated = self.is_new(puzzle) or self.is_due(puzzle)
        tries, missed = min(self.tries + 1, _TRIES.high - COMES_BACK_AFTER), dict(self.missed)
        if not solved:
            missed[str(puzzle.number)] = tries + COMES_BACK_AFTER
        elif rated:
            missed.pop(str(puzzle.number), None)
        rating = self._rating_after(puzzle, solved) if rated else self.rating
        after = Standing(rating, tries, self.solved, missed)
        return after.with_solved([puzzle.number]) if solved else after

    def _rating_after(self, puzzle: Puzzle, solved: bool) -> int:
        """Elo's rule, as if the puzzle were an opponent. It always moves by a point at least."""
        expected = 1 / (1 + 10 ** ((puzzle.rating - self.rating) / 400))
        step = FIRST_STEP if self.tries < FIRST_TRIES else LATER_STEP
        if solved:
            return min(self.rating + max(1, round(step * (1 - expected))), RATING.high)
        return max(self.rating - max(1, round(step * expected)), RATING.low)

    def next_puzzle(self, puzzles: Sequence[Puzzle], random: Callable[[int], int]) -> Puzzle:
        """The missed one that has been due longest, or else a new one near the player's rating."""
        due = [puzzle for puzzle in puzzles if self.is_due(puzzle)]
        if due:
            return min(due, key=lambda puzzle: self.missed[str(puzzle.number)])
        new = [puzzle for puzzle in puzzles if self.is_new(puzzle)]
        missed = [puzzle for puzzle in puzzles if self.has_missed(puzzle)]
        nearest = sorted(new or missed or puzzles, key=lambda each: abs(each.rating - self.rating))
        return nearest[random(min(NEAREST, len(nearest)))]


class PuzzleProgress(NamedTuple):
    blocks: Standing = Standing()
    chains: Standing = Standing()

    def of(self, game: str) -> Standing:
        standing: Standing = getattr(self, game)
        return standing

    def with_standing(self, game: str, standing: Standing) -> "PuzzleProgress":
        return self._replace(**{game: standing})


PUZZLE_PROGRESS = ProgressFile("puzzles", PuzzleProgress())
