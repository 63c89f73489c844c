"""The chains that a field holds: what a few more cells of one colour would set off."""

from collections.abc import Iterator
from typing import NamedTuple

from chagok.chains.field import Grid, grid_for
from chagok.chains.paths import open_columns
from chagok.chains.popping import resolve
from chagok.chains.rules import ChainsRules


class Trigger(NamedTuple):
    """A few cells of one colour on top of one column, and the chain that they set off."""

    length: int
    x: int
    cells: int
    left: int  # the field after the chain


def longest_chain(rules: ChainsRules, field: int, most: int) -> Trigger | None:
    """The longest that up to `most` cells would set off, with as few as will do.

    A field that was drawn with four together needs none.
    """
    grid = grid_for(rules.well)
    steps, left = resolve(grid, rules.scoring, field)
    if steps:
        return Trigger(len(steps), rules.entry_column, 0, left)
    heights = grid.heights(field)
    columns = open_columns(heights, rules.entry_column, grid.rows_kept - 2)
    found = triggers(grid, field, heights, columns, most)
    return max(
        found, key=lambda trigger: (trigger.length, -trigger.cells.bit_count()), default=None
    )


def triggers(
    grid: Grid, field: int, heights: list[int], columns: range, most: int
) -> Iterator[Trigger]:
    """Every way to set a chain off with up to `most` cells on one of these columns.

    Each colour has its own plane, so a cell of every colour is put in the same place at once.
    A colour that pops is played out by itself, and then left out of the cells above.
    """
    popping, cleared, collapsed = grid.popping, grid.cleared, grid.collapsed
    for x in columns:
        top, added = grid.every_colour << x * grid.stride + heights[x], 0
        for _ in range(min(most, grid.height - heights[x])):
            added |= top
            found = popping(field | added)
            while found:
                colour = grid.colour_of(found)
                going, cells = found & colour, added & colour
                found, added, top = found ^ going, added ^ cells, top & ~colour
                left, length = field | cells, 0
                while going:
                    left = collapsed(left, cleared(left, going))
                    going = popping(left)
                    length += 1
                yield Trigger(length, x, cells, left)
            top <<= 1
