"""Questions about a position, in and out as plain data."""

from typing import Any

from chagok.blocks.board import Board
from chagok.blocks.fumen import read_pages
from chagok.blocks.placements import search_for
from chagok.blocks.rules import GARBAGE, HIDDEN_ROWS, LETTERS, BlocksRules
from chagok.blocks.rulesets import MODERN, RULE_SETS
from chagok.core.position import MAX_QUEUE
from chagok.core.problem import Problem
from chagok.core.schema import ListOf, OneOf, WholeNumber
from chagok.core.slices import finish
from chagok.core.text import read_rows

MAX_ROWS = MODERN.well.height + HIDDEN_ROWS


def read_rule_set(name: object) -> BlocksRules:
    rules = RULE_SETS[OneOf(*RULE_SETS).read(name, "rules")]
    if rules.pieces.own:
        raise Problem("analysis knows only the usual seven pieces").at("rules")
    return rules


def read_board(rows: object, rules: BlocksRules = MODERN) -> Board:
    """A board from its rows, top first. `#` is taken for garbage."""
    width, ceiling = rules.well.width, rules.well.height + HIDDEN_ROWS
    if isinstance(rows, str):
        rows = rows.replace("#", GARBAGE)
    elif isinstance(rows, list | tuple):
        rows = [row.replace("#", GARBAGE) if isinstance(row, str) else row for row in rows]
    try:
        return Board(width, ceiling, read_rows(rows, LETTERS + GARBAGE, width, ceiling))
    except Problem as problem:
        raise problem.at("board") from None


def placements(
    board: Board, piece: object, rules: BlocksRules | None = None
) -> list[dict[str, Any]]:
    """Without rules, they are those of `modern`, less its half turns."""
    letter = OneOf(*LETTERS).read(piece, "piece")
    search = search_for(rules, letter, half_turns=True) if rules else search_for(MODERN, letter)
    # If the entry is blocked, the piece can only be in play because the last one cleared a line.
    found = search.placements(board, after_clear=True)
    return [
        {"cells": [list(cell) for cell in cells], "spin": spin.name.lower()}
        for cells, spin in sorted((placement.cells, placement.spin) for placement in found)
    ]


def perfect_clear(
    board: Board, queue: object, hold: object, height: object, rules: BlocksRules
) -> list[dict[str, Any]] | None:
    from chagok.blocks.perfect_clear import MOST_ROWS, find_perfect_clear

    if isinstance(queue, str):
        queue = list("".join(queue.split()))
    letters = "".join(ListOf(OneOf(*LETTERS), 0, MAX_QUEUE).read(queue, "queue"))
    held = OneOf(*LETTERS).read(hold, "hold") if hold not in (None, "") else ""
    rows = int(WholeNumber(1, MOST_ROWS).read(height, "perfect_clear"))
    if board.full_rows():
        raise Problem("has a full row, which would have cleared").at("board")
    found = finish(find_perfect_clear(rules, board, letters, held, rows))
    if found is None:
        return None
    return [
        {"piece": piece.shape.letter, "cells": [list(cell) for cell in piece.cells]}
        for piece in found
    ]


def pages(fumen: object) -> list[dict[str, Any]]:
    try:
        found = read_pages(fumen if isinstance(fumen, str) else "")
    except Problem as problem:
        raise problem.at("fumen") from None
    return [{"board": list(reversed(page.rows)), "comment": page.comment} for page in found]
