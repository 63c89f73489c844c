"""Turning a piece, and whether the turn was a spin."""

from enum import IntEnum
from functools import lru_cache

from chagok.blocks.board import Board
from chagok.blocks.pieces import Piece, Squares, Turn
from chagok.blocks.rules import Turning

NEIGHBOURS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Spin(IntEnum):
    NONE = 0
    MINI = 1
    FULL = 2


def allowed_turn(turning: Turning, quarters: int) -> int:
    """The clockwise quarters that a turn key gives under the rules; 0 for none."""
    if quarters == 2:
        return 2 if turning.half_turn else 0
    return {"both": quarters, "clockwise": 1, "anticlockwise": 3}[turning.ways]


def try_turn(board: Board, piece: Piece, turn: Turn, turning: Turning) -> tuple[Piece, Spin] | None:
    """Where a turn takes a piece, trying each kick in order, and its spin. None if none fits."""
    shape = turn.shape
    for index, (dx, dy) in enumerate(turn.offsets):
        x, y = piece.x + dx, piece.y + dy
        if index == 0:
            inside = min(max(x, 0), board.width - shape.width)
            if abs(inside - x) <= turning.push:
                x = inside
        if board.fits(shape, x, y):
            turned = Piece(shape, x, y)
            return turned, spin_of(board, turned, turning, is_last_kick(piece, turn, index))
    return None


def is_last_kick(piece: Piece, turn: Turn, index: int) -> bool:
    """Whether this is the last kick of a quarter turn, which makes any T-spin a full one."""
    quarter = (turn.shape.state - piece.shape.state) % 2 == 1
    return quarter and 0 < index == len(turn.offsets) - 1


def spin_of(board: Board, piece: Piece, turning: Turning, last_kick: bool) -> Spin:
    """What a piece that has just turned into this place would score as."""
    shape, left, bottom = piece
    if turning.spins == "none":
        return Spin.NONE
    if shape.letter == "T":
        filled = [board.solid(left + x, bottom + y) for x, y in t_corners(shape.cells)]
        if filled.count(True) >= 3:
            return Spin.FULL if last_kick or all(filled[:2]) else Spin.MINI
    if turning.spins == "all" and not any(
        board.fits(shape, left + dx, bottom + dy) for dx, dy in NEIGHBOURS
    ):
        return Spin.MINI
    return Spin.NONE


@lru_cache(maxsize=64)
def t_corners(cells: Squares) -> Squares:
    """The cells diagonal to a T's centre: first the two on the side that it points to."""
    if len(cells) != 4:  # a rule file's own T
        return ()
    for x, y in cells:
        missing = [(dx, dy) for dx, dy in NEIGHBOURS if (x + dx, y + dy) not in cells]
        if len(missing) == 1:
            dx, dy = missing[0]
            return tuple(
                (x + back * dx + side * dy, y + back * dy + side * dx)
                for back in (-1, 1)
                for side in (-1, 1)
            )
    return ()  # a rule file has redrawn the T as something else
