"""One player's well, with its frame, previews and figures."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from chagok.ui.scene import Fact, Mover, Preview, Station, Text, Tone, Well
from chagok.vt.colour import BOLD, PLAIN, Depth, Look, filled, style, toned
from chagok.vt.pages import banner_line
from chagok.vt.surface import ROW, Glyph, Sprite, put
from chagok.vt.text import Line, clip, draw, pad, shown, width, wrap
from chagok.vt.tiles import stamp, tiles_for

T = TypeVar("T")
FACT_COLUMNS = 18
DIALOG_COLUMNS = 26
CALLOUT_ROWS = 3
DANGER = 0xC0392B


class StationLayout:
    """Where the parts of a station go, at one scale. `place` fixes it on the screen."""

    def __init__(self, station: Station, look: Look, scale: int) -> None:
        self._look, self._scale, self._theme = look, scale, station.theme
        self._tiles = tiles = tiles_for(station.theme, station.palette, look, scale)
        well = station.well
        self._lined = station.theme.frame == "lines" and look.unicode
        self._wall = 2 if self._lined else 1
        self._well_columns = well.width * tiles.columns
        self._well_rows = (well.height + well.above) * tiles.rows
        self._window = (3, 4) if station.queue and station.queue.upright else (4, 2)
        self._preview_columns = self._window[0] * tiles.columns + 4
        self._left = max(FACT_COLUMNS, self._preview_columns if station.hold else 0)
        self._panel_top = max(0, well.above * tiles.rows - 1)
        self._hold_rows = self._preview_rows(station.hold) + 1 if station.hold else 0
        left_rows = self._hold_rows + len(station.facts) + 1 + CALLOUT_ROWS
        panel_rows = max(left_rows, self._preview_rows(station.queue) if station.queue else 0)
        # A narrow well keeps the panels as far apart as a dialog needs.
        gap = max(2, (DIALOG_COLUMNS - self._well_columns) // 2 - self._wall)
        self.well_x = self._left + gap + self._wall
        self._right_x = self.well_x + self._well_columns + self._wall + gap
        self.well_middle = self.well_x + self._well_columns // 2
        self.columns = self._right_x + (self._preview_columns if station.queue else 0)
        self.rows = max(self._well_rows + 1, self._panel_top + panel_rows)
        self._visible = well.height + well.above
        self._corner = self._floor = 0
        self._well: Well | None = None
        self._rows: list[Sprite] = []
        self._drawn: dict[Hashable, tuple[Any, Sprite]] = {}

    def place(self, x: int, y: int) -> None:
        self._corner = y * ROW + x
        self._floor = self._corner + self.well_x + (self._well_rows - self._tiles.rows) * ROW

    def sprites(self, station: Station) -> list[Sprite]:
        """A part that has not changed gives the same sprite as last time."""
        well, top = station.well, self._corner + self._panel_top * ROW
        sprites = [self._cached("frame", (well.danger, station.caption, well[:3]), self._frame)]
        if well != self._well:
            self._well = well
            self._rows = [self._cached(row[0], row, self._row) for row in self._row_states(well)]
        sprites += self._rows
        if station.hold:
            hold_at = top + self._left - self._preview_columns
            sprites.append(self._cached("hold", (hold_at, station.hold), self._preview))
        if station.queue:
            sprites.append(
                self._cached("next", (top + self._right_x, station.queue), self._preview)
            )
        at = top + self._hold_rows * ROW
        for fact in station.facts:
            sprites.append(self._cached(("fact", at), (at, fact), self._fact))
            at += ROW
        sprites.append(self._cached("calls", (at + ROW, station.callouts), self._callouts))
        return sprites

    def mover(self, mover: Mover, sprite: Sprite) -> None:
        """Add a falling piece's glyphs. This is on the path from a key to the screen."""
        tiles, floor, visible = self._tiles, self._floor, self._visible
        across, up = tiles.columns, tiles.rows * ROW
        for cells, kinds in (mover.ghost, tiles.ghost), (mover.piece, tiles.solid):
            for x, y, letter in cells:
                if y < visible:
                    for offset, glyph in kinds[letter]:
                        sprite[floor + x * across - y * up + offset] = glyph

    def banner(self, station: Station) -> Sprite:
        if not station.banner:
            return {}
        columns = max(self._well_columns, width(shown(station.banner.text, self._look)) + 2)
        at = self._corner + self.well_middle - columns // 2 + (self._well_rows // 2 - 1) * ROW
        edge = banner_line(station.banner._replace(text=""), self._look, columns)
        middle = banner_line(station.banner, self._look, columns)
        return draw(at, edge) | draw(at + ROW, middle) | draw(at + 2 * ROW, edge)

    def _cached(self, name: Hashable, state: T, make: Callable[[T], Sprite]) -> Sprite:
        drawn = self._drawn.get(name)
        if drawn is None or drawn[0] != state:
            drawn = self._drawn[name] = state, make(state)
        return drawn[1]

    def _row_states(self, well: Well) -> list[tuple[int, str, bool, bool]]:
        rows = [*well.rows, *["." * well.width] * self._visible][: self._visible]
        for x, y in well.flash:
            if y < self._visible:
                rows[y] = rows[y][:x] + "*" + rows[y][x + 1 :]
        return [(y, row, y < well.height, well.faded) for y, row in enumerate(rows)]

    def _row(self, state: tuple[int, str, bool, bool]) -> Sprite:
        y, row, inside, faded = state
        tiles, sprite = self._tiles, Sprite()
        kinds = {".": tiles.empty if inside else tiles.outside, "*": tiles.flash}
        kinds |= tiles.faded if faded else tiles.solid
        for x, letter in enumerate(row):
            stamp(sprite, self._floor + x * tiles.columns - y * tiles.rows * ROW, kinds[letter])
        return sprite

    def _frame(self, state: tuple[bool, str, tuple[Any, ...]]) -> Sprite:
        danger, caption, (_, height, _) = state
        look, theme, inner = self._look, self._theme, self._well_columns
        colour = DANGER if danger else theme.wall
        left = self._corner + self.well_x - self._wall + self._well_rows * ROW
        caption = shown(caption, look)
        if self._lined:
            ink = style(look.depth, DANGER if danger else theme.wall, theme.well)
            # Each is drawn so that it fills two columns, however wide its characters are.
            walls = Glyph("  \r┃", ink, 2), Glyph(" ┃\r", ink, 2)
            floor = [" ━\r┗", *[" ━\r━"] * (inner // 2), "━\r\x1b[C┛"]
            sprite = Sprite()
            for x, text in enumerate(floor):
                put(sprite, left + 2 * x, Glyph(text, ink, 2))
        elif look.depth is Depth.NONE or theme.frame == "lines":
            walls = (Glyph("!" if danger else "|", PLAIN),) * 2
            label = clip(f" {caption} ", inner)
            dashes = inner - width(label)
            text = f"+{'-' * (dashes // 2)}{label}{'-' * (dashes - dashes // 2)}+"
            sprite = dict(draw(left, ((text, PLAIN),)))
        else:
            patch = filled(look.depth, colour if theme.frame == "solid" else theme.well, 0xEEEEEE)
            walls = (Glyph(" ", patch),) * 2
            sprite = dict(draw(left, ((pad(caption, inner + 2, "^"), patch),)))
        for y in range(1, height * self._tiles.rows + 1):
            put(sprite, left - y * ROW, walls[0])
            put(sprite, left - y * ROW + self._wall + inner, walls[1])
        return sprite

    def _preview_rows(self, preview: Preview) -> int:
        return 2 + preview.slots * (self._window[1] * self._tiles.rows + 1)

    def _preview(self, state: tuple[int, Preview]) -> Sprite:
        at, preview = state
        tiles, columns, (_, tall) = self._tiles, self._preview_columns, self._window
        title = pad(shown(preview.title, self._look), columns, "^")
        sprite = dict(draw(at, ((title, toned(self._look.depth, Tone.DIM)),)))
        paper = Glyph(" ", tiles.paper)
        for y in range(1, self._preview_rows(preview)):
            sprite |= dict.fromkeys(range(at + y * ROW, at + y * ROW + columns), paper)
        for slot, cells in enumerate(preview.pieces):
            wide, high = max(x for x, _, _ in cells) + 1, max(y for _, y, _ in cells) + 1
            left = at + (columns - wide * tiles.columns) // 2
            top = 2 + slot * (tall * tiles.rows + 1) + max(0, tall - high) * tiles.rows // 2
            for x, y, letter in cells:
                if high - y <= tall:
                    place = left + x * tiles.columns + (top + (high - 1 - y) * tiles.rows) * ROW
                    stamp(sprite, place, (tiles.faded if preview.faded else tiles.solid)[letter])
        return sprite

    def _fact(self, state: tuple[int, Fact]) -> Sprite:
        at, fact = state
        look = self._look
        value = clip(shown(fact.value, look), self._left)
        label = pad(shown(fact.label, look), self._left - width(value))
        return draw(
            at, ((label, toned(look.depth, Tone.DIM)), (value, toned(look.depth, fact.tone)))
        )

    def _callouts(self, state: tuple[int, tuple[Text, ...]]) -> Sprite:
        at, callouts = state
        lines: list[Line] = []
        for call in callouts:
            ink = toned(self._look.depth, call.tone)._replace(effect=BOLD)
            for text in wrap(shown(call.text, self._look), self._left):
                lines.append(((pad(text, self._left, ">"), ink),))
        sprite = Sprite()
        for y, line in enumerate(lines[:CALLOUT_ROWS]):
            sprite |= draw(at + y * ROW, line)
        return sprite
