"""Cells of one character, for an opponent's well in miniature."""

from chagok.ui.scene.game import BURST, PlayerArea
from chagok.ui.scene.themes import mix
from chagok.vt.colour import PLAIN, Depth, Look, Style, filled, style
from chagok.vt.round_tiles import SHAPES
from chagok.vt.surface import Glyph
from chagok.vt.tiles import FADED, Row, Tile, Tiles


class SmallTiles(Tiles):
    """Tiles of one character each, with no ghost."""

    def __init__(self, player: PlayerArea, look: Look) -> None:
        theme, depth, self._round = player.theme, look.depth, player.well.round
        self.columns = self.rows = 1
        self._look = look
        self._colours = dict(theme.round_palette if self._round else theme.palettes[player.palette])
        self.paper = style(depth, theme.grid, theme.well)
        self.blank = self.empty = _one(" ", self.paper)
        self.mark = _one("x", style(depth, 0xE5484D, theme.well))
        self.outside = _one(" ", PLAIN)
        self._flash = _one("*", filled(depth, 0xFFFFFF))
        self.solid = {letter: self._solid(letter, rgb) for letter, rgb in self._colours.items()}
        self.faded = {letter: self._solid(letter, FADED) for letter in self._colours}
        self.ghost = self.lit = dict.fromkeys(self._colours, ())

    def row(self, row: Row, inside: bool) -> list[Tile]:
        cells = "".join("*" if cell.islower() or cell == BURST else cell for cell in row.cells)
        return super().row(row._replace(cells=cells), inside)

    def _solid(self, letter: str, colour: int) -> Tile:
        look = self._look
        face = SHAPES[letter] if self._round and look.unicode else letter
        plain = not self._round and look.depth is not Depth.NONE
        return _one(" " if plain else face, filled(look.depth, colour, mix(colour, 0x000000, 75)))


def _one(text: str, paint: Style) -> Tile:
    return ((0, Glyph(text, paint)),)
