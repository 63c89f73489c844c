"""How the round cells of Chains are drawn. Each colour has a shape, so colour is not needed."""

from chagok.ui.scene.game import BURST
from chagok.ui.scene.themes import Theme, mix
from chagok.vt.colour import BOLD, PLAIN, Depth, Look, Style, filled, style
from chagok.vt.surface import ROW, Glyph
from chagok.vt.tiles import FADED, Tile, Tiles

LEFT, RIGHT, UP, DOWN = 1, 2, 4, 8
NUISANCE = "O"
# None of these is of ambiguous width.
SHAPES = dict(zip("RGBYPO", "◉✚✦▴✿∘", strict=True))
_LETTERS = dict(zip("RGBYPO", "RGBYPo", strict=True))
_CORNERS = {UP: "▟▙", DOWN: "▜▛"}


class RoundTiles(Tiles):
    """Small cells are 3 × 1, in brackets. Larger ones have their free corners cut off."""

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
        self.empty = self._marked("." * dotted, self.paper)
        self.mark = self._marked("✕" if look.unicode else "X", style(depth, 0xE5484D, theme.well))
        self.solid = {letter: self._ball(letter, 0, rgb) for letter, rgb in self._colours.items()}
        self.faded = {letter: self._ball(letter, 0, FADED) for letter in self._colours}
        self.ghost = {
            letter: self._marked(self._shapes[letter], style(depth, rgb, theme.well))
            for letter, rgb in self._colours.items()
        }
        self.lit = {letter: self._lit(letter, rgb) for letter, rgb in self._colours.items()}
        self._burst = self._marked("*", style(depth, 0xFFFFFF, theme.well, BOLD))

    def row(self, rows: tuple[str, str, str], inside: bool, faded: bool) -> list[Tile]:
        below, row, above = rows
        tiles = []
        for x, letter in enumerate(row):
            if letter in self._colours:
                sides = zip(
                    (LEFT, RIGHT, UP, DOWN),
                    (f".{row}"[x], f"{row}."[x + 1], above[x], below[x]),
                    strict=True,
                )
                joining = inside and letter != NUISANCE
                joins = sum(side for side, other in sides if joining and other == letter)
                tiles.append(self._ball(letter, joins, FADED if faded else self._colours[letter]))
            elif letter.islower():
                tiles.append(self.lit[letter.upper()])
            else:
                tiles.append(
                    self._burst if letter == BURST else self.empty if inside else self.outside
                )
        return tiles

    def outline(self, letter: str) -> Tile:
        ink = style(self._look.depth, self._colours[letter], self._theme.well, BOLD)
        return self._framed("<", self._shapes[letter], ">", ink)

    def cursor(self, letter: str) -> Tile:
        patch = filled(self._look.depth, self._colours.get(letter, 0x585858), 0xFFFFFF, BOLD)
        return self._framed("[", self._shapes.get(letter, ""), "]", patch)

    def _framed(self, left: str, face: str, right: str, look: Style) -> Tile:
        if self.rows == 1:
            return super()._framed(left, face, right, look)
        inner = self.columns - 2
        middle = Glyph((face * 2).center(inner), look, inner)
        sides = Glyph(left, look), Glyph(right, look)
        return tuple(
            glyph for y in range(self.rows) for glyph in self._spread(y, sides[0], middle, sides[1])
        )

    def _ball(self, letter: str, joins: int, colour: int) -> Tile:
        depth, well = self._look.depth, self._theme.well
        body = filled(depth, colour, mix(colour, 0x000000, 75), BOLD)
        edge = style(depth, colour, well, BOLD)
        # A small cell by itself is an outline, unless the well is too pale to show one.
        if self.rows == 1 and not joins and (well < 0x808080 or depth is Depth.NONE):
            body = edge
        return self._drawn(self._shapes[letter] * 2, joins, body, edge)

    def _lit(self, letter: str, colour: int) -> Tile:
        """A cell that is popping, or would."""
        depth = self._look.depth
        body = filled(depth, 0xFFFFFF, mix(colour, 0x000000, 25), BOLD)
        if self.rows == 1:
            return ((0, Glyph(f"*{self._shapes[letter]}*", body, 3)),)
        # With no colour to light it by, a cell winks.
        eyes = self._shapes[letter] + ("*" if depth is Depth.NONE else self._shapes[letter])
        return self._drawn(eyes, 0, body, style(depth, 0xFFFFFF, self._theme.well))

    def _drawn(self, eyes: str, joins: int, body: Style, edge: Style) -> Tile:
        if self.rows == 1:
            text = f"{' ' if joins & LEFT else '('}{eyes[0]}{' ' if joins & RIGHT else ')'}"
            return ((0, Glyph(text, body, 3)),)
        glyphs = []
        inner = self.columns - 2
        for y in range(self.rows):
            end = UP if y == 0 else DOWN if y == self.rows - 1 else 0
            corners = _CORNERS.get(end) if self._look.unicode else {UP: "/\\", DOWN: "\\/"}.get(end)
            sides = [
                Glyph(corners[n], edge)
                if corners and not joins & (side | end)
                else Glyph(" ", body)
                for n, side in enumerate((LEFT, RIGHT))
            ]
            face = (eyes if y == (self.rows - 1) // 2 else "").center(inner)
            glyphs += self._spread(y, sides[0], Glyph(face, body, inner), sides[1])
        return tuple(glyphs)

    def _marked(self, mark: str, look: Style) -> Tile:
        """A cell with nothing in it but one character."""
        if self.rows == 1:
            return ((0, Glyph(mark.center(3), look, 3)),)
        inner, side, glyphs = self.columns - 2, Glyph(" ", look), []
        for y in range(self.rows):
            text = mark * (1 if mark == "." else 2) if y == self.rows // 2 else ""
            glyphs += self._spread(y, side, Glyph(text.center(inner), look, inner), side)
        return tuple(glyphs)

    def _spread(self, y: int, left: Glyph, middle: Glyph, right: Glyph) -> list[tuple[int, Glyph]]:
        return [(y * ROW, left), (y * ROW + 1, middle), (y * ROW + self.columns - 1, right)]
