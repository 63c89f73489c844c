"""Lays out one player's area: their well, and the panels on each side of it.

             tray
hold      |        |   next
          |        |
figures   |  well  |
          |        |
callouts  +--------+
"""

from collections.abc import Callable, Hashable

from chagok.ui.scene.game import MovingPiece, PlayerArea, Well
from chagok.vt.colour import Look
from chagok.vt.panels import Panels
from chagok.vt.parts import banner_line
from chagok.vt.surface import ROW, Sprite
from chagok.vt.text import draw, shown, width
from chagok.vt.tiles import Tiles, tiles_for
from chagok.vt.well import WellArt

FACT_COLUMNS, NARROW_COLUMNS = 18, 8
DIALOG_COLUMNS = 26
MINIATURE = 0  # as a scale


class PlayerLayout:
    """One player's area at one scale. It measures itself, and is then told its `place`.

    A narrow one puts each figure below its label, so that two areas fit in 80 columns.
    At the scale MINIATURE there is only the well, with one character for each cell.
    """

    def __init__(self, player: PlayerArea, look: Look, scale: int, narrow: bool) -> None:
        self._look = look
        self._tiles = tiles = _tiles(player, look, scale)
        self._art = art = WellArt(player, tiles, look)
        self._panels = panels = Panels(tiles, look, narrow)
        self._visible = player.well.height + player.well.above
        hold, queue = player.hold, player.queue
        if narrow:
            fact_columns, left_gap = NARROW_COLUMNS, 1
            right_gap = 1 if art.columns < 22 else 0  # two wells of Blocks need every column
        else:
            fact_columns = FACT_COLUMNS
            # Even beside a slim well, the panels stay as far apart as a dialog needs.
            left_gap = right_gap = max(2, (DIALOG_COLUMNS - art.columns) // 2)
        self._left_columns = max(fact_columns, panels.preview_columns(hold))
        self._well_x = self._left_columns + left_gap
        self._right_x = self._well_x + art.columns + right_gap
        self._tray_rows = 0 if player.tray is None else 1
        self._panel_top = max(0, self._tray_rows + player.well.above * tiles.rows - 1)
        self._hold_rows = panels.preview_rows(hold) + 1 if hold else 0
        left_rows = self._hold_rows + len(player.facts) * panels.fact_rows + 1 + panels.call_rows
        panel_rows = self._panel_top + max(left_rows, panels.preview_rows(queue))
        self.well_middle = self._well_x + art.columns // 2
        self.columns = self._right_x + panels.preview_columns(queue)
        self.rows = max(self._tray_rows + art.rows, panel_rows)
        self._miniature = scale == MINIATURE
        if self._miniature:
            self._well_x, self.well_middle = 1, 1 + art.columns // 2  # after the meter
            self.columns, self.rows = 1 + art.columns, self._tray_rows + art.rows
        self._corner = self._floor = 0
        self._well: Well | None = None
        self._rows: list[Sprite] = []
        self._drawn: dict[Hashable, tuple[object, Sprite]] = {}

    def place(self, x: int, y: int) -> None:
        """Fix the column and the row of the top left corner."""
        self._corner = y * ROW + x
        self._floor = self._art.place(self._corner + self._tray_rows * ROW + self._well_x)

    def sprites(self, player: PlayerArea) -> list[Sprite]:
        """Draw all but the falling piece. An unchanged part gives the same sprite as last time."""
        art, panels, well, cached = self._art, self._panels, player.well, self._cached
        top = self._corner + self._panel_top * ROW
        if well != self._well:
            self._well = well
            self._rows = [cached(row.y, art.row, row) for row in art.visible_rows(well)]
        frame = cached("frame", art.frame, well.danger, player.caption, player.targeted)
        sprites = [frame, *self._rows]
        if player.tray is not None:
            sprites.append(cached("tray", art.tray, player.tray))
        elif player.meter:
            sprites.append(cached("meter", art.meter, player.meter))
        if self._miniature:
            return sprites
        if player.hold:
            at = top + self._left_columns - panels.preview_columns(player.hold)
            sprites.append(cached("hold", panels.preview, at, player.hold))
        if player.queue:
            sprites.append(cached("next", panels.preview, top + self._right_x, player.queue))
        at = top + self._hold_rows * ROW
        for fact in player.facts:
            sprites.append(cached(("fact", at), panels.fact, at, self._left_columns, fact))
            at += panels.fact_rows * ROW
        return [
            *sprites,
            cached("calls", panels.callouts, at + ROW, self._left_columns, player.callouts),
        ]

    def draw_piece(self, moving_piece: MovingPiece, sprite: Sprite) -> None:
        """Add a falling piece to a sprite. This is on the path from a key to the screen."""
        tiles, floor, visible = self._tiles, self._floor, self._visible
        across, up = tiles.columns, tiles.rows * ROW
        layers = (
            (moving_piece.ghost, tiles.ghost),
            (moving_piece.popping, tiles.lit),
            (moving_piece.cells, tiles.solid),
        )
        for cells, kinds in layers:
            for x, y, letter in cells:
                if y < visible:
                    # Not `stamp`: the tails are in the backdrop already, and calls cost time.
                    for offset, glyph in kinds[letter]:
                        sprite[floor + x * across - y * up + offset] = glyph

    def overlay(self, player: PlayerArea) -> Sprite:
        """Draw the banner, and below it a player's keys while they wait to play."""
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

    def _cached(self, part: Hashable, make: Callable[..., Sprite], *state: object) -> Sprite:
        """Give `make(*state)`, or the part's last sprite if its state is as it was then."""
        if part in self._drawn:
            last_state, sprite = self._drawn[part]
            if last_state == state:
                return sprite
        sprite = make(*state)
        self._drawn[part] = state, sprite
        return sprite


def _tiles(player: PlayerArea, look: Look, scale: int) -> Tiles:
    if scale == MINIATURE:
        from chagok.vt.small_tiles import SmallTiles

        return SmallTiles(player, look)
    if player.well.round:
        from chagok.vt.round_tiles import RoundTiles

        return RoundTiles(player.theme, look, scale)
    return tiles_for(player.theme, player.palette, look, scale)
