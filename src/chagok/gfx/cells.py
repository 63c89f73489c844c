"""Which image stands for each kind of cell, for one theme at one size."""

from chagok.core.position import Cells
from chagok.gfx.blobs import DOWN, LEFT, RIGHT, UP, blob, spot
from chagok.gfx.images import Group, Image, Panel, Stamp, Words
from chagok.gfx.squares import ringed_pale, square
from chagok.gfx.style import BLACK, DANGER, WHITE
from chagok.gfx.text import Font
from chagok.ui.scene.game import BURST, Well
from chagok.ui.scene.themes import Theme, mix

FADED = 0x62667F
_EIGHT_BIT_WHITE = 0xFCFCFC
MOST_ROWS_KEPT = 200


class CellArt:
    def __init__(self, font: Font, theme: Theme, palette: int, round_: bool, size: int) -> None:
        self.size, self.round, self._font = size, round_, font
        self.colours = dict(theme.round_palette if round_ else theme.palettes[palette])
        self._rows: dict[int, tuple[object, list[Stamp]]] = {}
        self._square_rows: dict[tuple[str, bool], Group] = {}
        self._pieces: dict[tuple[Cells, bool], Group] = {}
        self._look = theme.cells
        self.is_hollow = theme.cells == "brackets"

    def solid(self, x: int, y: int, letter: str, faded: bool = False) -> list[Stamp]:
        colour, size = FADED if faded else self.colours[letter], self.size
        if self.round:
            return [Stamp(x, y, blob(letter, colour, size))]
        if self._look == "ringed" and colour == _EIGHT_BIT_WHITE:
            return [Stamp(x, y, ringed_pale(self.colours["S"], size))]
        stamps = [Stamp(x, y, square(self._look, colour, size))]
        if self._look == "letters" and letter != "X":
            mark = Words(letter, max(6, size * 6 // 10), mix(colour, BLACK, 75))
            stamps.append(self._font.centred(mark, x + size // 2, y + size // 2))
        return stamps

    def piece(self, cells: Cells, faded: bool) -> Group:
        """A whole piece, for a preview."""
        if (cells, faded) not in self._pieces:
            size, stamps = self.size, []
            wide, high = max(x for x, _, _ in cells) + 1, max(y for _, y, _ in cells) + 1
            for x, y, letter in cells:
                stamps += self.solid(x * size, (high - 1 - y) * size, letter, faded)
            self._pieces[cells, faded] = Group(wide * size, high * size, stamps)
        return self._pieces[cells, faded]

    def ghost(self, x: int, y: int, letter: str) -> list[Stamp]:
        colour = self.colours[letter]
        if self.round:
            return [Stamp(x, y, spot(colour, self.size, 0.36, 230))]
        return [
            self._plate(x, y, colour, 45, 0),
            self._plate(x, y, colour, 170, self.size // 16 or 1),
        ]

    def ring(self, x: int, y: int, colour: int = WHITE) -> Stamp:
        return self._plate(x, y, colour, 235, max(2, self.size // 11))

    def cursor(self, x: int, y: int) -> list[Stamp]:
        """A white ring between two black ones, since a cell may be of any colour."""
        size, thick = self.size, max(2, self.size // 10)
        outer, inner = size + 4 * thick, size + 2 * thick
        return [
            Stamp(
                x - 2 * thick, y - 2 * thick, Panel(outer, outer, 3 * thick, BLACK, edge=3 * thick)
            ),
            Stamp(x - thick, y - thick, Panel(inner, inner, 2 * thick, WHITE, edge=thick)),
        ]

    def outline(self, x: int, y: int, letter: str) -> list[Stamp]:
        pale = [stamp._replace(alpha=150) for stamp in self.solid(x, y, letter)]
        return [*pale, self.ring(x, y)]

    def mark(self, x: int, y: int) -> list[Stamp]:
        """A white spot in a red ring, which shows on a cell of any colour and on none."""
        size = self.size
        return [
            Stamp(x, y, spot(BLACK, size, 0.7, 255)),
            Stamp(x, y, spot(DANGER, size, 0.56, 255)),
            Stamp(x, y, spot(WHITE, size, 0.26, 255)),
        ]

    def later_outline(self, x: int, y: int, letter: str) -> list[Stamp]:
        return [stamp._replace(alpha=105) for stamp in self.solid(x, y, letter)]

    def number(self, x: int, y: int, number: int, lit: bool) -> list[Stamp]:
        """On a spot, which hides the cell's face but leaves its colour in view."""
        size = self.size
        ink, paper = (BLACK, WHITE) if lit else (WHITE, BLACK)
        digits = Words(str(number), max(self._font.smallest, size * 45 // 100), ink)
        return [
            Stamp(x, y, spot(paper, size, 0.62, 255)),
            self._font.centred(digits, x + size / 2, y + size / 2),
        ]

    def _plate(self, x: int, y: int, colour: int, alpha: int, edge: int) -> Stamp:
        size = self.size - 2
        radius = size // 2 if self.round else size // 7
        return Stamp(x + 1, y + 1, Panel(size, size, radius, colour, alpha, edge))

    def stack(self, well: Well, left: int, floor: int) -> list[Stamp]:
        """A row that has not changed gives the same stamps as last time."""
        stamps = []
        for y, row in enumerate(well.rows[: well.height + well.above]):
            # A round cell joins its neighbours, so it depends on the rows above and below too.
            near = (well.rows[max(0, y - 1) : y + 2], well.flash) if self.round else None
            state = row, near, well.faded
            drawn_for, drawn = self._rows.get(y, (None, []))
            if drawn_for != state:
                drawn = self._row(well, y, left, floor - (y + 1) * self.size)
                self._rows[y] = state, drawn
            stamps += drawn
        return stamps

    def _row(self, well: Well, y: int, left: int, top: int) -> list[Stamp]:
        if not self.round:
            return [Stamp(left, top, self._square_row(well.rows[y], well.faded))]
        return [
            Stamp(left + x * self.size, top, self._joined(well, x, y))
            for x, letter in enumerate(well.rows[y])
            if letter not in (".", BURST)
        ]

    def _square_row(self, row: str, faded: bool) -> Group:
        """When rows rise or fall they stay the same images, and need not be drawn afresh."""
        group = self._square_rows.pop((row, faded), None)
        if group is None:
            stamps = []
            for x, letter in enumerate(row):
                if letter != ".":
                    stamps += self.solid(x * self.size, 0, letter, faded)
            group = Group(len(row) * self.size, self.size, stamps)
        self._square_rows[row, faded] = group  # the most recently used comes last
        if len(self._square_rows) > MOST_ROWS_KEPT:
            del self._square_rows[next(iter(self._square_rows))]
        return group

    def _joined(self, well: Well, x: int, y: int) -> Image:
        rows, letter, joins = well.rows[: well.height], well.rows[y][x], 0
        if letter != "O" and y < well.height:
            for way, dx, dy in (LEFT, -1, 0), (RIGHT, 1, 0), (UP, 0, 1), (DOWN, 0, -1):
                inside = 0 <= x + dx < well.width and 0 <= y + dy < len(rows)
                if inside and rows[y + dy][x + dx] == letter:
                    joins |= way
        colour = FADED if well.faded else self.colours[letter]
        return blob(letter, colour, self.size, joins, (x, y) in well.flash)
