"""Every field that one pair can make, for searches that try them all."""

from chagok.chains.field import grid_for
from chagok.chains.pair import PARTNER, PARTNER_BELOW
from chagok.chains.paths import Spot, spots
from chagok.chains.rules import ChainsRules


def drops(rules: ChainsRules, field: int, colours: str) -> list[tuple[Spot, int]]:
    """Each spot that needs no climbing, with the field before anything pops. None if it is lost."""
    grid = grid_for(rules.well)
    heights = grid.heights(field)
    if heights[rules.entry_column] >= grid.height:
        return []
    pivot, partner = (grid.cell(0, 0, colour) for colour in colours)
    turns = 2 if pivot == partner else 4  # two alike look the same upside down
    found = []
    for x, turn in spots(rules, heights, grid.rows_kept - 2, turns):
        beside, _ = PARTNER[turn]
        first, second = (partner, pivot) if turn == PARTNER_BELOW else (pivot, partner)
        second_row = heights[x + beside] if beside else heights[x] + 1
        landed = field | first << x * grid.stride + heights[x]
        found.append(((x, turn), landed | second << (x + beside) * grid.stride + second_row))
    return found
