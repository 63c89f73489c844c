"""The rules' own answers, worked out once and kept as tables that compiled functions can read."""

from functools import lru_cache
from itertools import product

import numpy as np

from chagok.blocks.board import Board
from chagok.blocks.garbage import attacks_for
from chagok.blocks.pieces import piece_set
from chagok.blocks.rotation import Spin, t_corners
from chagok.blocks.rules import LETTERS, BlocksRules
from chagok.blocks.scoring import Clear, Streaks, follow_streaks
from chagok.engine.compiled import Array, Record, record, record_type

WIDTH, HEIGHT, CEILING = 10, 20, 40
MOST_KICKS = 13
LONGEST_STREAK = 24  # longer combos and back to backs count as this
ENDS, KEEPS, ADDS = range(3)  # what a clear does to back to back

_PIECE = record_type(
    entry=(2,),
    cells=(4, 4, 2),  # by state, the x and y of each
    size=(4, 2),
    twin=(4,),  # the first state with the same cells
    kicks=(4, 2, MOST_KICKS, 2),  # by state, clockwise and then anticlockwise
    kick_count=(4, 2),
    corners=(4, 4, 2),
    spins_by_corners=(),
    spins_when_wedged=(),
    first_drop=(),
    clutch=(),
)


def columns_of(board: Board) -> list[int]:
    return [
        sum([1 << y for y, row in enumerate(board.rows) if row[x] != "."]) for x in range(WIDTH)
    ]


@lru_cache(maxsize=8)
def piece_tables(rules: BlocksRules) -> Array:
    """A record for each of `LETTERS`."""
    tables, pieces = np.zeros(len(LETTERS), _PIECE), piece_set(rules)
    tables["first_drop"], tables["clutch"] = rules.pieces.first_drop, rules.pieces.clutch
    tables["spins_when_wedged"] = rules.turning.spins == "all"
    for table, letter in zip(tables, LETTERS, strict=True):
        shapes = pieces.shapes[letter]
        outlines = [shape.cells for shape in shapes]
        table["entry"], table["cells"] = pieces.entries[letter][1:], outlines
        table["size"] = [(shape.width, shape.height) for shape in shapes]
        table["twin"] = [outlines.index(cells) for cells in outlines]
        for shape, (way, quarters) in product(shapes, enumerate((1, 3))):
            offsets = pieces.turn(shape, quarters).offsets
            table["kicks"][shape.state, way, : len(offsets)] = offsets
            table["kick_count"][shape.state, way] = len(offsets)
        if letter == "T" and rules.turning.spins != "none":
            table["spins_by_corners"] = True
            table["corners"] = [t_corners(cells) for cells in outlines]
    return tables


@lru_cache(maxsize=8)
def attack_tables(rules: BlocksRules) -> Record:
    """`rows` is by lines, spin, perfect, digging, back to back, and the clears just before."""
    rows = np.zeros((5, len(Spin), 2, 2, 2, LONGEST_STREAK + 1), np.int64)
    effects = np.zeros(rows.shape[:3], np.int64)
    for at in np.ndindex(rows.shape):
        lines, spin, perfect, digging, back_to_back, combo = at
        clear = Clear(lines, Spin(spin), bool(perfect), digging)
        clear, after = follow_streaks(rules.scoring, clear, Streaks(combo - 1, back_to_back - 1))
        rows[at] = sum(attacks_for(rules.attacks, clear))
        if back_to_back:
            effects[at[:3]] = after.back_to_back + 1  # it was 0, and is now -1, 0 or 1
    # What ending a streak sends, by its count plus one.
    plain = sum(attacks_for(rules.attacks, Clear(1)))
    surge = [
        sum(attacks_for(rules.attacks, Clear(1, broken=max(0, count)))) - plain
        for count in range(-1, LONGEST_STREAK)
    ]
    return record(
        rows=rows,
        effects=effects,
        surge=surge,
        most_rising=rules.attacks.most,
        fatal_row=HEIGHT if rules.well.lock_out else CEILING,
    )
