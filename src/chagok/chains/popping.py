"""Chains: what pops at each step, and what it scores."""

from typing import NamedTuple

from chagok.chains.field import Grid
from chagok.chains.rules import Scoring
from chagok.core.rules import nth


class Step(NamedTuple):
    number: int
    cells: int  # coloured ones
    multiplier: int
    points: int
    cleared: int  # the places that it empties


def next_step(grid: Grid, scoring: Scoring, field: int, number: int) -> Step | None:
    """What pops now, if anything does. It scores 10 a cell, times the sum of three bonuses."""
    popping = grid.popping(field)
    if not popping:
        return None
    cells, bonus = popping.bit_count(), nth(scoring.power, number - 1)
    if cells == grid.group:  # as most steps are
        bonus += scoring.colours[0] + scoring.groups[0]
    else:
        sizes, colours = grid.groups(popping)
        bonus += nth(scoring.colours, colours - 1)
        for size in sizes:
            bonus += nth(scoring.groups, size - grid.group)
    bonus = scoring.most if bonus > scoring.most else bonus or 1
    return Step(number, cells, bonus, scoring.cell * cells * bonus, grid.cleared(field, popping))


def resolve(grid: Grid, scoring: Scoring, field: int, done: int = 0) -> tuple[list[Step], int]:
    """The chain that a field sets off after `done` steps, and the field that is left."""
    steps: list[Step] = []
    while step := next_step(grid, scoring, field, done + len(steps) + 1):
        steps.append(step)
        field = grid.collapsed(field, step.cleared)
    return steps, field
