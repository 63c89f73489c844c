"""The fewest keys that take a piece to a placement."""

from collections import deque
from typing import NamedTuple

from chagok.blocks.board import Board
from chagok.blocks.pieces import Piece, piece_set
from chagok.blocks.rotation import Spin, allowed_turn, try_turn
from chagok.blocks.rules import BlocksRules
from chagok.core.inputs import QUARTER_TURNS, SIDEWAYS, TO_WALL, Button
from chagok.core.slices import Sliced, finish

Place = tuple[Piece, Spin]  # where a piece is, and what it would score as if it locked there

# Finesse leaves out the half turn, so that it is never a fault to use it or not to.
FINESSE_KEYS = (*TO_WALL, *SIDEWAYS, Button.CLOCKWISE, Button.ANTICLOCKWISE)
_IN_THE_AIR = (*FINESSE_KEYS, Button.HALF_TURN)
# Most placements need only the first set, which is far quicker to search than the last.
_KEY_SETS = (
    _IN_THE_AIR,
    (*_IN_THE_AIR, Button.FLOOR),
    (*_IN_THE_AIR, Button.FLOOR, Button.SOFT_DROP),
)
_PLACES_A_SLICE = 30


class Path(NamedTuple):
    keys: list[Button]  # it stops where a hard drop would finish it
    piece: Piece  # as it locks, which may be another state with the same cells


class Paths:
    """Finds the ways that a piece can take on one board."""

    def __init__(self, rules: BlocksRules, board: Board, instant_gravity: bool = False) -> None:
        self._rules, self._board, self._instant_gravity = rules, board, instant_gravity
        self._pieces = piece_set(rules)

    def entry(self, letter: str, clutch: bool = False) -> Piece | None:
        """Where a new piece would be, if there is room for it. With `clutch` it may move up."""
        piece = self._pieces.entries[letter]
        if clutch:
            piece = self._board.lifted(piece)
        if not self._board.fits(*piece):
            return None
        if self._instant_gravity:
            return self._dropped(piece)
        if self._rules.pieces.first_drop:
            return self._lowered(piece) or piece
        return piece

    def find(self, start: Place, goal: Place) -> Sliced[Path | None]:
        """The fewest keys from one place to another, or None if there is no way."""
        piece, spin = goal
        from_above = self._board.landing(piece.shape, piece.x, self._board.ceiling) == piece.y
        for keys in _KEY_SETS if from_above and not spin else _KEY_SETS[1:]:
            if path := (yield from self._search(start, goal, keys)):
                return path
        return None

    def finesse(self, goal: Piece) -> Path | None:
        """From the entry. None for a placement that needs a soft drop, which is never judged."""
        entry = self.entry(goal.shape.letter)
        return entry and finish(self._search((entry, Spin.NONE), (goal, Spin.NONE), FINESSE_KEYS))

    def _search(self, start: Place, goal: Place, keys: tuple[Button, ...]) -> Sliced[Path | None]:
        """A breadth-first search: every place one key away, then two keys away, and so on."""
        (shape, x, y), wanted = goal
        paths: dict[Place, list[Button]] = {start: []}
        waiting, visited = deque([start]), 0
        while waiting:
            piece, spin = place = waiting.popleft()
            lined_up = piece.x == x and piece.shape.cells == shape.cells
            kept = spin if piece.y == y else Spin.NONE  # a fall undoes a spin
            if lined_up and self._dropped(piece).y == y and kept == wanted:
                return Path(paths[place], Piece(piece.shape, x, y))
            for key in keys:
                if (after := self._pressed(piece, key)) and after not in paths:
                    paths[after] = [*paths[place], key]
                    waiting.append(after)
            visited += 1
            if visited % _PLACES_A_SLICE == 0:
                yield
        return None

    def _pressed(self, piece: Piece, key: Button) -> Place | None:
        moved: Piece | None
        if key in QUARTER_TURNS:
            return self._turned(piece, allowed_turn(self._rules.turning, QUARTER_TURNS[key]))
        if key in SIDEWAYS:
            moved = self._shifted(piece, SIDEWAYS[key])
        elif key in TO_WALL:
            moved = piece
            while further := self._shifted(moved, TO_WALL[key]):
                moved = further
        else:
            moved = self._dropped(piece) if key is Button.FLOOR else self._lowered(piece)
        return (moved, Spin.NONE) if moved and moved != piece else None

    def _turned(self, piece: Piece, quarters: int) -> Place | None:
        if not quarters:
            return None
        turn = self._pieces.turn(piece.shape, quarters)
        turned = try_turn(self._board, piece, turn, self._rules.turning)
        if not turned:
            return None
        piece, spin = turned
        if self._instant_gravity and self._lowered(piece):
            return self._dropped(piece), Spin.NONE
        return piece, spin

    def _shifted(self, piece: Piece, direction: int) -> Piece | None:
        shape, x, y = piece
        if not self._board.fits(shape, x + direction, y):
            return None
        piece = Piece(shape, x + direction, y)
        return self._dropped(piece) if self._instant_gravity else piece

    def _lowered(self, piece: Piece) -> Piece | None:
        shape, x, y = piece
        return Piece(shape, x, y - 1) if self._board.fits(shape, x, y - 1) else None

    def _dropped(self, piece: Piece) -> Piece:
        return Piece(piece.shape, piece.x, self._board.landing(*piece))
