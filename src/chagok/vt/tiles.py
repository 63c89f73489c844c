"""How each kind of cell is drawn, for one theme at one size."""

from functools import lru_cache

from chagok.ui.scene.themes import Theme, mix
from chagok.vt.colour import BOLD, PLAIN, Depth, Look, Style, filled, style
from chagok.vt.surface import ROW, Glyph, Sprite, put

Tile = tuple[tuple[int, Glyph], ...]  # glyphs, by their distance from the cell's top left
FADED = 0x6C6C6C


class Tiles:
    """Cells are `2 * scale` columns by `scale` rows, which is about square."""

    def __init__(self, theme: Theme, palette: int, look: Look, scale: int) -> None:
        self.columns, self.rows = 2 * scale, scale
        self._theme, self._look, self._scale = theme, look, scale
        self._colours = dict(theme.palettes[palette])
        self.paper = style(look.depth, theme.grid, theme.well)
        self.blank = self._tile("  ", self.paper)
        self.outside = self._tile("  ", PLAIN)
        self.empty = self._empty()
        self.mark = self.empty
        self.lit: dict[str, Tile] = {}
        self._flash = self._tile("  ", filled(look.depth, 0xFFFFFF))
        self.solid = {letter: self._solid(letter, rgb) for letter, rgb in self._colours.items()}
        self.faded = {letter: self._solid(letter, FADED) for letter in self._colours}
        self.ghost = {letter: self._ghost(rgb) for letter, rgb in self._colours.items()}

    def row(self, rows: tuple[str, str, str], inside: bool, faded: bool) -> list[Tile]:
        """The tiles of the middle one of three rows."""
        kinds = {".": self.empty if inside else self.outside, "*": self._flash}
        kinds |= self.faded if faded else self.solid
        return [kinds[letter] for letter in rows[1]]

    def outline(self, letter: str) -> Tile:
        """A cell that is not there yet."""
        ink = style(self._look.depth, self._colours[letter], self._theme.well, BOLD)
        return self._framed("<", "", ">", ink)

    def cursor(self, letter: str) -> Tile:
        colour = self._colours.get(letter, 0x585858)
        return self._framed("[", "", "]", filled(self._look.depth, colour, 0xFFFFFF, BOLD))

    def _framed(self, left: str, face: str, right: str, look: Style) -> Tile:
        text = left + face.center(self.columns - 2) + right
        return tuple((y * ROW, Glyph(text, look, self.columns)) for y in range(self.rows))

    def _empty(self) -> Tile:
        if self._theme.cells == "squares":
            return self._square("□", ". ", self.paper)
        if self._theme.grid is None and self._look.depth is not Depth.NONE:
            return self.blank
        return self._tile("  ", self.paper, last=" .")

    def _solid(self, letter: str, colour: int) -> Tile:
        theme, depth = self._theme, self._look.depth
        inked = style(depth, colour, theme.well, BOLD)
        if theme.cells == "squares":
            return self._square("■", "# ", inked)
        if theme.cells == "brackets":
            return self._tile("[]", inked)
        if theme.cells == "letters" or depth is Depth.NONE:
            mark = "##" if letter == "X" else letter + " "
            return self._tile("  ", filled(depth, colour), first=mark)
        if theme.cells == "ringed":
            return self._ringed(colour)
        # With the well's ink, one short sequence gets from a cell to the space beside it.
        return self._tile("  ", filled(depth, colour, theme.grid))

    def _ringed(self, colour: int) -> Tile:
        pale = colour == 0xFCFCFC
        ink = self._colours["S"] if pale else mix(colour, 0x000000, 45)
        return self._framed("[", "", "]", filled(self._look.depth, colour, ink))

    def _square(self, square: str, in_ascii: str, look: Style) -> Tile:
        if not self._look.unicode:
            return self._tile(in_ascii, look)
        return ((0, Glyph(f"  \r{square}", look, 2)),)

    def _ghost(self, colour: int) -> Tile:
        text = "░░" if self._look.unicode else "::"
        return self._tile(text, style(self._look.depth, colour, self._theme.well))

    def _tile(self, text: str, look: Style, first: str = "", last: str = "") -> Tile:
        """Every tile of a size has its glyphs in the same places, so any can replace another."""
        lines = [text * self._scale] * self.rows
        if first:
            lines[0] = first + lines[0][2:]
        if last:
            lines[-1] = lines[-1][:-2] + last
        return tuple((y * ROW, Glyph(line, look, self.columns)) for y, line in enumerate(lines))


def stamp(sprite: Sprite, place: int, tile: Tile) -> None:
    for offset, glyph in tile:
        put(sprite, place + offset, glyph)


def largest_scale(theme: Theme) -> int:
    return 1 if theme.cells in ("squares", "brackets") else 3  # a character cannot grow


@lru_cache(maxsize=32)
def tiles_for(theme: Theme, palette: int, look: Look, scale: int) -> Tiles:
    return Tiles(theme, palette, look, scale)
