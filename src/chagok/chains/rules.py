"""A Chains rule set is data. The defaults here are the `tsu` rules."""

from typing import Annotated, Any, NamedTuple

from chagok.core.inputs import Handling
from chagok.core.own_mode import NO_PLAN, ModePlan
from chagok.core.problem import N_
from chagok.core.rules import Added, OnlyIfUsed
from chagok.core.schema import Flag, ListOf, OneOf, ShortText, WholeNumber
from chagok.core.ticks import TENTHS

COLOURS = "RGBYP"
NUISANCE = "O"
USUAL_GROUP = 4

_TICKS = WholeNumber(0, 600)
_BONUSES = ListOf(WholeNumber(0, 999), 1, 100)


class Well(NamedTuple):
    width: Annotated[int, WholeNumber(4, 20), "Columns."] = 6
    height: Annotated[int, WholeNumber(4, 30), "Visible rows."] = 12
    hidden_row: Annotated[bool, Flag(), "One more row above, whose cells never pop."] = True
    ending: Annotated[
        str,
        OneOf("marked", "unfallen"),
        "marked (the marked cell is filled) or unfallen (a pair locks without having fallen).",
    ] = "marked"
    group: Annotated[
        int, WholeNumber(2, 12), "How many of a colour must touch to pop.", OnlyIfUsed
    ] = USUAL_GROUP


class Pairs(NamedTuple):
    colours: Annotated[int, WholeNumber(3, 5), "How many colours there are."] = 4
    order: Annotated[
        str, OneOf("pool", "random"), "pool (256 shuffled cells) or random (any pair alike)."
    ] = "pool"
    previews: Annotated[int, WholeNumber(0, 4), "Next pairs shown."] = 2
    ghost: Annotated[bool, Flag(), "Show where the pair would land, and what would pop."] = True
    turning: Annotated[
        str,
        OneOf("pivot", "box"),
        "pivot (both ways, with kicks) or box (anticlockwise in a 2 x 2 box, with none).",
    ] = "pivot"
    flip: Annotated[int, _TICKS, "Ticks in which a second turn flips a pair that is boxed in."] = 20
    hard_drop: Annotated[bool, Flag(), "Whether there is a hard drop."] = True


class Pace(NamedTuple):
    gravity: Annotated[
        tuple[int, ...],
        ListOf(WholeNumber(1, 600), 1, 100),
        "Ticks a row, level by level. A second is 60 ticks.",
    ] = (48, 42, 36, 31, 27, 23, 19, 16, 13, 11, 9, 7, 5, 3, 2)
    level_cells: Annotated[int, WholeNumber(1, 10_000), "Cells to pop for a level."] = 40
    versus_gravity: Annotated[int, WholeNumber(1, 600), "Ticks a row in a match."] = 16
    soft_drop: Annotated[int, WholeNumber(1, 60), "Ticks a row. It locks on contact."] = 2
    das: Annotated[
        int, WholeNumber(1, 30), "Auto-shift delay, unless the player has their own."
    ] = 8
    arr: Annotated[int, WholeNumber(0, 10), "Auto-shift repeat, likewise."] = 2
    lock_delay: Annotated[
        int, _TICKS, "Ticks; with 0, the gravity step that cannot move a pair locks it."
    ] = 20
    landings: Annotated[
        int, WholeNumber(1, 100), "With a lock delay, this landing locks at once."
    ] = 8
    fall: Annotated[
        tuple[int, ...],
        ListOf(WholeNumber(1, 600), 1, 40),
        "Ticks for a loose cell to fall 1, 2... rows.",
    ] = (10, 16, 22, 24, 28, 32, 34, 36, 40, 42, 44, 46, 48)
    fall_after_pop: Annotated[
        int,
        WholeNumber(0, 60),
        "Ticks a row for the cells above a pop; with 0 they fall as any loose cell does.",
        Added(2, before=0),
    ] = 2
    landing: Annotated[int, _TICKS, "Ticks for cells to come to rest."] = 20
    pop: Annotated[int, WholeNumber(1, 600), "Ticks for a step of a chain."] = 50
    entry: Annotated[int, WholeNumber(1, 600), "Ticks before the next pair."] = 12


