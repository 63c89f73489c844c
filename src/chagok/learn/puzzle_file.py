"""Puzzles as JSON, a line each. The course's files and `chagok puzzles --json` are the same."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from chagok.blocks.pieces import Piece, piece_set
from chagok.blocks.rotation import Spin
from chagok.blocks.rules import LETTERS
from chagok.blocks.rulesets import MODERN
from chagok.bots.blocks.situation import Move as BlocksMove
from chagok.bots.chains.situation import Move as ChainsMove
from chagok.chains.rules import TSU
from chagok.core import schema
from chagok.core.position import Position
from chagok.core.problem import Problem
from chagok.core.schema import ListOf, OneOf, ShortText, WholeNumber
from chagok.core.text import parse_json, read_rows
from chagok.learn.puzzle import NUMBER, RATING, THEMES, Puzzle
from chagok.match.games import GAMES
from chagok.match.setup_table import checked_position
from chagok.modes.aims import read_goal, write_goal

MOST_PIECES = 6  # as many as Blocks shows
_SHARED_KEYS = ("id", "theme", "rating", "goal", "solution")
_OWN_KEYS = {"blocks": ("board", "queue", "hold"), "chains": ("field", "pairs")}
_SPINS = {spin.name.lower(): spin for spin in Spin}
_CELLS = ListOf(ListOf(WholeNumber(0, 40), 2, 2), 4, 4)


def puzzles_of(game: str, files: Mapping[str, bytes]) -> tuple[Puzzle, ...]:
    """From the files of the course's `puzzles` folder."""
    return read_puzzles(game, files[f"{game}.jsonl"])


@lru_cache(maxsize=2)  # every screen of puzzles asks, and they never change
def read_puzzles(game: str, data: bytes) -> tuple[Puzzle, ...]:
    puzzles = []
    for number, line in enumerate(data.splitlines(), 1):
        try:
            puzzles.append(read_puzzle(game, parse_json(line)))
        except Problem as problem:
            raise problem.at(f"{game}.jsonl:{number}") from None
    return tuple(puzzles)


def read_puzzle(game: str, table: object) -> Puzzle:
    keys = _SHARED_KEYS + _OWN_KEYS[game]
    found = schema.entries(table, keys)
    schema.require(found, keys)
    moves = found["solution"]
    if not isinstance(moves, list) or not moves:
        raise Problem("missing").at("solution")
    read_move = read_blocks_move if game == "blocks" else read_chains_move
    return Puzzle(
        game,
        int(NUMBER.read(found["id"], "id")),
        OneOf(*THEMES[game]).read(found["theme"], "theme"),
        int(RATING.read(found["rating"], "rating")),
        _read_start(game, found),
        read_goal(found["goal"], game),
        tuple(read_move(move) for move in moves),
    )


def write_puzzle(puzzle: Puzzle) -> dict[str, Any]:
    rows, queue = list(reversed(puzzle.start.rows)), puzzle.start.queue
    table: dict[str, Any] = {"id": puzzle.number, "theme": puzzle.theme, "rating": puzzle.rating}
    if puzzle.game == "blocks":
        table |= {"board": rows, "queue": queue, "hold": puzzle.start.hold or None}
        solution = [write_blocks_move(move) for move in puzzle.solution]
    else:
        table |= {"field": rows, "pairs": [queue[at : at + 2] for at in range(0, len(queue), 2)]}
        solution = [write_chains_move(move) for move in puzzle.solution]
    return table | {"goal": write_goal(puzzle.goal), "solution": solution}


def _read_start(game: str, found: dict[str, Any]) -> Position:
    kind = GAMES[game]
    if game == "blocks":
        queue = ShortText(MOST_PIECES).read(found["queue"], "queue")
        hold = "" if found["hold"] is None else OneOf(*LETTERS).read(found["hold"], "hold")
    else:
        queue = "".join(ListOf(ShortText(2), 1, MOST_PIECES).read(found["pairs"], "pairs"))
        hold = ""
    if not queue:
        raise Problem("missing").at("queue")
    width, height = kind.default_rules.size
    letters = kind.piece_letters(kind.default_rules) + kind.filler
    rows = read_rows(found[kind.well_word], letters, width, height + kind.hidden_rows)
    return checked_position(Position(tuple(rows), queue, hold=hold), kind.default_rules)


def read_blocks_move(table: object) -> BlocksMove:
    keys = "piece", "cells", "spin"
    found = schema.entries(table, keys, "solution")
    schema.require(found, keys)
    letter = OneOf(*LETTERS).read(found["piece"], "solution.piece")
    spin = _SPINS[OneOf(*_SPINS).read(found["spin"], "solution.spin")]
    cells = {(int(x), int(y)) for x, y in _CELLS.read(found["cells"], "solution.cells")}
    left, bottom = min(x for x, _ in cells), min(y for _, y in cells)
    for shape in piece_set(MODERN).shapes[letter]:
        piece = Piece(shape, left, bottom)
        if set(piece.cells) == cells:
            return BlocksMove(piece, spin)
    raise Problem("these cells are not the piece {piece}", piece=letter).at("solution.cells")


def write_blocks_move(move: BlocksMove) -> dict[str, Any]:
    cells = [list(cell) for cell in move.piece.cells]
    return {"piece": move.piece.shape.letter, "cells": cells, "spin": move.spin.name.lower()}


def read_chains_move(table: object) -> ChainsMove:
    found = schema.entries(table, ("x", "turn"), "solution")
    schema.require(found, ("x", "turn"))
    x = WholeNumber(0, TSU.well.width - 1).read(found["x"], "solution.x")
    return ChainsMove(int(x), int(WholeNumber(0, 3).read(found["turn"], "solution.turn")))


def write_chains_move(move: ChainsMove) -> dict[str, Any]:
    return {"x": move.x, "turn": move.turn}
