"""Lays out one player's area: their well, and the panels on each side of it.

             tray
hold      |        |   next
LEAD      |        |
figures   |  well  |   status
          |        |   face
callouts  +--------+
"""

from collections.abc import Callable, Hashable

from chagok.ui.scene.game import Brush, MovingPiece, PlayerArea, Well
from chagok.vt.colour import Depth, Look
from chagok.vt.panels import (
    FACE_COLUMNS,
    FACE_ROWS,
    LARGE_ROWS,
    STATUS_COLUMNS,
    STATUS_ROWS,
    Panels,
)
from chagok.vt.parts import banner_line
from chagok.vt.surface import ROW, Sprite
from chagok.vt.text import draw, shown, width
from chagok.vt.tiles import Tiles, tiles_for
from chagok.vt.well import WellArt

FACT_COLUMNS, NARROW_COLUMNS = 18, 8
DIALOG_COLUMNS = 26
MINIATURE, LINE_AND_A_HALF = 0, 1.5  # as scales; only round cells have the second


class PlayerLayout:
    """One player's area at one scale. It measures itself, and is then told its `place`.

    A narrow one puts each figure below its label, so that two areas fit in 80 columns.
    At the scale MINIATURE there is only the well, with one character for each cell.
    One without `lead` leaves that figure to a scoreboard.
    """

    def __init__(
        self, player: PlayerArea, look: Look, scale: float, narrow: bool, lead: bool = True
    ) -> None:
        self._look = look
        tiles, art = _tiles_and_well(player, look, scale)
        self._art = art
        if narrow and scale > 1 and not player.well.round:
            tiles = tiles_for(player.theme, player.palette, look, 1)
        self._panels = panels = Panels(tiles, look, narrow)
        self._queue_panels = panels
        if player.queue and player.queue.long and not player.well.round:
            smaller = tiles_for(player.theme, player.palette, look, max(1, tiles.rows - 1))
            self._queue_panels = Panels(smaller, look, narrow, lists=tiles.rows == 1)
        if narrow:
            fact_columns, left_gap = NARROW_COLUMNS, 1
            # Two small wells of Blocks need every column.
            right_gap = 0 if scale == 1 and not player.well.round else 1
        else:
            fact_columns = FACT_COLUMNS
            # Even beside a slim well, the panels stay as far apart as a dialog needs.
            left_gap = right_gap = max(2, (DIALOG_COLUMNS - art.columns) // 2)
        self._left_columns = max(fact_columns, panels.preview_columns(player.hold))
        self._right_columns = max(
            self._queue_panels.preview_columns(player.queue),
            STATUS_COLUMNS if player.status else 0,
            FACE_COLUMNS if player.face else 0,
        )
        self._well_x = self._left_columns + left_gap
        self._right_x = self._well_x + art.columns + right_gap
        self._tray_rows = 0 if player.tray is None else 1
        self._has_lead = lead and player.lead is not None
        self._has_large_lead = self._has_lead and look.unicode and not narrow
        self.well_middle = self._well_x + art.columns // 2
        self.between_panels = left_gap + art.columns + right_gap
        self.columns = self._right_x + self._right_columns
        self.rows = max(self._tray_rows + art.rows, self._measure_panels(player))
        self._miniature = scale == MINIATURE
        if self._miniature:
            self._well_x, self.well_middle = 1, 1 + art.columns // 2  # after the meter
            self.columns, self.rows = 1 + art.columns, self._tray_rows + art.rows
        self._corner = 0
        self._well: Well | None = None
        self._rows: list[Sprite] = []
        self._drawn: dict[Hashable, tuple[object, Sprite]] = {}

    def _measure_panels(self, player: PlayerArea) -> int:
        """Note the row at which each part begins, and give the rows that they need in all."""
        panels = self._panels
        # In a match the top row is kept for the scoreboard.
        self._panel_top = max(
            1 if player.rounds else 0, self._tray_rows + self._art.lines_above - 1
        )
        self._lead_row = self._panel_top + (
            panels.preview_rows(player.hold) + 1 if player.hold else 0
        )
        facts = len(player.facts) + (1 if self._has_lead else 0)
        large = LARGE_ROWS + 1 if self._has_large_lead else 0
        self._call_row = self._lead_row + large + facts * panels.fact_rows + 1
        self._status_row = self._panel_top + self._queue_panels.preview_rows(player.queue) + 1
        below_queue = (STATUS_ROWS if player.status else 0) + (FACE_ROWS if player.face else 0)
        right = self._status_row + below_queue if below_queue else self._status_row - 1
        return max(self._call_row + (2 if self._has_lead else panels.call_rows), right)

    def place(self, x: int, y: int) -> None:
        """Fix the column and the row of the top left corner."""
        self._corner = y * ROW + x
        self._art.place(self._corner + self._tray_rows * ROW + self._well_x)
        self.well_left = x + self._well_x  # its first column on the screen
        self.well_right = self.well_left + self._art.columns
        self.foot_row = y + self._tray_rows + self._art.rows - 1

    def sprites(self, player: PlayerArea) -> list[Sprite]:
        """Draw all but the falling piece. An unchanged part gives the same sprite as last time."""
        art, well, cached = self._art, player.well, self._cached
        if well != self._well:
            self._well = well
            self._rows = [cached(row.y, art.row, row) for row in art.visible_rows(well)]
        frame = cached("frame", art.frame, well.danger, player.caption, player.targeted)
        sprites = [frame, *self._rows]
        if player.tray is not None:
            sprites.append(cached("tray", art.tray, player.tray))
        elif player.meter:
            sprites.append(cached("meter", art.meter, player.meter))
        elif player.progress:
            sprites.append(cached("progress", art.progress, player.progress))
        if self._miniature:
            return sprites
        return sprites + self._left_panel(player) + self._right_panel(player)

    def _left_panel(self, player: PlayerArea) -> list[Sprite]:
        panels, cached, columns, sprites = self._panels, self._cached, self._left_columns, []
        if player.hold:
            at = self._at_row(self._panel_top) + columns - panels.preview_columns(player.hold)
            sprites.append(cached("hold", panels.preview, at, player.hold))
        at = self._at_row(self._lead_row)
        if player.lead and self._has_large_lead:
            whole, _, _ = player.lead.value.partition(".")  # tenths would only flicker
            sprites.append(cached("large", panels.large, at, columns, whole, player.lead.tone))
            at += LARGE_ROWS * ROW
        if player.lead and self._has_lead:
            sprites.append(cached("lead", panels.fact, at, columns, player.lead))
            at += (2 if self._has_large_lead else panels.fact_rows) * ROW
        for fact in player.facts:
            sprites.append(cached(("fact", at), panels.fact, at, columns, fact))
            at += panels.fact_rows * ROW
        at, rows = self._at_row(self._call_row), self.rows - self._call_row
        return [*sprites, cached("calls", panels.callouts, at, columns, rows, player.callouts)]

    def _right_panel(self, player: PlayerArea) -> list[Sprite]:
        panels, cached, columns, sprites = self._panels, self._cached, self._right_columns, []
        if player.queue:
            at = self._at_row(self._panel_top) + self._right_x
            sprites.append(cached("next", self._queue_panels.preview, at, player.queue))
        at = self._at_row(self._status_row) + self._right_x
        if player.status:
            sprites.append(cached("status", panels.status, at, columns, player.status))
            at += STATUS_ROWS * ROW
        if player.face:
            sprites.append(cached("face", panels.face, at, columns, player.face))
        return sprites

    def _at_row(self, row: int) -> int:
        return self._corner + row * ROW

    def palette(self, player: PlayerArea, brushes: tuple[Brush, ...]) -> Sprite:
        """Draw the editor's colours where the callouts would be, since it has none."""
        theme, at = player.theme, self._at_row(self._call_row)
        colours = theme.round_palette if player.well.round else theme.palettes[player.palette]
        return self._cached(
            "palette", self._panels.palette, at, self._left_columns, brushes, colours
        )

    def feat(self, player: PlayerArea) -> list[Sprite]:
        return self._art.feat(player.feat) if player.feat and not self._miniature else []

    def draw_piece(self, moving_piece: MovingPiece, sprite: Sprite) -> None:
        self._art.draw_piece(moving_piece, sprite)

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


def _tiles_and_well(player: PlayerArea, look: Look, scale: float) -> tuple[Tiles, WellArt]:
    tiles: Tiles
    if scale == MINIATURE:
        from chagok.vt.small_tiles import SmallTiles

        tiles = SmallTiles(player, look)
    elif not player.well.round:
        tiles = tiles_for(player.theme, player.palette, look, int(scale))
    else:
        from chagok.vt.round_tiles import RoundTiles

        # Half a character can have a colour of its own only where there are many colours.
        if scale == LINE_AND_A_HALF and look.unicode and look.depth in (Depth.TRUE, Depth.INDEXED):
            from chagok.vt.half_well import HalfWellArt

            halved = RoundTiles(player.theme, look, 1, brackets=False)
            return halved, HalfWellArt(player, halved, look)
        tiles = RoundTiles(player.theme, look, int(scale))
    return tiles, WellArt(player, tiles, look)
