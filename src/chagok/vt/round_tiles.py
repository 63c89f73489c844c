"""Draws the round cells of Chains. Each colour has a shape too, so colour is not needed."""

from chagok.ui.scene.game import BURST
from chagok.ui.scene.themes import Theme, mix
from chagok.vt.colour import BOLD, PLAIN, Depth, Look, Style, filled, style
from chagok.vt.surface import Glyph
from chagok.vt.tiles import FADED, Row, Tile, Tiles

LEFT, RIGHT, UP, DOWN = 1, 2, 4, 8  # one bit for each side on which a cell can join another
NUISANCE = "O"
# None of these is of ambiguous width.
SHAPES = dict(zip("RGBYPO", "◉✚✦▴✿∘", strict=True))
_LETTERS = dict(zip("RGBYPO", "RGBYPo", strict=True))
_CORNERS = {UP | LEFT: "▘", UP | RIGHT: "▝", DOWN | LEFT: "▖", DOWN | RIGHT: "▗"}
_ASCII_CORNERS = {UP | LEFT: "/", UP | RIGHT: "\\", DOWN | LEFT: "\\", DOWN | RIGHT: "/"}


class RoundTiles(Tiles):
    r"""The tiles for round cells, which join up with neighbours of their colour.

    Every cell is a solid patch of its colour. A small one is 3 × 1, in brackets, and drops the
    bracket on a side where it joins. A larger one has its corners cut off, except where it joins.
    The corners and the face have the same ink, so that a whole tile takes one change of colour.
    In ASCII, one red cell and then two:

        (R)  (R  R)      /RR\  /RR  RR\
                         \  /  \      /
    """

    def __init__(self, theme: Theme, look: Look, scale: int, brackets: bool = True) -> None:
        self._brackets = brackets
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
        self.ghost = {letter: self._ghost_of(letter, rgb) for letter, rgb in self._colours.items()}
        self.lit = {letter: self._lit(letter, rgb) for letter, rgb in self._colours.items()}
        self._burst = self._marked("*", style(depth, 0xFFFFFF, theme.well, BOLD))

    def row(self, row: Row, inside: bool) -> list[Tile]:
        tiles, numbers = [], dict(row.numbers)
        for x, letter in enumerate(row.cells):
            if x in numbers:
                tiles.append(self._numbered(letter, _joins(row, x), numbers[x]))
            elif letter in self._colours:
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
        return self._framed("[", self._shapes.get(letter, ""), "]", self._under_cursor(letter))

    def _framed(self, left: str, face: str, right: str, paint: Style) -> Tile:
        return super()._framed(left, face * min(2, self.rows), right, paint)

    def _ball(self, letter: str, joins: int, colour: int) -> Tile:
        well, eyes = self._theme.well, self._shapes[letter] * 2
        if well < 0x808080:
            return self._drawn(eyes, joins, filled(self._look.depth, colour, well))
        # A pale well's colour would make a faint face, so there the corners stay square.
        body = filled(self._look.depth, colour, mix(colour, 0x000000, 75))
        return self._drawn(eyes, joins if self.rows == 1 else LEFT | RIGHT, body)

    def _numbered(self, letter: str, joins: int, number: int) -> Tile:
        """Draw a cell with a number beside its shape. One in lower case is lit."""
        colour, depth = self._colours[letter.upper()], self._look.depth
        lit, face = letter.islower(), f"{self._shapes[letter.upper()]}{number}"
        if lit:
            body = filled(depth, 0xFFFFFF, mix(colour, 0x000000, 45), BOLD)
        else:
            body = filled(depth, colour, mix(colour, 0x000000, 85), BOLD)
        if self.rows == 1:
            winks = lit and depth is Depth.NONE  # there is no colour to light it by
            return ((0, Glyph(face.rjust(3, "*" if winks else " "), body, 3)),)
        if len(face) > self.columns - 2:
            face = str(number)
        dark_well = self._theme.well < 0x808080
        return self._drawn(face, joins if dark_well and not lit else LEFT | RIGHT, body)

    def _lit(self, letter: str, colour: int) -> Tile:
        """Draw a cell that is popping, or that would if the pair landed."""
        depth = self._look.depth
        body = filled(depth, 0xFFFFFF, mix(colour, 0x000000, 25), BOLD)
        if self.rows == 1:
            return ((0, Glyph(f"*{self._shapes[letter]}*", body, 3)),)
        # With no colour to light it by, a cell winks.
        eyes = self._shapes[letter] + ("*" if depth is Depth.NONE else self._shapes[letter])
        return self._drawn(eyes, LEFT | RIGHT, body)

    def _ghost_of(self, letter: str, colour: int) -> Tile:
        """Only the line with its mark is drawn, since the others are as an empty cell has them."""
        ink = style(self._look.depth, colour, self._theme.well)
        return (self._marked(self._shapes[letter], ink)[self.rows // 2],)

    def _drawn(self, eyes: str, joins: int, body: Style) -> Tile:
        if self.rows == 1:
            left = "(" if self._brackets and not joins & LEFT else " "
            right = ")" if self._brackets and not joins & RIGHT else " "
            return ((0, Glyph(left + eyes[0] + right, body, 3)),)
        corners = _CORNERS if self._look.unicode else _ASCII_CORNERS
        ends, lines = {0: UP, self.rows - 1: DOWN}, []

        def side(sides: int) -> str:
            return corners[sides] if sides in corners and not joins & sides else " "

        for y in range(self.rows):
            end, face = ends.get(y, 0), eyes if y == (self.rows - 1) // 2 else ""
            lines.append(side(end | LEFT) + face.center(self.columns - 2) + side(end | RIGHT))
        return self._of_lines(lines, body)

    def _marked(self, mark: str, paint: Style) -> Tile:
        """Draw a cell with nothing in it but a mark."""
        face = mark if mark == "." or self.rows == 1 else mark * 2
        lines = [face if y == self.rows // 2 else "" for y in range(self.rows)]
        return self._of_lines([line.center(self.columns) for line in lines], paint)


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
