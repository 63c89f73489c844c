"""How good a field is: mostly, the chain that it holds and the room to make it longer."""

from chagok.bots.chains.weights import Weights
from chagok.chains.field import grid_for
from chagok.chains.paths import open_columns
from chagok.chains.rules import ChainsRules
from chagok.chains.triggers import triggers

MOST_NEEDED = 2
CHOKE_ROWS = 4


class Judge:
    def __init__(self, rules: ChainsRules, weights: Weights, highest: int) -> None:
        """A pair can pass over a stack that is no higher than `highest`."""
        self._grid = grid = grid_for(rules.well)
        self._weights, self._entry, self._highest = weights, rules.entry_column, highest
        bowl = [(2, 0)[min(x, grid.width - 1 - x) > 0] for x in range(grid.width)]
        self._bowl = [rise * grid.width - sum(bowl) for rise in bowl]

    def glance(self, field: int, heights: list[int]) -> int:
        """The part of the worth that is quick to see."""
        w, grid, width = self._weights, self._grid, self._grid.width
        links, triples = grid.links(field)
        cells, off, pits, spikes = sum(heights), 0, 0, 0
        left, height = heights[1], heights[0]
        for rise, right in zip(self._bowl, [*heights[1:], heights[-2]], strict=True):
            off += abs(height * width - cells - rise)
            if height < left and height < right:
                pits += min(left, right) - height
            elif height > left and height > right:
                spikes += height - max(left, right)
            left, height = height, right
        choked = max(0, heights[self._entry] + CHOKE_ROWS - grid.height)
        return (
            w.link * links
            + w.triple * triples
            + w.shape * off // width
            + w.pit * pits
            + w.spike * spikes
            + w.choked * choked * choked
            + w.nuisance * grid.nuisance_count(field)
        )

    def promise(self, field: int, heights: list[int]) -> int:
        """The worth of the best chain that it holds."""
        w, grid, best = self._weights, self._grid, 0
        columns = open_columns(heights, self._entry, self._highest)
        for length, x, cells, left in triggers(grid, field, heights, columns, MOST_NEEDED):
            height = heights[x]
            room = (x > 0 and heights[x - 1] <= height) + (
                x + 1 < grid.width and heights[x + 1] <= height
            )
            links, triples = grid.links(left)
            worth = (
                w.chain * length
                + w.needs * cells.bit_count()
                + w.trigger_height * height
                + w.trigger_room * room
                + w.left_link * links
                + w.left_triple * triples
            )
            if worth > best:
                best = worth
        return best
