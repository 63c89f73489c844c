"""Modes that end after two minutes."""

from chagok.core.game import End, Game
from chagok.core.problem import N_
from chagok.core.ticks import MINUTE, SECOND, clock
from chagok.modes.mode import Emphasis, Figure, Mode, Stat

TIME_LIMIT = 2 * MINUTE
WARN_AT = 10 * SECOND


class ScoreAttack(Mode):
    name = "attack"
    title = N_("Score attack")
    about = N_("Score all you can in two minutes.")
    ends_by_itself = True
    clock_places = 1

    def next_timer(self, game: Game) -> int:
        return TIME_LIMIT

    def on_timer(self, game: Game) -> None:
        game.finish(End.TIME_UP)

    def part_done(self, game: Game) -> float:
        return game.elapsed / TIME_LIMIT

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        left = TIME_LIMIT - ticks
        emphasis = Emphasis.WARNING if left <= WARN_AT else Emphasis.NONE
        return Figure(N_("Time left"), clock(left, self.clock_places), emphasis)

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        return Stat.SCORE, Stat.LINES, Stat.LEVEL, Stat.LONGEST_CHAIN, Stat.SPEED


class Ultra(ScoreAttack):
    name = "ultra"
    title = N_("Ultra")
    level_rises = True
