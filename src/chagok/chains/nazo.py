"""The task of a *nazo*, a puzzle from an ishikawapuyo link. It is the link's last three letters:

...pn.html?FIELD_PAIRS__w14     w  exactly so long a chain, and clear all of some cells
                                1  which cells: red
                                4  the number, as a digit of base 64
"""

from collections import Counter
from enum import Enum
from typing import NamedTuple

from chagok.chains.field import LETTERS, Grid
from chagok.chains.rules import COLOURS, NUISANCE
from chagok.core.problem import Problem


class Counted(Enum):
    """What a task's number is a count of."""

    NOTHING = "nothing"
    CHAIN = "chain"
    COLOURS = "colours"  # popped since the start
    CELLS = "cells"  # likewise
    COLOURS_AT_ONCE = "colours at once"  # in one step of a chain
    CELLS_AT_ONCE = "cells at once"
    GROUPS_AT_ONCE = "groups at once"
    GROUP_SIZE = "group size"


# Each has two letters: for exactly the number, and for the number or more.
_KINDS = {
    "2": Counted.NOTHING,
    "ab": Counted.COLOURS,
    "cd": Counted.CELLS,
    "uv": Counted.CHAIN,
    "wx": Counted.CHAIN,
    "EF": Counted.COLOURS_AT_ONCE,
    "GH": Counted.CELLS_AT_ONCE,
    "IJ": Counted.GROUPS_AT_ONCE,
    "QR": Counted.GROUP_SIZE,
}
_KINDS_THAT_CLEAR = "2wx"
_CELLS = dict(zip("01234567", (LETTERS, *COLOURS, NUISANCE, COLOURS), strict=True))


class Nazo(NamedTuple):
    counted: Counted
    number: int
    or_more: bool
    letters: str  # of the cells that it is about
    clears: bool  # none of those may be left

    def is_met(self, grid: Grid, dealt: str, landed: int) -> bool:
        """By the pair that has just made the field `landed`, once its chain is over.

        `dealt` has a letter for each cell that was there at the start, or has been played since.
        """
        steps, field = [], landed  # the field as each step pops
        while popping := grid.popping(field):
            steps.append(field)
            field = grid.collapsed(field, grid.cleared(field, popping))
        if not steps:
            return False
        if self.clears and _only(grid, field, self.letters):
            return False
        counts = self._counts(grid, dealt, steps, field)
        return any(
            count >= self.number if self.or_more else count == self.number for count in counts
        )

    def _counts(self, grid: Grid, dealt: str, steps: list[int], left: int) -> list[int]:
        """Any one of these may meet the task."""
        if self.counted is Counted.NOTHING:
            return [self.number]
        if self.counted is Counted.CHAIN:
            return [len(steps)]
        if self.counted in (Counted.COLOURS, Counted.CELLS):
            gone = Counter(dealt) - Counter(letter for _, _, letter in grid.cells(left))
            if self.counted is Counted.COLOURS:
                return [len(gone.keys() - {NUISANCE})]
            return [sum(gone[letter] for letter in self.letters)]
        return [count for field in steps for count in self._counts_at_once(grid, field)]

    def _counts_at_once(self, grid: Grid, field: int) -> list[int]:
        popping = grid.popping(field)
        if self.counted is Counted.COLOURS_AT_ONCE:
            _, colours = grid.groups(popping)
            return [colours]
        if self.counted is Counted.CELLS_AT_ONCE:
            going = grid.cells_at(field, grid.cleared(field, popping))
            return [len([letter for _, _, letter in going if letter in self.letters])]
        sizes, _ = grid.groups(_only(grid, popping, self.letters))
        return [len(sizes)] if self.counted is Counted.GROUPS_AT_ONCE else sizes


def read_nazo(code: str, digits: str) -> Nazo:
    """`digits` are those of the link's base 64."""
    kind = next((letters for letters in _KINDS if code[:1] in letters), None)
    if len(code) != 3 or not kind or code[1] not in _CELLS or code[2] not in digits:
        raise Problem("its task, {code}, is of a kind that Chagok does not know", code=code[:10])
    counted, letters = _KINDS[kind], _CELLS[code[1]]
    if letters == NUISANCE and counted in (Counted.GROUPS_AT_ONCE, Counted.GROUP_SIZE):
        raise Problem("its task counts groups of nuisance, which never forms any")
    or_more = code[0] != kind[0]
    return Nazo(counted, digits.index(code[2]), or_more, letters, code[0] in _KINDS_THAT_CLEAR)


def _only(grid: Grid, field: int, letters: str) -> int:
    """The cells that have one of these letters."""
    return field & sum(grid.colour_of(grid.cell(0, 0, letter)) for letter in letters)