class Scoring(NamedTuple):
    cell: Annotated[int, WholeNumber(0, 1000), "Points a cell, times the sum of the bonuses."] = 10
    power: Annotated[tuple[int, ...], _BONUSES, "Bonus by step; the last goes on for ever."] = (
        *(0, 8, 16),
        *range(32, 999, 32),
        999,
    )
    colours: Annotated[tuple[int, ...], _BONUSES, "Bonus for 1, 2... colours."] = (0, 3, 6, 12, 24)
    groups: Annotated[
        tuple[int, ...], _BONUSES, "Bonus for each group, from the smallest that pops."
    ] = (
        0,
        2,
        3,
        4,
        5,
        6,
        7,
        10,
    )
    most: Annotated[
        int, WholeNumber(1, 99_999), "The sum counts as at least 1 and at most this."
    ] = 999
    soft_drop: Annotated[int, WholeNumber(0, 1000), "Points a row."] = 1


class Nuisance(NamedTuple):
    points: Annotated[
        tuple[int, ...],
        ListOf(WholeNumber(1, 100_000), 1, 100),
        "Points that send one: at first, then at each step of margin time.",
    ] = (70, 52, 35, 26, 17, 13, 8, 6, 4, 3, 2, 1)
    margin: Annotated[int, WholeNumber(0, 3600), "Seconds before margin time."] = 96
    margin_step: Annotated[int, WholeNumber(1, 3600), "Seconds between its steps."] = 16
    all_clear: Annotated[int, WholeNumber(0, 1000), "Added to the chain after an all clear."] = 30
    most: Annotated[int, WholeNumber(1, 100), "How many fall at once."] = 30


class ChainsRules(NamedTuple):
    name: Annotated[str, ShortText(24), "Shown on screen and in the scores."] = "tsu"
    theme: Annotated[str, ShortText(24), 'Used when the player\'s theme is "auto".'] = "modern"
    well: Well = Well()
    pairs: Pairs = Pairs()
    pace: Pace = Pace()
    scoring: Scoring = Scoring()
    nuisance: Nuisance = Nuisance()
    mode: Annotated[ModePlan, "A mode of your own.", OnlyIfUsed] = NO_PLAN

    @property
    def game(self) -> str:
        return "chains"

    @property
    def size(self) -> tuple[int, int]:
        return self.well.width, self.well.height

    @property
    def starting_levels(self) -> range:
        return range(1, 1 + len(self.pace.gravity))

    @property
    def entry_column(self) -> int:
        return (self.well.width - 1) // 2

    def resized(self, width: int, height: int) -> "ChainsRules":
        return self._replace(well=self.well._replace(width=width, height=height))

    def with_pairs(self, **changes: Any) -> "ChainsRules":
        return self._replace(pairs=self.pairs._replace(**changes))


TSU = ChainsRules()
USUAL_HANDLING = Handling(das=TSU.pace.das * TENTHS, arr=TSU.pace.arr * TENTHS)
SIMPLE = ChainsRules(
    name="simple",
    well=Well(hidden_row=False, ending="unfallen"),
    pairs=Pairs(order="random", previews=1, turning="box", flip=0),
    pace=Pace(gravity=(60,), versus_gravity=60, lock_delay=0),
    nuisance=Nuisance(points=(200,)),
)
RULE_SETS = {rules.name: rules for rules in (TSU, SIMPLE)}
RULE_TITLES = {"tsu": N_("Tsu"), "simple": N_("Simple")}
RULE_NOTES = {
    "tsu": N_("The tournament rules: kicks, a hidden row and two previews."),
    "simple": N_("Heritage: a slow, plain game whose pairs turn in a box."),
}
