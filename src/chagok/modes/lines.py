"""The modes of Blocks that end when enough lines have been cleared."""

from typing import TYPE_CHECKING, cast

from chagok.core.game import End, Game
from chagok.core.problem import N_
from chagok.core.schema import WholeNumber
from chagok.modes.mode import Figure, Mode, Parameter, Stat

if TYPE_CHECKING:
    from chagok.blocks.game import BlocksGame

MOST_LINES = 10_000
DIG_ROWS_SHOWING = 10


def _goal(default: int, choices: tuple[int, ...]) -> Parameter:
    about = N_("the lines to clear, in sprint and dig")
    return Parameter("goal", WholeNumber(1, MOST_LINES), default, choices, N_("Goal"), about)


class LineGoal(Mode):
    """What the three have in common."""

    ends_by_itself = True
    progress_label = N_("Lines")

    @property
    def goal(self) -> int:
        return self.values["goal"]

    def progress(self, game: Game) -> int:
        return cast("BlocksGame", game).tally.lines

    def after_turn(self, game: Game) -> None:
        if self.progress(game) >= self.goal:
            game.finish(End.GOAL)

    def part_done(self, game: Game) -> float:
        return min(1.0, self.progress(game) / self.goal)

    def _progress_figure(self, game: Game) -> Figure:
        return Figure(self.progress_label, f"{self.progress(game)}/{self.goal}", kind=Stat.LINES)


class Marathon(LineGoal):
    name = "marathon"
    title = N_("Marathon")
    about = N_("Clear 150 lines as the pieces fall faster.")
    level_rises = True

    @property
    def goal(self) -> int:
        return 150

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        return Stat.TIME, self._progress_figure(game), Stat.SCORE, Stat.LEVEL, Stat.SPEED


class Race(LineGoal):
    """The fastest to the goal is best."""

    attacks_matter = False
    clock_places = 1
    ranked_by_time = True

    def after_turn(self, game: Game) -> None:
        """Note when each line was cleared, so that a later race can be compared with this one."""
        new_lines = min(self.progress(game), self.goal) - len(game.splits)
        game.splits += (game.elapsed,) * new_lines
        super().after_turn(game)

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        return Figure(
            N_("Lines left"), str(max(0, self.goal - self.progress(game))), brief=N_("To go")
        )

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        return Stat.TIME, self._progress_figure(game), Stat.LEVEL, Stat.SPEED, Stat.PACE

    def merit(self, game: Game) -> int | None:
        return -game.elapsed if game.end is End.GOAL else None


class Sprint(Race):
    name = "sprint"
    title = N_("Sprint")
    about = N_("Clear {goal} lines as fast as you can.")
    parameters: tuple[Parameter, ...] = (_goal(40, choices=(20, 40, 100, 1000)),)


class Dig(Race):
    """Only rows of garbage count. More rise as they are cleared, until all have come."""

    name = "dig"
    title = N_("Dig")
    about = N_("Race down through {goal} rows of garbage.")
    parameters = (_goal(100, choices=(10, 18, 100)),)
    progress_label = N_("Garbage")

    def progress(self, game: Game) -> int:
        return cast("BlocksGame", game).tally.garbage_lines

    def start(self, game: Game) -> None:
        self._top_up(cast("BlocksGame", game))

    def after_turn(self, game: Game) -> None:
        self._top_up(cast("BlocksGame", game))
        super().after_turn(game)

    def _top_up(self, game: "BlocksGame") -> None:
        showing = min(DIG_ROWS_SHOWING, game.rules.well.height // 2)
        wanted = min(self.goal, self.progress(game) + showing)
        game.raise_garbage(game.garbage.dig_holes(wanted - game.garbage.dug_in))
