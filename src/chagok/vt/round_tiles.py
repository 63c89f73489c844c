"""Draws the round cells of Chains. Each colour has a shape too, so colour is not needed."""

from chagok.ui.scene.game import BURST
from chagok.ui.scene.themes import Theme, mix
from chagok.vt.colour import BOLD, PLAIN, Depth, Look, Style, filled, style
from chagok.vt.surface import ROW, Glyph
from chagok.vt.tiles import FADED, Row, Tile, Tiles

LEFT, RIGHT, UP, DOWN = 1, 2, 4, 8  # one bit for each side on which a cell can join another
NUISANCE = "O"
# None of these is of ambiguous width.
SHAPES = dict(zip("RGBYPO", "◉✚✦▴✿∘", strict=True))
_LETTERS = dict(zip("RGBYPO", "RGBYPo", strict=True))
_CORNERS = {UP | LEFT: "▟", UP | RIGHT: "▙", DOWN | LEFT: "▜", DOWN | RIGHT: "▛"}
_ASCII_CORNERS = {UP | LEFT: "/", UP | RIGHT: "\\", DOWN | LEFT: "\\", DOWN | RIGHT: "/"}


class RoundTiles(Tiles):
    r"""The tiles for round cells, which join up with neighbours of their colour.

    A small cell is 3 × 1, in brackets, and drops the bracket on a side where it joins. A larger
    one has its corners cut off, except where it joins. In ASCII, one red cell and then two:

        (R)  (R  R)      /RR\  /RR  RR\
                         \  /  \      /
    """

    def __init__(self, theme: Theme, look: Look, scale: int) -> None:
        self.columns, self.rows = max(3, 2 * scale), scale
        self._theme, self._look = theme, look
        self._colours = dict(theme.round_palette)
        self._shapes = SHAPES if look.unicode and theme.cells != "letters" else _LETTERS
        depth = look.depth
        self.paper = style(depth, theme.grid, theme.well)
        self.blank = self._marked("", self.paper)
        self.outside = self._marked("", PLAIN)
        dotted = theme.grid is not None or depth is Depth.NONE
        self.empty = self._marked("." if dotted else "", self.paper)
        self.mark = self._marked("✕" if look.unicode else "X", style(depth, 0xE5484D, theme.well))
        self.solid = {letter: self._ball(letter, 0, rgb) for letter, rgb in self._colours.items()}
        self.faded = {letter: self._ball(letter, 0, FADED) for letter in self._colours}
        self.ghost = {
            letter: self._marked(self._shapes[letter], style(depth, rgb, theme.well))
            for letter, rgb in self._colours.items()
        }
        self.lit = {letter: self._lit(letter, rgb) for letter, rgb in self._colours.items()}
        self._burst = self._marked("*", style(depth, 0xFFFFFF, theme.well, BOLD))

    def row(self, row: Row, inside: bool) -> list[Tile]:
        tiles = []
        for x, letter in enumerate(row.cells):
            if letter in self._colours:
                joins = _joins(row, x) if inside and letter != NUISANCE else 0
                colour = FADED if row.faded else self._colours[letter]
                tiles.append(self._ball(letter, joins, colour))
            elif letter.islower():
                tiles.append(self.lit[letter.upper()])
            elif letter == BURST:
                tiles.append(self._burst)
            else:
                tiles.append(self.empty if inside else self.outside)
        return tiles

    def outline(self, letter: str) -> Tile:
        ink = style(self._look.depth, self._colours[letter], self._theme.well, BOLD)
        return self._framed("<", self._shapes[letter], ">", ink)

    def cursor(self, letter: str) -> Tile:
        patch = filled(self._look.depth, self._colours.get(letter, 0x585858), 0xFFFFFF, BOLD)
        return self._framed("[", self._shapes.get(letter, ""), "]", patch)

    def _framed(self, left: str, face: str, right: str, paint: Style) -> Tile:
        if self.rows == 1:
            return super()._framed(left, face, right, paint)
        inner = self.columns - 2
        middle = Glyph((face * 2).center(inner), paint, inner)
        glyphs = []
        for y in range(self.rows):
            glyphs += self._line(y, Glyph(left, paint), middle, Glyph(right, paint))
        return tuple(glyphs)

    def _ball(self, letter: str, joins: int, colour: int) -> Tile:
        depth, well = self._look.depth, self._theme.well
        body = filled(depth, colour, mix(colour, 0x000000, 75), BOLD)
        edge = style(depth, colour, well, BOLD)
        # A small cell by itself is an outline, unless the well is too pale to show one.
        if self.rows == 1 and not joins and (well < 0x808080 or depth is Depth.NONE):
            body = edge
        return self._drawn(self._shapes[letter] * 2, joins, body, edge)

    def _lit(self, letter: str, colour: int) -> Tile:
        """Draw a cell that is popping, or that would if the pair landed."""
        depth = self._look.depth
        body = filled(depth, 0xFFFFFF, mix(colour, 0x000000, 25), BOLD)
        if self.rows == 1:
            return ((0, Glyph(f"*{self._shapes[letter]}*", body, 3)),)
        # With no colour to light it by, a cell winks.
        eyes = self._shapes[letter] + ("*" if depth is Depth.NONE else self._shapes[letter])
        return self._drawn(eyes, 0, body, style(depth, 0xFFFFFF, self._theme.well))

    def _drawn(self, eyes: str, joins: int, body: Style, edge: Style) -> Tile:
        if self.rows == 1:
            left = " " if joins & LEFT else "("
            right = " " if joins & RIGHT else ")"
            return ((0, Glyph(left + eyes[0] + right, body, 3)),)
        corners = _CORNERS if self._look.unicode else _ASCII_CORNERS
        ends = {0: UP, self.rows - 1: DOWN}
        inner = self.columns - 2

        def side(sides: int) -> Glyph:
            if sides in corners and not joins & sides:
                return Glyph(corners[sides], edge)
            return Glyph(" ", body)

        glyphs = []
        for y in range(self.rows):
            end = ends.get(y, 0)
            face = eyes if y == (self.rows - 1) // 2 else ""
            middle = Glyph(face.center(inner), body, inner)
            glyphs += self._line(y, side(end | LEFT), middle, side(end | RIGHT))
        return tuple(glyphs)

    def _marked(self, mark: str, paint: Style) -> Tile:
        """Draw a cell with nothing in it but a mark."""
        if self.rows == 1:
            return ((0, Glyph(mark.center(3), paint, 3)),)
        face = mark if mark == "." else mark * 2
        inner, side, glyphs = self.columns - 2, Glyph(" ", paint), []
        for y in range(self.rows):
            text = face if y == self.rows // 2 else ""
            glyphs += self._line(y, side, Glyph(text.center(inner), paint, inner), side)
        return tuple(glyphs)

    def _line(self, y: int, left: Glyph, middle: Glyph, right: Glyph) -> list[tuple[int, Glyph]]:
        """Place the three glyphs of one line of a large tile."""
        return [(y * ROW, left), (y * ROW + 1, middle), (y * ROW + self.columns - 1, right)]


def _joins(row: Row, x: int) -> int:
    """Give the sides on which a cell has a neighbour of its own colour."""
    cells, letter, joins = row.cells, row.cells[x], 0
    if x > 0 and cells[x - 1] == letter:
        joins |= LEFT
    if x + 1 < len(cells) and cells[x + 1] == letter:
        joins |= RIGHT
    if row.above[x] == letter:
        joins |= UP
    if row.below[x] == letter:
        joins |= DOWN
    return joins
