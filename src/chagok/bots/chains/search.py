"""Looking ahead through the previews, for the best field to build and the chains to set off."""

from collections.abc import Iterator
from typing import NamedTuple

from chagok.bots.beam import Choice, Line, Lines, beam_search
from chagok.bots.chains.judge import Judge
from chagok.bots.chains.situation import Move, Situation
from chagok.bots.chains.weights import Weights
from chagok.chains.field import grid_for
from chagok.chains.pair import PARTNER
from chagok.chains.paths import Spot, spots
from chagok.chains.popping import resolve
from chagok.core.slices import Sliced

_FIELDS_A_SLICE = 4


class Shot(NamedTuple):
    """A chain that the pairs in sight can set off."""

    points: int
    length: int
    ply: int  # how many pairs come before the one that does it
    move: Move  # for the pair in hand


class Search:
    def __init__(
        self, situation: Situation, weights: Weights, rows_lost: int = 0, only: Move | None = None
    ) -> None:
        """A pair falls `rows_lost` before it gets anywhere. `only` is the one first move to try."""
        rules = situation.rules
        self._situation, self._weights, self._only = situation, weights, only
        self._grid = grid = grid_for(rules.well)
        self._highest = grid.rows_kept - 2 - rows_lost
        self._judge = Judge(rules, weights, self._highest)
        self._worths: dict[int, int] = {}
        self.shots: list[Shot] = []

    def choices(self, width: int, depth: int) -> Sliced[list[Choice[Move]]]:
        field = self._situation.field
        root = 0, None, 0, field, self._grid.heights(field)
        return beam_search(root, self._grow, width, min(depth, len(self._situation.pairs)))

    def _grow(self, line: Line, ply: int, lines: Lines) -> Sliced[None]:
        judge, worths = self._judge, self._worths
        children = self._children(line, ply)
        for number, (worth, move, reward, field, heights) in enumerate(children):
            if number % _FIELDS_A_SLICE == 0:
                yield
            if field not in worths:
                worths[field] = judge.promise(field, heights)
            worth += worths[field]
            key = field if ply else move
            if key not in lines or lines[key][0] < worth:
                lines[key] = worth, move, reward, field, heights

    def _children(self, line: Line, ply: int) -> Iterator[Line]:
        _, first, reward, before, floor = line
        grid, rules, w = self._grid, self._situation.rules, self._weights
        colours = self._situation.pairs[ply]
        pivot, partner = (grid.cell(0, 0, colour) for colour in colours)
        for x, turn in self._spots(floor, colours, ply):
            other, field, heights, total = x + PARTNER[turn][0], before, floor.copy(), reward
            if heights[x] != heights[other]:
                total += w.split
            cells = [(x, pivot), (other, partner)]
            for column, cell in cells[::-1] if turn == 2 else cells:
                if heights[column] < grid.rows_kept:
                    field |= cell << column * grid.stride + heights[column]
                    heights[column] += 1
                else:
                    total += w.wasted
            move, steps = first or Move(x, turn), None
            if grid.popping(field):
                steps, field = resolve(grid, rules.scoring, field)
                heights = grid.heights(field)
                total += w.wasted * sum(step.cells for step in steps)
            if heights[rules.entry_column] >= grid.rows_kept - 1:
                continue
            if steps:
                points = sum(step.points for step in steps)
                self.shots.append(Shot(points, len(steps), ply, move))
            yield total + self._judge.glance(field, heights), move, total, field, heights

    def _spots(self, heights: list[int], colours: str, ply: int) -> list[Spot]:
        if self._only and not ply:
            return [self._only]
        return spots(
            self._situation.rules, heights, self._highest, 2 if len(set(colours)) == 1 else 4
        )
