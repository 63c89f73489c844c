"""The list of drills, and the figures that a player has reached in them."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Annotated, Any, NamedTuple

from chagok.blocks.rulesets import MODERN
from chagok.core.position import Position
from chagok.core.problem import N_
from chagok.core.schema import MapOf, WholeNumber
from chagok.learn.extending import extending_round
from chagok.learn.rounds import finesse_round, perfect_clear_round
from chagok.learn.saved import ProgressFile
from chagok.learn.task import NoGuide, Task
from chagok.match.games import GAMES, Rules
from chagok.modes.drills import Backfire, DrillMode, FourWide, MessyDig, TimedGarbage
from chagok.modes.survival import ChainsSurvival

RUNS_KEPT = 30


class Drill(NamedTuple):
    name: str  # under which its figures are kept
    title: str
    about: str
    figure: str  # what its figure counts, with {count}
    task: Callable[[int, int], Task]  # for a seed and a level
    levels: tuple[int, ...] = (0,)
    level_title: str = ""  # with {level}
    finesse: bool = False

    def key(self, level: int) -> str:
        return f"{self.name}:{level}"


def _endless(rules: Rules, mode: Callable[[int], DrillMode]) -> Callable[[int, int], Task]:
    return lambda seed, level: Task(rules, Position(), (), NoGuide(), seed, own_mode=mode(level))


def _timer(game: str, about: str, mode: Callable[[int], DrillMode]) -> Drill:
    return Drill(
        f"{game}/timer",
        N_("Under pressure"),
        about,
        N_("{count} seconds"),
        _endless(GAMES[game].default_rules, mode),
        (6, 4, 2, 1),
        N_("every {level} s"),
    )


def _backfire(game: str) -> Drill:
    return Drill(
        f"{game}/backfire",
        N_("Backfire"),
        N_("What you send comes back at you."),
        N_("{count} attack"),
        _endless(GAMES[game].default_rules, Backfire),
        (50, 100, 200),
        N_("{level}% back"),
    )


_IN_A_ROW = N_("{count} in a row")
DRILLS = {
    "blocks": (
        Drill(
            "blocks/finesse",
            N_("Finesse"),
            N_("Hit each outline with the fewest keys, or the piece comes again."),
            _IN_A_ROW,
            finesse_round,
            finesse=True,
        ),
        Drill(
            "blocks/perfect-clears",
            N_("Perfect clears"),
            N_("Empty the well. There is always a way."),
            _IN_A_ROW,
            perfect_clear_round,
            (2, 3, 4, 5),
            N_("{level} pieces"),
        ),
        Drill(
            "blocks/dig",
            N_("Digging"),
            N_("Clear garbage with as few pieces as you can."),
            N_("{count} rows in 100 pieces"),
            _endless(MODERN, MessyDig),
            (25, 50, 75, 100),
            N_("{level}% messy"),
        ),
        Drill(
            "blocks/four-wide",
            N_("Four-wide"),
            N_("Keep a combo going in a narrow well."),
            N_("combo of {count}"),
            _endless(MODERN.resized(4, MODERN.well.height), FourWide),
        ),
        _timer(
            "blocks", N_("Garbage comes on a steady timer. Cancel it, or dig it out."), TimedGarbage
        ),
        _backfire("blocks"),
    ),
    "chains": (
        Drill(
            "chains/extend",
            N_("Extend by two"),
            N_("The field is ready for a chain. Add two steps with three pairs."),
            _IN_A_ROW,
            extending_round,
            (1, 2, 3, 4, 5, 6),
            N_("from {level}"),
        ),
        _timer(
            "chains",
            N_("Nuisance comes on a steady timer. Cancel it, or dig it out."),
            lambda level: TimedGarbage(level, ChainsSurvival()),
        ),
        _backfire("chains"),
    ),
}
_FIGURE = WholeNumber(0, 10**9)
_NONE: Mapping[str, Any] = MappingProxyType({})


class DrillProgress(NamedTuple):
    """A *run* is one go at a drill. It has a name, since its figure is saved again as it goes."""

    levels: Annotated[Mapping[str, int], MapOf(_FIGURE, 100)] = _NONE  # last chosen, by drill
    # These two are by `Drill.key`.
    runs: Annotated[Mapping[str, Mapping[str, int]], MapOf(MapOf(_FIGURE, 1000), 1000)] = _NONE
    older_best: Annotated[Mapping[str, int], MapOf(_FIGURE, 1000)] = _NONE  # of runs not kept

    def level_of(self, drill: Drill) -> int:
        level = self.levels.get(drill.name, drill.levels[0])
        return level if level in drill.levels else drill.levels[0]

    def figures(self, key: str) -> list[int]:
        """Of the latest runs, the oldest first."""
        return list(self.runs.get(key, {}).values())

    def best(self, key: str) -> int:
        return max([self.older_best.get(key, 0), *self.figures(key)])

    def with_run(self, key: str, run: str, figure: int) -> "DrillProgress":
        runs = list({**self.runs.get(key, {}), run: figure}.items())
        older = max([self.older_best.get(key, 0), *(each for _, each in runs[:-RUNS_KEPT])])
        return self._replace(
            runs={**self.runs, key: dict(runs[-RUNS_KEPT:])},
            older_best={**self.older_best, key: older},
        )


DRILL_FIGURES = ProgressFile("drills", DrillProgress())
