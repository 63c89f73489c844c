"""The cells that have locked.

A board is kept as letters, for drawing, and also as one big integer, a *bitboard*, for testing.
Each cell is one bit: 1 if it is filled. The floor's row has the lowest bits, and each row is
followed by a gap of unused bits. For a well 4 wide, with a gap of 8, the bits are numbered:

    row 2    24 25 26 27    gap
    row 1    12 13 14 15    gap       So cell (x, y) is bit y * stride + x,
    row 0     0  1  2  3    gap       where the stride is the width and the gap: 12 here.

A shape has its own bits, its `mask`, laid out the same way from (0, 0). Shifting the board down
by `y * stride + x` brings cell (x, y) to bit 0, and then `&` with the mask tests all its cells
at once. Python shifts before it does `&`, and adds before it shifts.
"""

from collections.abc import Iterable

from chagok.blocks.own_pieces import OWN_LETTERS
from chagok.blocks.pieces import ROW_GAP, Piece, Shape
from chagok.blocks.rules import GARBAGE

_BINARY = str.maketrans("." + GARBAGE + OWN_LETTERS, "01" + "1" * len(OWN_LETTERS))


class Board:
    """A stack that never changes: each method that would change it gives a new board.

    `rows` run from the floor up and stop at the top of the stack. No piece may reach `ceiling`.
    """

    __slots__ = ("bits", "ceiling", "rows", "stride", "width")

    def __init__(self, width: int, ceiling: int, rows: Iterable[str] = ()) -> None:
        self.width = width
        self.ceiling = ceiling
        self.stride = width + ROW_GAP
        self.rows = tuple(rows)
        # The rows with their gaps, reversed since a number is written with its lowest bit last.
        cells = ("." * ROW_GAP).join(self.rows)[::-1]
        self.bits = int("0" + cells.translate(_BINARY), 2)

    def __str__(self) -> str:
        return "\n".join(reversed(self.rows))

    def fits(self, shape: Shape, x: int, y: int) -> bool:
        """Whether a shape with its lower left corner here is inside the well and on empty cells."""
        return (
            0 <= x <= self.width - shape.width
            and 0 <= y <= self.ceiling - shape.height
            and not self.bits >> y * self.stride + x & shape.mask
        )

    def solid(self, x: int, y: int) -> bool:
        """Whether a cell is filled. The walls and the floor are."""
        return not 0 <= x < self.width or y < 0 or bool(self.bits >> y * self.stride + x & 1)

    def landing(self, shape: Shape, x: int, y: int) -> int:
        """The row where a shape would come to rest."""
        y = min(y, len(self.rows))
        bits, stride, mask = self.bits >> x, self.stride, shape.mask
        while y and not bits >> (y - 1) * stride & mask:
            y -= 1
        return y

    def lifted(self, piece: Piece) -> Piece:
        """The piece, moved up until it fits. If it never does, it stays where it is."""
        shape, x, bottom = piece
        rows = range(bottom, self.ceiling)
        return Piece(shape, x, next((y for y in rows if self.fits(shape, x, y)), bottom))

    def with_piece(self, piece: Piece) -> "Board":
        rows = list(self.rows)
        rows += ["." * self.width] * (piece.y + piece.shape.height - len(rows))
        for x, y in piece.cells:
            rows[y] = rows[y][:x] + piece.shape.letter + rows[y][x + 1 :]
        return self.with_rows(rows)

    def full_rows(self) -> tuple[int, ...]:
        return tuple([y for y, row in enumerate(self.rows) if "." not in row])

    def holes(self) -> int:
        """How many empty cells have something above them."""
        columns = ("".join(column) for column in zip(*self.rows, strict=True))
        return sum(column.rstrip(".").count(".") for column in columns)

    def cleared(self) -> "Board":
        """The board without its full rows."""
        return self.with_rows([row for row in self.rows if "." in row])

    def raised(self, holes: Iterable[int]) -> "Board":
        """With a garbage row pushed in from below for each hole, in turn."""
        garbage = [GARBAGE * hole + "." + GARBAGE * (self.width - hole - 1) for hole in holes]
        return self.with_rows([*reversed(garbage), *self.rows])

    def cut_to_ceiling(self) -> "Board":
        """Without anything that has been pushed past the ceiling."""
        return self if len(self.rows) <= self.ceiling else self.with_rows(self.rows[: self.ceiling])

    def with_rows(self, rows: Iterable[str]) -> "Board":
        return Board(self.width, self.ceiling, rows)
