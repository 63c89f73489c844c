"""Questions about a position under the `modern` rules, in and out as plain data."""

from typing import Any

from chagok.blocks.board import Board
from chagok.blocks.fumen import read_pages
from chagok.blocks.placements import search_for
from chagok.blocks.rules import GARBAGE, HIDDEN_ROWS, LETTERS
from chagok.blocks.rulesets import MODERN
from chagok.core.problem import Problem
from chagok.core.schema import OneOf
from chagok.core.text import read_rows

MAX_ROWS = MODERN.well.height + HIDDEN_ROWS


def read_board(rows: object) -> Board:
    """A board from its rows, top first. `#` is taken for garbage."""
    width = MODERN.well.width
    if isinstance(rows, str):
        rows = rows.replace("#", GARBAGE)
    elif isinstance(rows, list | tuple):
        rows = [row.replace("#", GARBAGE) if isinstance(row, str) else row for row in rows]
    try:
        return Board(width, MAX_ROWS, read_rows(rows, LETTERS + GARBAGE, width, MAX_ROWS))
    except Problem as problem:
        raise problem.at("board") from None


def placements(board: Board, piece: object) -> list[dict[str, Any]]:
    found = search_for(MODERN, OneOf(*LETTERS).read(piece, "piece")).placements(board)
    return [
        {"cells": [list(cell) for cell in cells], "spin": spin.name.lower()}
        for cells, spin in sorted((placement.cells, placement.spin) for placement in found)
    ]


def pages(fumen: object) -> list[dict[str, Any]]:
    try:
        found = read_pages(fumen if isinstance(fumen, str) else "")
    except Problem as problem:
        raise problem.at("fumen") from None
    return [{"board": list(reversed(page.rows)), "comment": page.comment} for page in found]
