"""A puzzle of Chains: make a chain of a given length, with only the pairs given."""

from typing import Self

from chagok.chains.puzzles import LESSONS, PUZZLES
from chagok.core.game import End, Game
from chagok.core.position import Position
from chagok.core.problem import N_, Phrase, Problem
from chagok.core.schema import WholeNumber
from chagok.modes.mode import Emphasis, Ending, Figure, Mode, Parameter, Stat


class Puzzle(Mode):
    """A replay holds its puzzle's position, so one from a release with more puzzles still plays."""

    name = "puzzle"
    title = N_("Puzzle")
    about = N_("Learn chain shapes, a few pairs at a time.")
    parameters = (Parameter("number", WholeNumber(1, 9999), 1, range(1, len(PUZZLES) + 1), "", ""),)
    task_parameter = "number"
    countdown = 0
    bots_can_play = False
    can_review = False  # the bot does not know the puzzle's aim
    worth_continuing = False  # three pairs are quicker to play again than to look up
    ends_by_itself = True
    ranked_by_time = True

    @property
    def number(self) -> int:
        return self.values["number"]

    @property
    def recorded_values(self) -> dict[str, int]:
        return self.values  # even the first puzzle says which it is

    def label(self, rules: str) -> Phrase:
        return self.caption()

    def game_title(self, game: Phrase, rules: str) -> Phrase:
        return self.caption()

    def table_title(self, game: Phrase, rules: str, level: int) -> Phrase:
        return self.caption()

    def own_position(self) -> Position:
        return PUZZLES[self.number - 1].start

    def check_position(self, position: Position) -> None:
        if not position.queue:
            raise Problem("missing").at("start.queue")

    def following(self) -> Mode | None:
        return Puzzle(number=self.number + 1) if self.number < len(PUZZLES) else None

    def advice(self) -> str:
        if self.number > len(PUZZLES):
            return ""
        return LESSONS[PUZZLES[self.number - 1].lesson].advice

    def ending(self, end: End) -> Ending | None:
        if end is End.GOAL:
            return Ending(N_("SOLVED!"), N_("You reached the goal."), good=True)
        if end is End.OUT_OF_PAIRS:
            sentence = N_("The pairs ran out before the chain was made.")
            return Ending(N_("NOT YET"), sentence, good=False)
        return None

    def start(self, game: Game) -> None:
        game.limit_queue()
        game.set_floating(True)

    def after_turn(self, game: Game) -> None:
        if game.counts["max_chain"] >= game.setup.start.goal:
            game.finish(End.GOAL)
        elif not game.pieces_left:
            game.finish(End.OUT_OF_PAIRS)

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        return Figure(N_("Pairs left"), str(game.pieces_left))

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        goal = Phrase("{count}-chain", count=game.setup.start.goal)
        return Figure(N_("Goal"), goal, Emphasis.GOAL), Stat.SCORE

    def merit(self, game: Game) -> int | None:
        return -game.elapsed if game.end is End.GOAL else None

    # The first release kept a puzzle's number as its level, and scores and JSON must still do so.

    def table_name(self) -> str:
        return self.name

    def stored_level(self, level: int) -> int:
        return self.number

    def with_stored_level(self, level: int) -> Self:
        return self.with_values(number=level)

    def why_unranked(self) -> str:
        return self.advice()
