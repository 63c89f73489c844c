"""Draws each kind of cell, for one theme at one size. The drawing of a cell is a tile."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from chagok.ui.scene.themes import Theme, mix
from chagok.vt.colour import BOLD, PLAIN, Depth, Look, Style, filled, ink_on, style
from chagok.vt.surface import ROW, Glyph, Sprite, put

Tile = tuple[tuple[int, Glyph], ...]  # glyphs, by their distance from the cell's top left
FADED = 0x6C6C6C


class Row(NamedTuple):
    """One row of a well, with all that decides how it looks."""

    y: int
    cells: str  # a letter for each; a flashing one is "*", or in lower case if it is round
    below: str  # the rows beside it, which round cells join up with
    above: str
    faded: bool
    outlines: tuple[tuple[int, str], ...]  # the column and the letter of each
    cursor: int | None  # its column, if it is in this row
    later_outlines: tuple[tuple[int, str], ...] = ()
    numbers: tuple[tuple[int, int], ...] = ()  # the column and the number of each


class Tiles:
    """The tiles for square cells, which are `2 * scale` columns by `scale` rows.

    `solid`, `faded`, `ghost` and `lit` each hold a tile for every letter that a cell can be.
    """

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

    # These are made when first wanted, since a layout tries several sizes and draws only one.

    @cached_property
    def solid(self) -> dict[str, Tile]:
        return {letter: self._solid(letter, rgb) for letter, rgb in self._colours.items()}

    @cached_property
    def faded(self) -> dict[str, Tile]:
        return {letter: self._solid(letter, FADED) for letter in self._colours}

    @cached_property
    def ghost(self) -> dict[str, Tile]:
        return {letter: self._ghost(rgb) for letter, rgb in self._colours.items()}

    @property
    def bag_line(self) -> Style:
        return style(self._look.depth, ink_on(self._theme.well), self._theme.well)

    def colour_of(self, letter: str) -> int:
        return self._colours[letter]

    def row(self, row: Row, inside: bool) -> list[Tile]:
        """Give a tile for each cell of a row, which is `inside` the well or else above it."""
        kinds = {".": self.empty if inside else self.outside, "*": self._flash}
        kinds |= self.faded if row.faded else self.solid
        return [kinds[letter] for letter in row.cells]

    def outline(self, letter: str) -> Tile:
        """Draw a cell that is not there yet, such as part of a hint."""
        depth, colour, well = self._look.depth, self._colours[letter], self._theme.well
        if self._has_dim_colours:
            return self._framed(
                "<", "", ">", style(depth, ink_on(well), mix(colour, well, 55), BOLD)
            )
        return self._framed("<", "", ">", style(depth, colour, well, BOLD))

    def later_outline(self, letter: str) -> Tile:
        """Draw one that is to be filled after the others. Its letter tells the pieces apart."""
        colour, well = self._colours[letter], self._theme.well
        paper = mix(colour, well, 75) if self._has_dim_colours else well
        return self._tile("  ", style(self._look.depth, colour, paper), first=letter.lower() + " ")

    @property
    def _has_dim_colours(self) -> bool:
        return self._look.depth in (Depth.TRUE, Depth.INDEXED)

    def cursor(self, letter: str) -> Tile:
        """Draw the cell that the editor's cursor is on."""
        left, right = ("{", "}") if self._theme.cells in ("brackets", "ringed") else ("[", "]")
        return self._framed(left, "", right, self._under_cursor(letter))

    def _under_cursor(self, letter: str) -> Style:
        """The brackets are black on a pale cell, and white on a dark one."""
        colour = self._colours.get(letter, 0x585858)
        return filled(self._look.depth, colour, ink_on(colour), BOLD)

    def _framed(self, left: str, face: str, right: str, paint: Style) -> Tile:
        return self._of_lines([left + face.center(self.columns - 2) + right] * self.rows, paint)

    def _of_lines(self, lines: list[str], paint: Style) -> Tile:
        return tuple((y * ROW, Glyph(line, paint, self.columns)) for y, line in enumerate(lines))

    def _empty(self) -> Tile:
        if self._theme.cells == "squares":
            return self._square("□", ". ", self.paper) if self._theme.grid else self.blank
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
        if theme.cells == "bevelled":
            lines = [" " * (self.columns - 1) + "|"] * (self.rows - 1) + [
                "_" * (self.columns - 1) + "|"
            ]
            return self._of_lines(lines, filled(depth, colour, mix(colour, 0x000000, 50)))
        # With the well's ink, one short sequence gets from a cell to the space beside it.
        return self._tile("  ", filled(depth, colour, theme.grid))

    def _ringed(self, colour: int) -> Tile:
        pale = colour == 0xFCFCFC
        ink = self._colours["S"] if pale else mix(colour, 0x000000, 45)
        return self._framed("[", "", "]", filled(self._look.depth, colour, ink))

    def _square(self, square: str, in_ascii: str, paint: Style) -> Tile:
        if not self._look.unicode:
            return self._tile(in_ascii, paint)
        return ((0, Glyph(f"  \r{square}", paint, 2)),)

    def _ghost(self, colour: int) -> Tile:
        text = "░░" if self._look.unicode else "::"
        return self._tile(text, style(self._look.depth, colour, self._theme.well))

    def _tile(self, text: str, paint: Style, first: str = "", last: str = "") -> Tile:
        """Fill a cell with two characters, with others for its `first` and `last` two if given.

        Every tile of a size has its glyphs in the same places, so any can replace another.
        """
        lines = [text * self._scale] * self.rows
        if first:
            lines[0] = first + lines[0][2:]
        if last:
            lines[-1] = lines[-1][:-2] + last
        return self._of_lines(lines, paint)


def stamp(sprite: Sprite, place: int, tile: Tile) -> None:
    """Add a tile to a sprite, with its top left corner at a place."""
    for offset, glyph in tile:
        put(sprite, place + offset, glyph)


def largest_scale(theme: Theme) -> int:
    """Say how large a theme's square cells can be drawn."""
    return 1 if theme.cells in ("squares", "brackets") else 3  # a character cannot grow


@lru_cache(maxsize=32)
def tiles_for(theme: Theme, palette: int, look: Look, scale: int) -> Tiles:
    """Give a set of square tiles, which is made only once."""
    return Tiles(theme, palette, look, scale)
