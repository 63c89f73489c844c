"""The mode that a rule file describes. It reads the file's plan from the game that it is given."""

from typing import TYPE_CHECKING, cast

from chagok.core.game import End, Game
from chagok.core.inputs import Attack
from chagok.core.own_mode import ModePlan
from chagok.core.problem import N_, Phrase
from chagok.core.schema import WholeNumber
from chagok.core.text import stack_of
from chagok.core.ticks import NEVER, SECOND, clock
from chagok.modes.mode import Emphasis, Ending, Figure, Mode, Parameter, Stat
from chagok.modes.timed import WARN_AT

if TYPE_CHECKING:
    from chagok.blocks.game import BlocksGame
    from chagok.chains.game import ChainsGame

GOAL_LABELS = {
    "lines": N_("Lines"),
    "chain": N_("Chain"),
    "score": N_("Score"),
    "pieces": N_("Pieces"),
    "garbage": N_("Garbage"),
}
_GOALS = {
    "none": N_("Score all you can."),
    "lines": N_("Lines to clear: {amount}."),
    "chain": N_("Make a chain of {amount}."),
    "score": N_("Points to score: {amount}."),
    "pieces": N_("Pieces to place: {amount}."),
    "garbage": N_("Clear all the garbage."),
}
_SHOWN_BY_GOAL = {"lines": Stat.LINES, "chain": Stat.LONGEST_CHAIN, "score": Stat.SCORE}


def plan_of(game: Game) -> ModePlan:
    return cast("BlocksGame | ChainsGame", game).rules.mode


def lay_out(game: Game) -> None:
    """Put in the plan's board and garbage, unless the game starts from some other position."""
    plan = plan_of(game)
    if (plan.board or plan.garbage) and not game.setup.start.rows:
        game.fill_well(stack_of(reversed(plan.board)), plan.garbage)


def progress(game: Game) -> tuple[int, int]:
    """How much of the plan's goal is done, and how much there is in all."""
    plan = plan_of(game)
    if plan.goal == "garbage":
        whole = max(1, game.garbage_left, game.garbage_at_start)
        return whole - game.garbage_left, whole
    if plan.goal == "lines":
        return cast("BlocksGame", game).tally.lines, plan.amount
    done = {"chain": game.counts["max_chain"], "score": game.score, "pieces": game.pieces}
    return done.get(plan.goal, 0), plan.amount


def _flag(name: str) -> Parameter:
    return Parameter(name, WholeNumber(0, 1), 0, (), "", "")


class OwnMode(Mode):
    """With a goal, the fastest game is best. Without one, the highest score is.

    A score table knows its mode but not the plan, so what a table needs is in the parameters.
    """

    name = "own"
    title = N_("Own mode")
    about = ""
    parameters = (_flag("race"),)
    level_rises = True
    clock_places = 1

    def __init__(self, plan: ModePlan | None = None, **values: int) -> None:
        self._plan = plan
        super().__init__(**({"race": int(plan.goal != "none")} if plan else values))
        self.ranked_by_time = bool(self.values["race"])
        if plan:
            self.takes_attacks = bool(plan.wave_seconds)
            self.attacks_matter = plan.goal in ("none", "score", "chain")
            # A bot may never make a long chain, or dig down to the last of the garbage.
            self.ends_by_itself = bool(plan.seconds) or plan.goal in ("lines", "pieces")

    def with_values(self, **values: int) -> "OwnMode":
        return OwnMode(self._plan, **(self.values | values))

    @property
    def recorded_values(self) -> dict[str, int]:
        return {}  # a replay has the plan, in its rules

    def description(self) -> Phrase:
        plan = self._plan or ModePlan()
        goal = Phrase(_GOALS[plan.goal], amount=f"{plan.amount:,}")
        if not plan.seconds:
            return goal
        return Phrase("{goal} You have {time}.", goal=goal, time=clock(plan.seconds * SECOND, 0))

    def ending(self, end: End) -> Ending | None:
        if end is End.TIME_UP and self.ranked_by_time:
            return Ending(N_("TIME!"), N_("The time ran out."), good=False)
        return None

    def start(self, game: Game) -> None:
        lay_out(game)

    def next_timer(self, game: Game) -> int:
        plan = plan_of(game)
        return min(plan.seconds * SECOND or NEVER, _next_wave(plan, game.elapsed))

    def on_timer(self, game: Game) -> None:
        plan = plan_of(game)
        if plan.seconds and game.elapsed >= plan.seconds * SECOND:
            game.finish(End.TIME_UP)
        else:
            game.take_attack(Attack(plan.wave_size))

    def after_turn(self, game: Game) -> None:
        done, whole = progress(game)
        if done >= whole:
            game.finish(End.GOAL)

    def part_done(self, game: Game) -> float:
        (done, whole), limit = progress(game), plan_of(game).seconds * SECOND
        return min(1.0, max(done / whole, game.elapsed / limit if limit else 0.0))

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        plan = plan_of(game)
        if not plan.seconds:
            return Stat.TIME if self.ranked_by_time else Stat.SCORE
        left = plan.seconds * SECOND - ticks
        emphasis = Emphasis.WARNING if left <= WARN_AT else Emphasis.NONE
        return Figure(N_("Time left"), clock(left, self.clock_places), emphasis)

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        plan = plan_of(game)
        figures: list[Stat | Figure] = [] if plan.seconds else [Stat.TIME]
        if plan.goal != "none":
            done, whole = progress(game)
            figures.append(Figure(GOAL_LABELS[plan.goal], f"{done}/{whole}", Emphasis.GOAL))
        if plan.wave_seconds:
            left = _next_wave(plan, ticks) - ticks
            figures.append(Figure(N_("Next wave"), f"{left / SECOND:.1f}"))
        others = Stat.SCORE, Stat.LINES, Stat.LONGEST_CHAIN, Stat.LEVEL
        return *figures, *(stat for stat in others if stat is not _SHOWN_BY_GOAL.get(plan.goal))

    def merit(self, game: Game) -> int | None:
        if not self.ranked_by_time:
            return game.score
        return -game.elapsed if game.end is End.GOAL else None


def _next_wave(plan: ModePlan, after: int) -> int:
    gap = plan.wave_seconds * SECOND
    return (after // gap + 1) * gap if gap else NEVER
