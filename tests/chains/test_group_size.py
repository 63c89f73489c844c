"""Groups that pop at some other size than four."""

from random import Random

import pytest

from chagok.chains.field import AnyGroupGrid, grid_for
from chagok.chains.popping import resolve
from chagok.chains.rules import TSU, Well


def test_growing_each_group_agrees_with_the_quick_way_for_four():
    random, quick, plain = Random(1), grid_for(Well()), AnyGroupGrid(Well())
    for _ in range(200):
        field = quick.from_rows("".join(random.choices("RGBO.", k=6)) for _ in range(13))
        assert plain.popping(field) == quick.popping(field)


@pytest.mark.parametrize(
    ("group", "rows", "points"),
    [
        (3, ["RRRGG.", "G....."], [30]),
        (3, ["RRRGG.", "..G..."], [30, 30 * 8]),
        (3, ["RRRGGG"], [60 * 3]),  # two colours
        (3, ["RRRR.."], [40 * 2]),  # one more than is needed
        (2, ["RRGG.B"], [40 * 3]),
        (5, ["RRRR.."], []),
        (5, ["RRRRR."], [50]),
    ],
)
def test_what_pops_and_what_it_scores(group, rows, points):
    grid = grid_for(Well(group=group))
    steps, _ = resolve(grid, TSU.scoring, grid.from_rows(rows))
    assert [step.points for step in steps] == points
