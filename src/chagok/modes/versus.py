"""The modes of a match between wells: a battle, or a race. `match/match.py` says who has won."""

from typing import TYPE_CHECKING, cast

from chagok.core.game import End, Game
from chagok.core.problem import N_
from chagok.core.ticks import SECOND
from chagok.modes.mode import Emphasis, Ending, Figure, Mode, Stat
from chagok.modes.own import GOAL_LABELS, lay_out, plan_of, progress

if TYPE_CHECKING:
    from chagok.blocks.game import BlocksGame
    from chagok.chains.game import ChainsGame

# Replays do not record these, so to change one is to change the rules.
RACE_LINES = 40
RACE_POINTS = 15_000


class Versus(Mode):
    name = "versus"
    title = N_("Versus")
    about = ""
    countdown = 3 * SECOND
    has_opponents = True
    ends_by_itself = True
    takes_attacks = True
    scored = False

    def start(self, game: Game) -> None:
        lay_out(game)

    def ending(self, end: End) -> Ending | None:
        if end is End.RETIRED:
            return Ending(N_("FORFEIT"), N_("You ended the game."), good=False)
        return None

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        return Stat.TIME

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        return Stat.TIME, Stat.BATTLE


class VersusRace(Versus):
    """Nobody attacks. The first to the goal wins: so many lines in Blocks, or points in Chains.

    A rule file's mode may set another goal.
    """

    name = "race"
    title = N_("Race")
    has_opponents = False
    first_to_goal_wins = True
    takes_attacks = False
    attacks_matter = False

    def goal(self, game: Game) -> int:
        if _has_own_goal(game):
            return progress(game)[1]
        return RACE_LINES if _counts_lines(game) else RACE_POINTS

    def progress(self, game: Game) -> int:
        """The lines or the points so far."""
        if _has_own_goal(game):
            return progress(game)[0]
        return cast("BlocksGame", game).tally.lines if _counts_lines(game) else game.score

    def after_turn(self, game: Game) -> None:
        if self.progress(game) >= self.goal(game):
            game.finish(End.GOAL)

    def part_done(self, game: Game) -> float:
        return min(1.0, self.progress(game) / self.goal(game))

    def ending(self, end: End) -> Ending | None:
        if end is End.GOAL:
            return Ending(N_("FINISHED!"), N_("The race was won."), good=True)
        if end is End.DRAW:
            return Ending(N_("GAME OVER"), N_("The race ended in a tie."), good=False)
        return super().ending(end)

    def progress_label(self, game: Game) -> str:
        if _has_own_goal(game):
            return GOAL_LABELS[plan_of(game).goal]
        return N_("Lines") if _counts_lines(game) else N_("Score")

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        label, brief = N_("Points left"), N_("Needed")
        if _has_own_goal(game):
            label = brief = N_("To go")
        elif _counts_lines(game):
            label, brief = N_("Lines left"), N_("To go")
        left = max(0, self.goal(game) - self.progress(game))
        return Stat.TIME, Figure(label, f"{left:,}", Emphasis.GOAL, brief=brief), Stat.SPEED


def _has_own_goal(game: Game) -> bool:
    return plan_of(game).goal != "none"


def _counts_lines(game: Game) -> bool:
    return cast("BlocksGame | ChainsGame", game).rules.game == "blocks"
