"""What a Blocks player can see, and what they can do about it."""

from typing import NamedTuple

from chagok.blocks.board import Board
from chagok.blocks.pieces import Piece
from chagok.blocks.placements import Placement, search_for
from chagok.blocks.rotation import Spin
from chagok.blocks.rules import BlocksRules
from chagok.blocks.scoring import Clear, Streaks, follow_streaks

NO_RIVAL = 99  # rows: more room than any attack fills


class Move(NamedTuple):
    """A piece that is not the one in hand is got by holding."""

    piece: Piece
    spin: Spin = Spin.NONE


class Situation(NamedTuple):
    rules: BlocksRules
    board: Board
    queue: str  # the piece in hand, then the previews
    hold: str = ""
    can_hold: bool = True
    streaks: Streaks = Streaks()
    incoming: int = 0
    racing: bool = False  # only lines matter, not what they send
    bag: str = ""  # the pieces left in the bag after the queue; none if there are no bags
    rivals_room: int = NO_RIVAL  # the rows of attack that would top out the player whom we aim at

    @property
    def other_piece(self) -> str:
        """What holding would bring, where that is allowed and known."""
        return (self.hold or self.queue[1:2]) if self.rules.pieces.hold and self.can_hold else ""

    def hold_and_queue(self) -> tuple[str, str]:
        """With an empty hold, the same two pieces are on offer as if the first were held."""
        if self.other_piece and not self.hold:
            return self.queue[0], self.queue[1:]
        return self.hold, self.queue

    def placements(self, letter: str) -> list[Placement]:
        """Where this piece could go, if it came now."""
        return search_for(self.rules, letter).placements(self.board, self.streaks.combo >= 0)

    def allows(self, move: Move) -> bool:
        """Whether its piece is on offer and its cells are empty."""
        offered = self.queue and move.piece.shape.letter in self.queue[0] + self.other_piece
        return bool(offered) and self.board.fits(*move.piece)

    def after(self, move: Move) -> "Situation":
        """The situation after a move, as far as it can be known: no new previews, no garbage."""
        hold, queue = self.hold, self.queue[1:]
        if move.piece.shape.letter != self.queue[0]:
            hold = self.queue[0]
            if not self.hold:  # the first hold takes the next piece from the queue
                queue = queue[1:]
        placed = self.board.with_piece(move.piece)
        board = placed.cleared()
        clear = Clear(len(placed.rows) - len(board.rows), move.spin, not board.bits)
        _, streaks = follow_streaks(self.rules.scoring, clear, self.streaks)
        return Situation(self.rules, board, queue, hold, True, streaks, racing=self.racing)
