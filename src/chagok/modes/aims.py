"""What a lesson or a puzzle can ask for. A *goal* is one or more *aims*, which must all be met."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from chagok.core import schema
from chagok.core.problem import N_, Problem

if TYPE_CHECKING:
    from chagok.blocks.game import BlocksGame


class Aim(NamedTuple):
    name: str  # in files and JSON
    label: str  # beside the well; with none, it is not shown
    measure: Callable[[Any], int]  # how much of it a game has done so far
    wanted: int = 1
    counted: bool = True  # if not, it is simply done or not, and a file says `true`


Goal = tuple[Aim, ...]
_AMOUNT = schema.WholeNumber(1, 999)


def _counted(name: str) -> Callable[[Any], int]:
    """One of the counts in `core/statistics.py`."""
    return lambda game: game.counts[name]


def _pieces_without_a_hole(game: "BlocksGame") -> int:
    return 0 if game.board.holes() else game.pieces


_AIMS = {
    "blocks": (
        Aim("lines", N_("Lines"), lambda game: game.tally.lines),
        Aim("spin_lines", N_("T-spin lines"), lambda game: game.tally.spin_lines),
        Aim("mini_lines", N_("Spin lines"), lambda game: game.tally.mini_lines),
        Aim("garbage_lines", N_("Garbage"), lambda game: game.tally.garbage_lines),
        Aim("quads", N_("Quads"), _counted("quad")),
        Aim("combo", N_("Combo"), _counted("max_combo")),
        Aim("back_to_back", N_("Back to back"), _counted("max_back_to_back")),
        Aim("tidy_pieces", N_("With no hole"), _pieces_without_a_hole),
        Aim("perfect_clear", N_("Perfect clear"), _counted("perfect_clear"), counted=False),
    ),
    "chains": (
        Aim("chain", N_("Chain"), _counted("max_chain")),
        Aim("attack", N_("Attack"), _counted("attack")),
        Aim("all_clear", N_("All clear"), _counted("all_clears"), counted=False),
    ),
}
AIMS = {game: {aim.name: aim for aim in aims} for game, aims in _AIMS.items()}


def read_goal(table: object, game: str, place: str = "goal") -> Goal:
    """From a table such as `{"lines": 4, "perfect_clear": true}`."""
    goal = []
    for name, value in schema.entries(table, list(AIMS[game]), place).items():
        aim, key = AIMS[game][name], f"{place}.{name}"
        if aim.counted:
            goal.append(aim._replace(wanted=int(_AMOUNT.read(value, key))))
        elif schema.Flag().read(value, key):
            goal.append(aim)
    if not goal:
        raise Problem("missing").at(place)
    return tuple(goal)


def write_goal(goal: Goal) -> dict[str, int | bool]:
    return {aim.name: aim.wanted if aim.counted else True for aim in goal}
