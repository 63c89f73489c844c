"""Questions about a field under the `tsu` rules, in and out as plain data."""

from collections.abc import Iterator
from typing import Any

from chagok.chains.field import LETTERS, grid_for
from chagok.chains.popping import Step, resolve
from chagok.chains.rules import TSU, ChainsRules
from chagok.core.problem import Problem
from chagok.core.text import read_rows

GRID = grid_for(TSU.well)
MAX_ROWS = 26  # room for loose cells drawn above the well


def read_field(rows: object) -> int:
    try:
        return GRID.from_rows(read_rows(rows, LETTERS, GRID.width, MAX_ROWS))
    except Problem as problem:
        raise problem.at("field") from None


def chain(field: int, rules: ChainsRules = TSU) -> dict[str, Any]:
    grid = grid_for(rules.well)
    steps, after = resolve(grid, rules.scoring, field)
    return {
        "chain": len(steps),
        "score": sum(step.points for step in steps),
        "after": list(reversed(grid.rows(after))),
        "all_clear": bool(steps) and not after,
    }


def pictures(field: int) -> Iterator[tuple[Step, list[str]]]:
    """Each step, and the field as it pops: rows from the top, with what goes in lower case."""
    steps, _ = resolve(GRID, TSU.scoring, field)
    for step in steps:
        going = {(x, y) for x, y, _ in GRID.cells(step.cleared)}
        rows = [
            "".join(cell.lower() if (x, y) in going else cell for x, cell in enumerate(row))
            for y, row in enumerate(GRID.rows(field))
        ]
        yield step, rows[::-1]
        field = GRID.collapsed(field, step.cleared)
