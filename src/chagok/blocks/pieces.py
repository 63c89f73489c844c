"""A rule set's drawings and kick tables, compiled into shapes that a board can test."""

from functools import lru_cache
from typing import NamedTuple

from chagok.blocks.own_pieces import derived_kicks
from chagok.blocks.rules import LETTERS, SRS_PIECES, TURNS, BlocksRules, Offsets, spun
from chagok.core.position import Cells
from chagok.core.problem import Problem

Squares = tuple[tuple[int, int], ...]  # each is an x and a y
STATES = "0R2L"
# Empty bits after each row of a bitboard. A turn with its kick moves a corner eight cells
# at most, so no shift wraps into the next row.
ROW_GAP = 8
# By the drawing in its square. The usual O has a wider box than it needs.
_USUAL_LETTERS = {states[0]: letter for letter, states in zip(LETTERS, SRS_PIECES, strict=True)}
_USUAL_LETTERS["##/##"] = "O"


class Shape(NamedTuple):
    """One state of a piece, measured from the lower left of its cells."""

    letter: str
    state: int
    cells: Squares
    mask: int
    width: int
    height: int
    box_x: int  # where that corner is, from the top left cell of the drawing
    box_y: int


class Piece(NamedTuple):
    """A shape somewhere in a well."""

    shape: Shape
    x: int
    y: int

    @property
    def cells(self) -> Squares:
        shape, left, bottom = self
        return tuple([(left + x, bottom + y) for x, y in shape.cells])

    @property
    def lettered_cells(self) -> Cells:
        shape, left, bottom = self
        return tuple([(left + x, bottom + y, shape.letter) for x, y in shape.cells])


class Turn(NamedTuple):
    """The shape that a turn gives, and where to try it, in order."""

    shape: Shape
    offsets: Offsets


class PieceSet:
    """The pieces of one rule set: the usual seven, or its own."""

    def __init__(self, rules: BlocksRules) -> None:
        self._rules = rules
        stride = rules.well.width + ROW_GAP
        self._drawings = dict(zip(LETTERS, rules.pieces.shapes, strict=True))
        if own := rules.pieces.own:
            self._drawings = {piece.letter: spun(piece.in_a_square) for piece in own}
        self.shapes = {
            letter: tuple(_shape(letter, n, states[n % len(states)], stride) for n in range(4))
            for letter, states in self._drawings.items()
        }
        self.entries = {letter: self._entry(shapes[0]) for letter, shapes in self.shapes.items()}
        self._turns: dict[tuple[str, int, int], Turn] = {}

    def turn(self, shape: Shape, quarters: int) -> Turn:
        key = shape.letter, shape.state, quarters
        if key not in self._turns:
            after = self.shapes[shape.letter][(shape.state + quarters) % 4]
            kicks = self._kicks(shape, after)
            dx, dy = after.box_x - shape.box_x, after.box_y - shape.box_y
            self._turns[key] = Turn(after, tuple((dx + x, dy + y) for x, y in ((0, 0), *kicks)))
        return self._turns[key]

    def _kicks(self, shape: Shape, after: Shape) -> Offsets:
        turning, turn = self._rules.turning, TURNS.index(STATES[shape.state] + STATES[after.state])
        usual = shape.letter
        if self._rules.pieces.own:  # one that is drawn like a usual piece turns like it
            usual = _USUAL_LETTERS.get(self._drawings[shape.letter][0], "")
        if usual == "O":
            return ()
        kicks = turning.i_kicks[turn] if usual == "I" else turning.kicks[turn]
        if usual or not kicks:
            return kicks
        return derived_kicks(max(shape.width, shape.height), (after.state - shape.state) % 4)

    def _entry(self, shape: Shape) -> Piece:
        well, pieces = self._rules.well, self._rules.pieces
        if isinstance(pieces.column, str):
            x = (well.width - shape.width) // 2
        else:
            x = pieces.column + shape.box_x
        if shape.width > well.width:
            raise Problem("wider than a well {width} wide", width=well.width).at(
                f"pieces.own.{shape.letter}"
            )
        if x + shape.width > well.width:
            raise Problem(
                "the {letter} would appear outside a well {width} wide; use a lower column or "
                '"centre"',
                letter=shape.letter,
                width=well.width,
            ).at("pieces.column")
        if pieces.own:  # a tall one reaches down into the well, so that all of it can be seen
            return Piece(shape, x, max(0, well.height + min(0, pieces.above - shape.height)))
        return Piece(shape, x, well.height - 1 + pieces.above + shape.box_y)


@lru_cache(maxsize=32)
def piece_set(rules: BlocksRules) -> PieceSet:
    return PieceSet(rules)


def _shape(letter: str, state: int, drawing: str, stride: int) -> Shape:
    rows = enumerate(drawing.split("/"))
    drawn = [(x, -down) for down, row in rows for x, cell in enumerate(row) if cell == "#"]
    xs, ys = zip(*drawn, strict=True)
    left, bottom = min(xs), min(ys)
    cells = tuple(sorted([(x - left, y - bottom) for x, y in drawn]))
    mask = sum([1 << y * stride + x for x, y in cells])
    return Shape(letter, state, cells, mask, max(xs) - left + 1, max(ys) - bottom + 1, left, bottom)
