"""A chain taken apart, so that it can be looked at a step at a time."""

from typing import NamedTuple

from chagok.chains.field import grid_for
from chagok.chains.nuisance import points_for_one
from chagok.chains.popping import Step, resolve
from chagok.chains.rules import ChainsRules
from chagok.chains.tally import Tally


class Moment(NamedTuple):
    """The field before the chain, as one of its steps pops, or after it."""

    rows: tuple[str, ...]
    order: tuple[tuple[int, int, int], ...]  # x, y and the step that will take that cell away
    step: Step | None = None  # the one that is popping
    nuisance: int = 0  # that this step sends
    total_points: int = 0  # so far, with this step
    total_nuisance: int = 0


def simulate(rules: ChainsRules, field: int) -> list[Moment]:
    """The start, each step and the end. If nothing pops there is only the start."""
    grid, tally = grid_for(rules.well), Tally(rules)
    steps, _ = resolve(grid, rules.scoring, field)
    # For each column, from the floor up: the step at which each cell goes, or 0 if it stays.
    # Play the chain backwards, and put each step's cells back where they were.
    columns = [[0] * grid.rows_kept for _ in range(grid.width)]
    orders = []
    for step in reversed(steps):
        for x, y, _ in sorted(grid.cells(step.cleared)):
            columns[x].insert(y, step.number)
        cells = [(x, y, n) for x, column in enumerate(columns) for y, n in enumerate(column) if n]
        orders.append(tuple(cells))
    orders.reverse()

    moments = [Moment(grid.rows(field), orders[0] if steps else ())]
    sent = 0
    for step, order in zip(steps, orders, strict=True):
        nuisance = tally.pop(step, points_for_one(rules.nuisance, elapsed=0))
        sent += nuisance
        moments.append(Moment(grid.rows(field), order, step, nuisance, tally.score, sent))
        field = grid.collapsed(field, step.cleared)
    if steps:
        moments.append(Moment(grid.rows(field), (), None, 0, tally.score, sent))
    return moments
