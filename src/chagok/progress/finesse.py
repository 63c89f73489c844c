"""Finesse: whether a piece of Blocks took more moves and turns than it needed."""

from chagok.blocks.game import Placed
from chagok.blocks.own_pieces import LARGEST_BOX
from chagok.blocks.paths import Paths
from chagok.blocks.pieces import piece_set
from chagok.blocks.rules import BlocksRules
from chagok.core.inputs import QUARTER_TURNS, SIDEWAYS, TO_WALL

STEERING = {*SIDEWAYS, *TO_WALL, *QUARTER_TURNS}
_CLEARANCE = 4  # rows. A stack that is this far below a new piece cannot get in its way


class FewestKeys:
    """Answers as `Paths.finesse` does, but remembers what holds for any low stack."""

    def __init__(self, rules: BlocksRules) -> None:
        self._rules = rules
        clearance = LARGEST_BOX if rules.pieces.own else _CLEARANCE
        self._low_stack = min(piece.y for piece in piece_set(rules).entries.values()) - clearance
        self._known: dict[object, int | None] = {}

    def to_reach(self, placed: Placed) -> int | None:
        """None for a place that needs a soft drop, which is never judged."""
        board, (shape, x, y) = placed.board, placed.piece
        if len(board.rows) > self._low_stack:
            return self._search(placed)
        if board.landing(shape, x, board.ceiling) != y:
            return None
        place = shape.letter, shape.state, x
        if place not in self._known:
            self._known[place] = self._search(placed)
        return self._known[place]

    def _search(self, placed: Placed) -> int | None:
        path = Paths(self._rules, placed.board).finesse(placed.piece)
        return len(path.keys) if path else None
