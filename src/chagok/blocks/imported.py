"""A well that follows the steps of an imported game (`core/steps.py`), until it is taken over.

While it follows, nothing happens by itself and keys do nothing. But the board, the queue, the hold,
the streaks and the waiting garbage are an ordinary game's, and it gives the ordinary events. So
whatever can show or review a game of ours can do the same with this one.
"""

from chagok.blocks.falling import Falling
from chagok.blocks.game import BlocksGame, Placed
from chagok.blocks.pieces import Piece
from chagok.blocks.rotation import Spin
from chagok.blocks.rules import LETTERS
from chagok.core import events
from chagok.core.game import End, Snapshot
from chagok.core.inputs import Attack, Input
from chagok.core.problem import Problem
from chagok.core.steps import Coming, HoldPiece, LockPiece, PieceAt, Stop, TakeOver
from chagok.core.ticks import NEVER

_ENDS = {end.value: end for end in End}


def _require(possible: object) -> None:
    """A replay is anybody's file, so no step is trusted."""
    if not possible:
        raise Problem("it holds an input that no game can have")


class ImportedGame(BlocksGame):
    def _begin(self) -> None:
        self._following = self.floating = True
        self._set_gravity()
        super()._begin()

    def apply(self, given: Input) -> None:
        if self.end or not self._following:
            super().apply(given)
        elif isinstance(given, PieceAt | HoldPiece | LockPiece):
            self._steer(given)
        elif isinstance(given, Coming):
            _require(not given.letters.strip(LETTERS))
            self.queue.replace(given.letters)
            self.changes += 1
        elif isinstance(given, Attack):
            self.take_attack(given)
        elif isinstance(given, Stop):
            _require(given.end in _ENDS)
            self.finish(_ENDS[given.end])
        elif isinstance(given, TakeOver):
            self._take_over()

    def _steer(self, step: PieceAt | HoldPiece | LockPiece) -> None:
        _require(self.falling)
        assert self.falling
        if isinstance(step, PieceAt):
            self._move_to(self.falling.piece, step)
        elif isinstance(step, HoldPiece):
            self._bring(self._swap_with_held(self.falling.piece.shape.letter))
            self.can_hold = bool(step.again)
        else:
            self._lock_as_told(self.falling, step)
        self._settle()

    def _move_to(self, before: Piece, step: PieceAt) -> None:
        shapes = self.piece_set.shapes[before.shape.letter]
        _require(step.state < len(shapes) and step.spin < len(Spin))
        piece = Piece(shapes[step.state], step.x, step.y)
        _require(self.board.fits(*piece))
        self.falling = Falling(self.rules, self.piece_set, self.board, piece, self.tick)
        self.falling.spin = Spin(step.spin)
        if quarters := (step.state - before.shape.state) % 4:
            self._emit(events.Turned(quarters))
        elif piece.x != before.x:
            self._emit(events.Moved(1 if piece.x > before.x else -1))

    def _lock_as_told(self, falling: Falling, step: LockPiece) -> None:
        _require(step.level and step.sent <= step.attack and step.dropped <= self.board.ceiling)
        _require(all(hole < self.board.width for hole in step.holes))
        piece, tally = falling.piece, self.tally
        self.falling = None
        self.changes += 1
        placed = Placed(piece, falling.spin, self.board)
        self._emit(events.Locked(piece.lettered_cells, step.dropped, placed))
        self._clear_lines(piece, falling.spin)
        tally.streaks = tally.streaks._replace(back_to_back=step.streak - 1)
        tally.score, tally.level = step.score, step.level
        if step.attack:
            self._emit(events.AttackSent(step.attack, cancelled=step.attack - step.sent))
        self.garbage.follow(step.waiting, step.sent)
        if step.holes:
            self.raise_garbage(list(step.holes))
            self.board = self.board.cut_to_ceiling()
        self.setup.mode.after_turn(self)
        if not self.end:
            self._next_piece()

    def _top_out(self, cause: End) -> bool:
        if not self._following:
            return super()._top_out(cause)
        self.falling, self._next_piece_at = None, NEVER  # a step will say when the game ends
        return True

    def _set_mode_timer(self) -> None:
        if self._following:
            self._mode_timer_at = NEVER
        else:
            super()._set_mode_timer()

    def _take_over(self) -> None:
        self._following = False
        self._set_mode_timer()
        self.set_floating(False)
        if self._next_piece_at == NEVER:
            self._top_out(End.BLOCK_OUT)

    def snapshot(self) -> Snapshot:
        return super().snapshot() | {"following": self._following}

    def restore(self, snapshot: Snapshot) -> None:
        self._following = self.floating = snapshot["following"]
        super().restore(snapshot)
