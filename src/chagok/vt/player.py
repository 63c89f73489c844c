"""Where the parts of one player's station go."""

from collections.abc import Callable, Hashable
from typing import Any

from chagok.ui.scene.game import MovingPiece, PlayerArea, Well
from chagok.vt.colour import Look
from chagok.vt.pages import banner_line
from chagok.vt.panels import Panels
from chagok.vt.surface import ROW, Sprite
from chagok.vt.text import draw, shown, width
from chagok.vt.tiles import Tiles, tiles_for
from chagok.vt.well import WellArt

FACT_COLUMNS, NARROW_COLUMNS = 18, 8
DIALOG_COLUMNS = 26


class PlayerLayout:
    """A station at one scale. A narrow one stacks its figures, so that two fit 80 columns.

    At scale 0 it is a miniature: only the well, at a column a cell.
    """

    def __init__(self, player: PlayerArea, look: Look, scale: int, narrow: bool) -> None:
        self._look = look
        self._tiles = tiles = _tiles(player, look, scale)
        self._art = art = WellArt(player, tiles, look)
        self._panels = panels = Panels(tiles, look, narrow)
        self._visible = player.well.height + player.well.above
        hold, queue = player.hold, player.queue
        # A narrow well keeps the panels as far apart as a dialog needs.
        gap = 1 if narrow else max(2, (DIALOG_COLUMNS - art.columns) // 2)
        self._left = NARROW_COLUMNS if narrow else FACT_COLUMNS
        self._left = max(self._left, panels.preview_columns(hold))
        self._well_x = self._left + gap
        self._right_x = self._well_x + art.columns + (gap if not narrow else art.columns < 22)
        self._tray_rows = int(player.tray is not None)
        self._panel_top = max(0, self._tray_rows + player.well.above * tiles.rows - 1)
        self._hold_rows = panels.preview_rows(hold) + 1 if hold else 0
        left_rows = self._hold_rows + len(player.facts) * panels.fact_rows + 1 + panels.call_rows
        panel_rows = self._panel_top + max(left_rows, panels.preview_rows(queue))
        self.well_middle = self._well_x + art.columns // 2
        self.columns = self._right_x + panels.preview_columns(queue)
        self.rows = max(self._tray_rows + art.rows, panel_rows)
        self._miniature = not scale
        if self._miniature:
            self._well_x, self.well_middle = 1, 1 + art.columns // 2  # after the meter
            self.columns, self.rows = 1 + art.columns, self._tray_rows + art.rows
        self._corner = self._floor = 0
        self._well: Well | None = None
        self._rows: list[Sprite] = []
        self._drawn: dict[Hashable, tuple[Any, Sprite]] = {}

    def place(self, x: int, y: int) -> None:
        self._corner = y * ROW + x
        self._floor = self._art.place(self._corner + self._tray_rows * ROW + self._well_x)

    def sprites(self, player: PlayerArea) -> list[Sprite]:
        """A part that has not changed gives the same sprite as last time."""
        art, panels, well, cached = self._art, self._panels, player.well, self._cached
        top = self._corner + self._panel_top * ROW
        if well != self._well:
            self._well = well
            self._rows = [cached(row[0], art.row, *row) for row in art.row_states(well)]
        frame = cached("frame", art.frame, well.danger, player.caption, player.targeted)
        sprites = [frame, *self._rows]
        if player.tray is not None:
            sprites.append(cached("tray", art.tray, player.tray))
        elif player.meter:
            sprites.append(cached("meter", art.meter, player.meter))
        if self._miniature:
            return sprites
        if player.hold:
            at = top + self._left - panels.preview_columns(player.hold)
            sprites.append(cached("hold", panels.preview, at, player.hold))
        if player.queue:
            sprites.append(cached("next", panels.preview, top + self._right_x, player.queue))
        at = top + self._hold_rows * ROW
        for fact in player.facts:
            sprites.append(cached(("fact", at), panels.fact, at, self._left, fact))
            at += panels.fact_rows * ROW
        return [*sprites, cached("calls", panels.callouts, at + ROW, self._left, player.callouts)]

    def moving_piece(self, moving_piece: MovingPiece, sprite: Sprite) -> None:
        """Add a falling piece's glyphs. This is on the path from a key to the screen."""
        tiles, floor, visible = self._tiles, self._floor, self._visible
        across, up = tiles.columns, tiles.rows * ROW
        layers = (
            (moving_piece.ghost, tiles.ghost),
            (moving_piece.popping, tiles.lit),
            (moving_piece.piece, tiles.solid),
        )
        for cells, kinds in layers:
            for x, y, letter in cells:
                if y < visible:
                    for offset, glyph in kinds[letter]:
                        sprite[floor + x * across - y * up + offset] = glyph

    def overlay(self, player: PlayerArea) -> Sprite:
        """The banner, and below it a player's keys while they wait to play."""
        art, sprite = self._art, Sprite()
        row = self._tray_rows + art.rows // 2 - 2
        guide = self._panels.guide(player.keys, art.inner) if player.show_keys else []
        if guide:
            row = max(0, self._tray_rows + art.rows - 5 - len(guide))
        for y, line in enumerate(guide[: max(0, self.rows - row - 4)], row + 4):
            sprite |= draw(self._corner + self.well_middle - art.inner // 2 + y * ROW, line)
        if banner := player.banner:
            columns = max(art.inner, width(shown(banner.text, self._look)) + 2)
            at = self._corner + self.well_middle - columns // 2 + row * ROW
            for y, text in enumerate(("", banner.text, "")):
                line = banner_line(banner._replace(text=text), self._look, columns)
                sprite |= draw(at + y * ROW, line)
        return sprite

    def _cached(self, name: Hashable, make: Callable[..., Sprite], *state: object) -> Sprite:
        drawn = self._drawn.get(name)
        if drawn is None or drawn[0] != state:
            drawn = self._drawn[name] = state, make(*state)
        return drawn[1]


def _tiles(player: PlayerArea, look: Look, scale: int) -> Tiles:
    if not scale:
        from chagok.vt.small_tiles import SmallTiles

        return SmallTiles(player, look)
    if player.well.round:
        from chagok.vt.round_tiles import RoundTiles

        return RoundTiles(player.theme, look, scale)
    return tiles_for(player.theme, player.palette, look, scale)
