"""A mistake as a puzzle: the same position, and one move in which to do better."""

from collections.abc import Callable
from typing import NamedTuple

from chagok.bots.game_bot import Move, Situation
from chagok.bots.level_ten.games import level_ten_adviser
from chagok.core.events import Locked
from chagok.core.game import End, Game
from chagok.core.position import Position
from chagok.core.problem import Phrase, Problem
from chagok.core.slices import finish
from chagok.learn.task import Guide, Task, keys_for
from chagok.match.games import Rules
from chagok.match.match import Match
from chagok.modes.mode import Figure, Stat
from chagok.modes.retry import Retry
from chagok.modes.task import TaskMode
from chagok.review.games import game_review_for
from chagok.review.reasons import Kind
from chagok.review.verdict import loss_of


class MistakePuzzle(NamedTuple):
    rules: Rules
    start: Position  # with only the pieces that were in sight
    retry: Retry  # which has the streaks and the waiting attack
    played: Move
    better: Move
    kind: Kind | None = None
    solved: bool = False

    def task(self) -> Task:
        """Raises a Problem if either move cannot be made."""
        mode = OneMove(self.retry, lambda placement: self._accepts(situation, placement))
        task = Task(self.rules, self.start, (), FirstMove(self.better), own_mode=mode)
        match = task.begin()
        if keys_for(match, self.played) is None or keys_for(match, self.better) is None:
            raise Problem("its moves cannot be made")
        situation = game_review_for(self.rules).bot.see(match, 0)
        return task

    def _accepts(self, situation: Situation, placement: object) -> bool:
        """The better move, or any other that level 10 finds about as good. Never the mistake."""
        game, adviser = game_review_for(self.rules), level_ten_adviser(self.rules)
        move = game.bot.move_of(placement)
        if adviser.are_alike(situation, move, self.played):
            return False
        if adviser.are_alike(situation, move, self.better):
            return True
        own, known = (
            loss_of(finish(adviser.compare(situation, each, closely=False)))
            for each in (move, self.better)
        )
        return own < min(known + game.mistake / 2, game.mistake)


class FirstMove(Guide):
    def __init__(self, move: Move) -> None:
        self._move = move

    def next_move(self, match: Match) -> Move | None:
        return None if match.end else self._move


class OneMove(TaskMode):
    """It ends with the first piece that locks. The others are there to be planned for."""

    def __init__(self, retry: Retry, accepts: Callable[[object], bool]) -> None:
        super().__init__()
        self._retry, self._accepts = retry, accepts
        self.takes_attacks, self.attacks_matter = retry.takes_attacks, retry.attacks_matter

    def caption(self) -> Phrase:
        return Phrase(self.title)

    def start(self, game: Game) -> None:
        super().start(game)
        self._retry.start(game)

    def after_turn(self, game: Game) -> None:
        *_, locked = (event for event in game.events.latest if isinstance(event, Locked))
        game.finish(End.GOAL if self._accepts(locked.placement) else End.OUT_OF_PAIRS)

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        return None
