"""Looking ahead through the previews, for the best field to build and the chains to set off."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from chagok.bots.beam import Choice, beam_search
from chagok.bots.chains.judge import Judge
from chagok.bots.chains.situation import Move, Situation
from chagok.bots.chains.weights import Weights
from chagok.chains.field import grid_for
from chagok.chains.pair import PARTNER, PARTNER_BELOW
from chagok.chains.paths import Spot, spots
from chagok.chains.popping import resolve
from chagok.core.slices import Sliced

_FIELDS_A_SLICE = 4


class ReadyChain(NamedTuple):
    """A chain that the pairs in sight can set off."""

    points: int
    length: int
    wait: int  # how many pairs come before the one that does it
    move: Move  # for the pair in hand


class Node(NamedTuple):
    worth: int
    first_move: Move | None
    reward: int  # for what the moves on the way here have done; as a rule, a cost
    field: int
    heights: list[int]


class Search:
    """Its choices are for building. The chains that it comes across are kept in `chains`."""

    def __init__(
        self, situation: Situation, weights: Weights, rows_lost: int = 0, only: Move | None = None
    ) -> None:
        """A pair falls `rows_lost` before it gets anywhere. `only` is the one first move to try."""
        rules = situation.rules
        self._situation, self._weights, self._only = situation, weights, only
        self._grid = grid = grid_for(rules.well)
        self._highest = grid.rows_kept - 2 - rows_lost  # stack that a pair can pass over
        self._judge = Judge(rules, weights, self._highest)
        self._chain_worths: dict[int, int] = {}  # by field, since this is the slow part
        self.chains: list[ReadyChain] = []

    def choices(self, width: int, depth: int) -> Sliced[list[Choice[Move]]]:
        field = self._situation.field
        root = Node(0, None, 0, field, self._grid.heights(field))
        return beam_search(root, self._expand, width, min(depth, len(self._situation.pairs)))

    def _expand(self, node: Node, made: int, children: dict[Hashable, Node]) -> Sliced[None]:
        judge, chain_worths = self._judge, self._chain_worths
        for number, (move, reward, field, heights) in enumerate(self._drops(node, made)):
            if number % _FIELDS_A_SLICE == 0:
                yield
            if field not in chain_worths:
                chain_worths[field] = judge.worth_of_chain(field, heights)
            worth = reward + judge.worth_of_shape(field, heights) + chain_worths[field]
            # First moves are all kept, even if two of them leave the same field.
            key = field if made else move
            if key not in children or children[key].worth < worth:
                children[key] = Node(worth, move, reward, field, heights)

    def _drops(self, node: Node, made: int) -> Iterator[tuple[Move, int, int, list[int]]]:
        """For each drop that does not lose: the first move, the reward, the field, its heights."""
        grid, rules, weights = self._grid, self._situation.rules, self._weights
        colours = self._situation.pairs[made]
        pivot, partner = (grid.cell(0, 0, colour) for colour in colours)
        for x, turn in self._spots(node.heights, colours, made):
            field, heights, reward = node.field, node.heights.copy(), node.reward
            beside, _ = PARTNER[turn]
            if heights[x] != heights[x + beside]:
                reward += weights.split
            cells = [(x, pivot), (x + beside, partner)]
            if turn == PARTNER_BELOW:
                cells.reverse()
            for column, cell in cells:
                if heights[column] < grid.rows_kept:
                    field |= cell << column * grid.stride + heights[column]
                    heights[column] += 1
                else:
                    reward += weights.wasted
            move, steps = node.first_move or Move(x, turn), None
            if grid.popping(field):
                steps, field = resolve(grid, rules.scoring, field)
                heights = grid.heights(field)
                reward += weights.wasted * sum(step.cells for step in steps)
            if heights[rules.entry_column] >= grid.rows_kept - 1:
                continue
            if steps:
                points = sum(step.points for step in steps)
                self.chains.append(ReadyChain(points, len(steps), made, move))
            yield move, reward, field, heights

    def _spots(self, heights: list[int], colours: str, made: int) -> list[Spot]:
        if self._only and not made:
            return [self._only]
        turns = 2 if colours[0] == colours[1] else 4  # two alike look the same upside down
        return spots(self._situation.rules, heights, self._highest, turns)
