"""A well of round cells that are a line and a half tall, for a screen of 24 lines.

A cell of one line would leave a well of Chains half as tall as one of Blocks, and a cell of two
would not fit. So two rows share three lines:

    a line for the upper row, with its faces
    a line of half blocks: the upper row's colours on top, and the lower row's beneath
    a line for the lower row, with its faces
"""

from functools import lru_cache

from chagok.ui.scene.game import MovingPiece, PlayerArea, Well
from chagok.vt.colour import Depth, Look, style
from chagok.vt.round_tiles import RoundTiles
from chagok.vt.surface import ROW, Glyph, Sprite, put
from chagok.vt.tiles import FADED, Row
from chagok.vt.well import WellArt

COLUMNS = 3


class HalfWellArt(WellArt):
    def __init__(self, player: PlayerArea, tiles: RoundTiles, look: Look) -> None:
        super().__init__(player, tiles, look)
        self._colours = dict(player.theme.round_palette)
        self._rows: list[Row] = []

    def _lines(self, cells: int) -> int:
        """This is also the line that has the faces of that row, counting from the floor."""
        return (3 * cells + 1) // 2

    def visible_rows(self, well: Well) -> list[Row]:
        """An even row draws the line that it shares, so it must know the row above in any case."""
        rows = super().visible_rows(well)
        self._rows = [
            row._replace(above=rows[row.y + 1].cells) if row.y + 1 < len(rows) else row
            for row in rows
        ]
        return self._rows

    def row(self, row: Row) -> Sprite:
        sprite = super().row(row)
        if row.y % 2 == 0:
            for x in range(len(row.cells)):
                put(sprite, self._shared_place(x, row.y), self._shared(x, row, {}))
        return sprite

    def draw_piece(self, moving_piece: MovingPiece, sprite: Sprite) -> None:
        tiles, halves = self._tiles, {}
        layers = (
            (moving_piece.ghost, tiles.ghost),
            (moving_piece.popping, tiles.lit),
            (moving_piece.cells, tiles.solid),
        )
        for cells, kinds in layers:
            for x, y, letter in cells:
                if y < len(self._rows):
                    ((_, glyph),) = kinds[letter]
                    sprite[self._floor + x * COLUMNS - self._lines(y) * ROW] = glyph
                    if kinds is not tiles.ghost:
                        halves[x, y] = letter if kinds is tiles.solid else letter.lower()
        for x, y in halves:
            lower = self._rows[y - y % 2]
            sprite[self._shared_place(x, lower.y)] = self._shared(x, lower, halves)

    def _shared_place(self, x: int, lower_y: int) -> int:
        return self._floor + x * COLUMNS - (self._lines(lower_y) + 1) * ROW

    def _shared(self, x: int, lower: Row, moving: dict[tuple[int, int], str]) -> Glyph:
        """`moving` has the letters that are in front of the well's own, by their cells."""
        below = self._colour(moving.get((x, lower.y), lower.cells[x]), lower.y, lower.faded)
        above = self._colour(moving.get((x, lower.y + 1), lower.above[x]), lower.y + 1, lower.faded)
        return _halves(self._look.depth, above, below)

    def _colour(self, letter: str, y: int, faded: bool) -> int | None:
        if letter in self._colours:
            return FADED if faded else self._colours[letter]
        if letter.islower():  # it is lit
            return 0xFFFFFF
        return self._theme.well if y < self._well.height else None


@lru_cache(maxsize=512)
def _halves(depth: Depth, above: int | None, below: int | None) -> Glyph:
    """Some terminals give a half block two columns, so the cursor is put in place for each."""
    if above == below:
        return Glyph(" " * COLUMNS, style(depth, None, above), COLUMNS)
    if below is None:
        return Glyph("▀\r\x1b[C▀\r\x1b[2C▀", style(depth, above), COLUMNS)
    return Glyph("▄\r\x1b[C▄\r\x1b[2C▄", style(depth, below, above), COLUMNS)
