"""What a player sees in a stack: holes, a well and T-slots."""

import re

from chagok.blocks.board import Board
from chagok.blocks.pieces import Piece
from chagok.blocks.placements import search_for
from chagok.blocks.rotation import Spin
from chagok.blocks.rules import BlocksRules

Place = tuple[int, int]
WELL_ROWS = 2  # one row with a gap is not yet a well


def holes(board: Board) -> set[Place]:
    """The empty cells with something above them. A full row covers nothing, since it will clear."""
    found, covered = set(), set[int]()
    for y in reversed(range(len(board.rows))):
        row = board.rows[y]
        if "." in row:
            found |= {(x, y) for x in covered if row[x] == "."}
            covered |= {x for x, cell in enumerate(row) if cell != "."}
    return found


def next_to_dig(board: Board) -> set[Place]:
    """The highest of the holes that no piece can slide into, since they are shut at both sides."""
    covered, shut = holes(board), set[Place]()
    for y, row in enumerate(board.rows):
        for run in re.finditer(r"\.+", row):
            cells = {(x, y) for x in range(run.start(), run.end())}
            if cells <= covered:
                shut |= cells
    top = max([y for _, y in shut], default=0)
    return {(x, y) for x, y in shut if y == top}


def well(board: Board) -> set[Place]:
    """The gaps of the rows that lack only one column, which is open to the sky."""
    covered = holes(board)
    gaps = {(row.index("."), y) for y, row in enumerate(board.rows) if row.count(".") == 1}
    open_gaps = gaps - covered  # no two columns can each be the only way down
    return open_gaps if len(open_gaps) >= WELL_ROWS else set()


def t_slots(rules: BlocksRules, board: Board) -> dict[Piece, int]:
    """Each full T-spin that a T could make now, with the lines that it would clear."""
    if "T" not in rules.pieces.letters:
        return {}
    return {
        placement.piece: len(board.with_piece(placement.piece).full_rows())
        for placement in search_for(rules, "T").placements(board)
        if placement.spin is Spin.FULL
    }


def before_the_clear(places: set[Place], landed: Board) -> set[Place]:
    """Where some places of the cleared board were, while it still had its full rows."""
    kept = [y for y, row in enumerate(landed.rows) if "." in row]
    above = range(len(landed.rows), landed.ceiling + len(landed.rows))
    return {(x, [*kept, *above][y]) for x, y in places}
