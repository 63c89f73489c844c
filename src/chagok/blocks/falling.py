"""The piece in the player's hands: moving, turning, falling and its lock delay."""

from chagok.blocks.board import Board
from chagok.blocks.pieces import Piece, PieceSet
from chagok.blocks.rotation import Spin, try_turn
from chagok.blocks.rules import BlocksRules
from chagok.core.game import Snapshot


class Falling:
    """One piece, from when it appears until it locks.

    A piece on the ground locks once the lock delay is over. Moving or turning it starts the delay
    again, but only so many times, until it reaches a row lower than any before.
    """

    def __init__(
        self, rules: BlocksRules, pieces: PieceSet, board: Board, piece: Piece, now: int
    ) -> None:
        self._rules = rules
        self._pieces = pieces
        self._board = board
        self.spin = Spin.NONE
        self.progress = 0  # toward the next row, in gravity's units
        self.lock_at: int | None = None
        self._lowest = piece.y
        self._resets: int | None = None  # None until it touches down at this depth
        self._put(piece, now)

    def can_shift(self, direction: int) -> bool:
        shape, x, y = self.piece
        return self._board.fits(shape, x + direction, y)

    def shift(self, direction: int, now: int) -> bool:
        shape, x, y = self.piece
        if not self._board.fits(shape, x + direction, y):
            return False
        self._steer(Piece(shape, x + direction, y), Spin.NONE, now)
        return True

    def turn(self, quarters: int, now: int) -> bool:
        turn = self._pieces.turn(self.piece.shape, quarters)
        turned = try_turn(self._board, self.piece, turn, self._rules.turning)
        if turned:
            self._steer(*turned, now)
        return turned is not None

    def fall(self, most: int, now: int) -> int:
        """Go down by up to `most` rows, and give how many it was."""
        shape, x, y = self.piece
        rows = min(most, y - self.landing)
        if rows:
            self.spin = Spin.NONE
            self._put(Piece(shape, x, y - rows), now)
        return rows

    def _steer(self, piece: Piece, spin: Spin, now: int) -> None:
        """The player has moved or turned the piece, which may restart its lock delay."""
        self.spin = spin
        if self._resets is not None and self._resets < self._rules.pace.lock_resets:
            self._resets += 1
            self.lock_at = None
        self._put(piece, now)

    def _put(self, piece: Piece, now: int) -> None:
        shape, x, y = self.piece = piece
        self.landing = self._board.landing(shape, x, y)
        self.grounded = y == self.landing
        if y < self._lowest:
            self._lowest, self._resets, self.lock_at = y, None, None
        if self.grounded and (delay := self._rules.pace.lock_delay):
            self._resets = self._resets or 0
            if self.lock_at is None:
                self.lock_at, self.progress = now + delay, 0

    def overdue(self, now: int) -> bool:
        """Whether its lock delay has run out."""
        return self.grounded and self.lock_at is not None and now >= self.lock_at

    def snapshot(self) -> Snapshot:
        shape, x, y = self.piece
        return {
            "piece": [shape.letter, shape.state, x, y],
            "spin": int(self.spin),
            "progress": self.progress,
            "lock_at": self.lock_at,
            "lowest": self._lowest,
            "resets": self._resets,
        }

    @classmethod
    def restored(
        cls, rules: BlocksRules, pieces: PieceSet, board: Board, snapshot: Snapshot
    ) -> "Falling":
        letter, state, x, y = snapshot["piece"]
        falling = cls(rules, pieces, board, Piece(pieces.shapes[letter][state], x, y), 0)
        falling.spin = Spin(snapshot["spin"])
        falling.progress, falling.lock_at = snapshot["progress"], snapshot["lock_at"]
        falling._lowest, falling._resets = snapshot["lowest"], snapshot["resets"]
        return falling
