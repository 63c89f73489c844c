"""The piece in hand, as TETR.IO moves it.

Its height is a float: the row of the top of its box, and how far down that row it has come. The
fraction decides in which frame it reaches the next row, and so whether a key is in time. That is
why the small numbers here must be exactly TETR.IO's.
"""

from math import ceil, floor

from chagok.blocks.board import Board
from chagok.blocks.pieces import Piece, PieceSet
from chagok.blocks.rotation import NEIGHBOURS, Spin, t_corners
from chagok.tetrio.options import Options

_MILLION = 1e6  # heights are kept to six places
_SPARE_TURNS = 15  # past the lock resets. Any more make the piece sink, so that it cannot stall
_MOST_RESETS, _MOST_TURNS = 31, 63  # the two counts stop here
# These kicks make any T-spin a full one: the state before, the state after, right and up.
_DEEP_KICKS = ((0, 1, -1, -2), (2, 1, -1, -2), (0, 3, 1, -2), (2, 3, 1, -2))
# What a piece that is wedged in counts as, under each `spinbonuses`: a T, and any other piece.
_WEDGED = {
    "none": (Spin.NONE, Spin.NONE),
    "T-spins": (Spin.NONE, Spin.NONE),
    "T-spins+": (Spin.MINI, Spin.NONE),
    "all": (Spin.NONE, Spin.FULL),
    "all+": (Spin.MINI, Spin.FULL),
    "all-mini": (Spin.NONE, Spin.MINI),
    "all-mini+": (Spin.MINI, Spin.MINI),
    "mini-only": (Spin.MINI, Spin.MINI),
}


class Falling:
    def __init__(self, options: Options, pieces: PieceSet, board: Board, start: Piece) -> None:
        self._options, self._pieces, self._board = options, pieces, board
        self.spin = Spin.NONE
        self.hit_wall = False  # its last move sideways was blocked
        self.rested = 0.0  # frames toward the lock delay
        self._resets = self._recent_turns = 0  # both since it was last lower than ever before
        self._turns = 0
        self._first_row = self._lowest = start.y - start.shape.box_y
        self._height = self._lowest + 0.04
        self._put(start)

    def _put(self, piece: Piece) -> None:
        self.piece = piece
        self.landing = self._board.landing(*piece)

    @property
    def grounded(self) -> bool:
        return self.piece.y == self.landing

    @property
    def is_at_the_top(self) -> bool:
        """Whether it is still in the row where it appeared, as it is for a frame or two."""
        return self._height >= self._first_row and not self.grounded

    @property
    def out_of_resets(self) -> bool:
        return self._resets >= self._options.lockresets and not self._options.infinite_movement

    @property
    def turns_too_many(self) -> int:
        if self._options.infinite_movement:
            return 0
        return max(0, self._recent_turns - self._options.lockresets - _SPARE_TURNS)

    def fall(self, rows: float) -> bool:
        """Come down by one row at most. False if it is on the ground."""
        shape, x, y = self.piece
        height = floor(_MILLION * (self._height - rows) + 0.5) / _MILLION
        if height.is_integer():  # the line between two rows belongs to the lower
            height -= 1 / _MILLION
        row = floor(height)
        bottom = row + shape.box_y
        if y == self.landing or bottom < self.landing:
            return False
        self._height, self.spin = height, Spin.NONE
        if bottom != y:
            self.piece = Piece(shape, x, bottom)
        if row < self._lowest:
            self._lowest, self._resets, self._recent_turns = row, 0, 0
        return True

    def sink(self) -> None:
        while self.fall(1):
            pass

    def shift(self, direction: int, sinks: bool) -> bool:
        shape, x, y = self.piece
        self.hit_wall = not self._board.fits(shape, x + direction, y)
        if self.hit_wall:
            return False
        self._put(Piece(shape, x + direction, y))
        self.spin = Spin.NONE
        self._resets = min(self._resets + 1, _MOST_RESETS)
        if sinks:
            self.sink()
        self._restart_lock_delay()
        return True

    def turn(self, quarters: int) -> bool:
        before, x, y = self.piece
        shape, offsets = self._pieces.turn(before, quarters)
        fitting = ((dx, dy) for dx, dy in offsets if self._board.fits(shape, x + dx, y + dy))
        if not (offset := next(fitting, None)):
            return False
        right, up = offset[0] - offsets[0][0], offset[1] - offsets[0][1]
        if right or up:
            self._height = self._height_for_kick() + up
        self._put(Piece(shape, x + offset[0], y + offset[1]))
        self._turns += 1
        self._recent_turns = min(self._recent_turns + 1, _MOST_TURNS)
        self._resets = min(self._resets + 1, _MOST_RESETS)
        self.spin = self._spin(deep=(before.state, shape.state, right, up) in _DEEP_KICKS)
        self._restart_lock_delay()
        return True

    def _height_for_kick(self) -> float:
        """A kick lifts the piece to near the top of its row, unless it has turned too often."""
        options = self._options
        if self._turns > options.lockresets + _SPARE_TURNS and not options.infinite_movement:
            return self._height
        return ceil(self._height) - 0.1

    def _restart_lock_delay(self) -> None:
        if not self.out_of_resets:
            self.rested = 0

    def _spin(self, deep: bool) -> Spin:
        if not self.grounded:
            return Spin.NONE
        (shape, x, y), board, rule = self.piece, self._board, self._options.spinbonuses
        is_t = shape.letter == "T"
        if is_t and rule not in ("none", "mini-only"):
            filled = [board.solid(x + dx, y + dy) for dx, dy in t_corners(shape.cells)]
            if filled.count(True) >= 3:
                return Spin.FULL if deep or all(filled[:2]) else Spin.MINI
        if any(board.fits(shape, x + dx, y + dy) for dx, dy in NEIGHBOURS):
            return Spin.NONE
        for_t, for_others = _WEDGED[rule]
        return for_t if is_t else for_others
