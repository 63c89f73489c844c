"""How good a field is: mostly, the chain that it holds and the room to make it longer."""

from chagok.bots.chains.weights import Weights
from chagok.chains.field import grid_for
from chagok.chains.paths import open_columns
from chagok.chains.rules import ChainsRules
from chagok.chains.triggers import triggers

CHOKE_ROWS = 4  # at the top of the column where pairs appear


class Judge:
    def __init__(self, rules: ChainsRules, weights: Weights, highest: int) -> None:
        """A pair can pass over a stack that is no higher than `highest`."""
        self._grid = grid = grid_for(rules.well)
        self._weights, self._entry, self._highest = weights, rules.entry_column, highest
        # The ideal surface is a bowl, two rows higher at the walls. Heights are compared with the
        # mean, and multiplied by the width so that they stay whole numbers.
        bowl = [2 if x in (0, grid.width - 1) else 0 for x in range(grid.width)]
        self._bowl = [rise * grid.width - sum(bowl) for rise in bowl]

    def worth_of_shape(self, field: int, heights: list[int]) -> int:
        """The part of the worth that is quick to see: like colours that touch, and the surface."""
        weights, grid, width = self._weights, self._grid, self._grid.width
        links, triples = grid.links(field)
        cells, off, pits, spikes = sum(heights), 0, 0, 0
        left, height = heights[1], heights[0]  # at a wall, the one neighbour counts for both
        for rise, right in zip(self._bowl, [*heights[1:], heights[-2]], strict=True):
            off += abs(height * width - cells - rise)
            if height < left and height < right:
                pits += min(left, right) - height
            elif height > left and height > right:
                spikes += height - max(left, right)
            left, height = height, right
        choked = max(0, heights[self._entry] + CHOKE_ROWS - grid.height)
        return (
            weights.link * links
            + weights.triple * triples
            + weights.shape * off // width
            + weights.pit * pits
            + weights.spike * spikes
            + weights.choked * choked * choked
            + weights.nuisance * grid.nuisance_count(field)
        )

    def worth_of_chain(self, field: int, heights: list[int]) -> int:
        """The worth of the best chain that it holds."""
        weights, grid, best = self._weights, self._grid, 0
        columns = open_columns(heights, self._entry, self._highest)
        for length, x, cells, left in triggers(grid, field, heights, columns, weights.most_needed):
            height = heights[x]
            room = 0  # the columns beside the trigger that are no higher
            if x > 0 and heights[x - 1] <= height:
                room += 1
            if x + 1 < grid.width and heights[x + 1] <= height:
                room += 1
            links, triples = grid.links(left)
            worth = (
                weights.chain * length
                + weights.needs * cells.bit_count()
                + weights.trigger_height * height
                + weights.trigger_room * room
                + weights.left_link * links
                + weights.left_triple * triples
            )
            if worth > best:
                best = worth
        return best
