"""A game on the screen: its stations side by side, the keys, and any dialog."""

from chagok.ui.scene import Hint, Page, Stage, Text, Tone
from chagok.vt.colour import PLAIN, Look, filled, toned
from chagok.vt.pages import TooSmall, page_lines
from chagok.vt.station import StationLayout
from chagok.vt.surface import ROW, Sprite
from chagok.vt.text import Line, clip, draw, hint_line, line_width, pad, shown, width
from chagok.vt.tiles import largest_scale

LEGEND_GAP = 3


def shape_of(stage: Stage) -> object:
    """What a layout depends on. While this stays the same, the layout can be kept."""
    return stage.hints, [
        (s.theme.name, s.palette, s.well[:3], len(s.facts), s.queue and s.queue.slots, not s.hold)
        for s in stage.stations
    ]


class ArenaLayout:
    """The largest cells that fit, with every key listed at the side if there is room."""

    def __init__(self, stage: Stage, look: Look, columns: int, rows: int) -> None:
        self._look, self._columns, self._rows = look, columns, rows
        for scale in range(min(largest_scale(s.theme) for s in stage.stations), 0, -1):
            self.stations = [StationLayout(station, look, scale) for station in stage.stations]
            wide = sum(station.columns for station in self.stations)
            tall = max(station.rows for station in self.stations) + 1
            if wide <= columns and tall <= rows:
                break
        else:
            raise TooSmall(wide, tall)

        legend = _legend(stage.hints, look)
        beside = wide + LEGEND_GAP + max(map(line_width, legend), default=0) + 1
        tall_enough = max(tall, len(legend) + 2)
        if beside <= columns and tall_enough <= rows:
            tall = tall_enough
        else:
            legend, beside = [], wide
        # The well goes in the middle of the screen if the rest still fits.
        x = max(0, min(columns // 2 - self.stations[0].well_middle, columns - beside))
        y = (rows - tall) // 2
        self._middle = x + self.stations[0].well_middle, y + tall // 2
        self._foot = y + tall - 1
        for station in self.stations:
            station.place(x, y)
            x += station.columns
        self._legend = Sprite()
        for row, line in enumerate(legend, y + min(2, tall - 1 - len(legend))):
            self._legend |= draw(row * ROW + x + LEGEND_GAP, line)

    def sprites(self, stage: Stage) -> list[Sprite]:
        sprites = [self._legend]
        for layout, station in zip(self.stations, stage.stations, strict=True):
            sprites += layout.sprites(station)
        hints = stage.dialog.hints if stage.dialog else () if self._legend else stage.hints
        line = self._notice(stage.notice) if stage.notice else ()
        line = line or hint_line(hints, self._look, self._columns)
        return [*sprites, draw(self._foot * ROW + (self._columns - line_width(line)) // 2, line)]

    def overlays(self, stage: Stage) -> list[Sprite]:
        pairs = zip(self.stations, stage.stations, strict=True)
        banners = [layout.banner(station) for layout, station in pairs if station.banner]
        return [*banners, self._dialog(stage.dialog)] if stage.dialog else banners

    def _notice(self, notice: Text) -> Line:
        text = clip(shown(notice.text, self._look), self._columns)
        return ((text, toned(self._look.depth, notice.tone)),)

    def _dialog(self, page: Page) -> Sprite:
        lines = [(), *page_lines(page, self._look, 20, self._rows - 4), ()]
        inner = max(map(line_width, lines))
        edge = filled(self._look.depth, 0x585858)
        boxed: list[Line] = []
        for line in lines:
            spare = inner - line_width(line)
            before, after = " " * (spare // 2), " " * (spare - spare // 2)
            boxed.append(((" ", edge), (before, PLAIN), *line, (after, PLAIN), (" ", edge)))
        x = max(0, min(self._middle[0] - inner // 2 - 1, self._columns - inner - 2))
        y = max(0, min(self._middle[1] - len(boxed) // 2, self._rows - len(boxed)))
        sprite = Sprite()
        for row, line in enumerate(boxed[: self._rows], y):
            sprite |= draw(row * ROW + x, line)
        return sprite


def _legend(hints: tuple[Hint, ...], look: Look) -> list[Line]:
    keys = [shown(hint.keys, look) for hint in hints]
    columns = max(map(width, keys), default=0) + 1
    return [
        (
            (pad(caps, columns), toned(look.depth, Tone.PLAIN)),
            (shown(hint.action, look), toned(look.depth, Tone.DIM)),
        )
        for caps, hint in zip(keys, hints, strict=True)
    ]
