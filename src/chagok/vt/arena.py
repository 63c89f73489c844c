"""A game on the screen: its stations side by side, the keys, and any dialog."""

from chagok.ui.scene import Hint, Page, Progress, Stage, Text, Tone
from chagok.vt.colour import PLAIN, Look, filled, toned
from chagok.vt.pages import TooSmall, page_lines, progress_bar, text_lines
from chagok.vt.station import StationLayout
from chagok.vt.surface import ROW, Sprite
from chagok.vt.text import Line, clip, draw, hint_line, line_width, pad, shown, width
from chagok.vt.tiles import largest_scale

LEGEND_GAP, STATION_GAP = 3, 2
ADVICE_COLUMNS = 72
# For square cells and for round ones, whose wells are shorter and so can grow sooner.
SCALES = ((3, 3), (2, 3), (2, 2), (1, 2), (1, 1))


def shape_of(stage: Stage) -> object:
    """What a layout depends on. While this stays the same, the layout can be kept."""
    return (
        stage.hints,
        stage.advice,
        [
            (s.theme.name, s.palette, s.well[:3], len(s.facts), s.queue and s.queue[2:], not s.hold)
            for s in stage.stations
        ],
        [(s.well.round, s.well.mark, s.meter is None) for s in stage.stations],
    )


class ArenaLayout:
    """The largest cells that fit, with every key listed at the side if there is room."""

    def __init__(self, stage: Stage, look: Look, columns: int, rows: int) -> None:
        self._look, self._columns, self._rows = look, columns, rows
        advice: list[Line] = []
        if stage.advice:
            advice = [(), *text_lines(Text(stage.advice), look, min(columns, ADVICE_COLUMNS))]
        below = len(advice) + 1
        self.stations = self._largest_that_fit(stage, below)
        shares = self._shares(even=not stage.hints)
        wide, tall = self._across(shares), max(s.rows for s in self.stations) + below

        legend = _legend(stage.hints, look)
        in_all = wide + LEGEND_GAP + max(map(line_width, legend), default=0) + 1
        if legend and in_all <= columns and len(legend) + below < rows:
            tall = max(tall, len(legend) + below + 1)
        else:
            legend, in_all = [], wide

        # A well by itself goes in the middle of the screen if the rest still fits.
        middle = self.stations[0].well_middle if len(self.stations) == 1 else wide // 2
        x, y = max(0, min(columns // 2 - middle, columns - in_all)), (rows - tall) // 2
        self._middle, self._foot = (x + middle, y + tall // 2), y + tall - 1
        self._spans = self._place(shares, x, y)
        self._has_legend, self._fixed = bool(legend), Sprite()
        for row, line in enumerate(legend, y + min(2, tall - below - len(legend))):
            self._fixed |= draw(row * ROW + x + wide + LEGEND_GAP, line)
        for row, line in enumerate(advice, self._foot - len(advice)):
            self._fixed |= self._centred(line, row)

    def _largest_that_fit(self, stage: Stage, rows_below: int) -> list[StationLayout]:
        """Of three wells or more, all but the first may be miniatures."""
        count = len(stage.stations)
        plans = [(scales, count, narrow) for scales in SCALES for narrow in (False, True)[:count]]
        if count > 2:
            plans += [(scales, 1, narrow) for scales in SCALES for narrow in (False, True)]
        for (square_scale, round_scale), full, narrow in plans:
            scales = [
                round_scale if s.well.round else min(square_scale, largest_scale(s.theme))
                for s in stage.stations[:full]
            ]
            pairs = zip(stage.stations, scales + [0] * (count - full), strict=True)
            layouts = [StationLayout(s, self._look, scale, narrow) for s, scale in pairs]
            self._gap = STATION_GAP if full == count else 0
            wide = self._across([layout.columns for layout in layouts])
            tall = max(layout.rows for layout in layouts) + rows_below
            if wide <= self._columns and tall <= self._rows:
                return layouts
        raise TooSmall(wide, tall)

    def _across(self, widths: list[int]) -> int:
        return sum(widths) + self._gap * (len(widths) - 1)

    def _shares(self, even: bool) -> list[int]:
        """Each station's columns: the same for all, if that is wanted and there is room."""
        needed = [station.columns for station in self.stations]
        equal = [max(needed)] * len(needed)
        return equal if even and self._across(equal) <= self._columns else needed

    def _place(self, shares: list[int], x: int, y: int) -> list[tuple[int, int]]:
        """Stand the stations on one floor, and give each one's first column and width."""
        floor, spans = y + max(station.rows for station in self.stations), []
        for station, share in zip(self.stations, shares, strict=True):
            station.place(x + (share - station.columns) // 2, floor - station.rows)
            spans.append((x, share))
            x += share + self._gap
        return spans

    def sprites(self, stage: Stage) -> list[Sprite]:
        sprites = [self._fixed]
        for layout, station in zip(self.stations, stage.stations, strict=True):
            sprites += layout.sprites(station)
        return sprites + self._footer(stage)

    def overlays(self, stage: Stage) -> list[Sprite]:
        pairs = zip(self.stations, stage.stations, strict=True)
        overlays = [layout.overlay(s) for layout, s in pairs if s.banner or s.show_keys]
        return [*overlays, self._dialog(stage.dialog)] if stage.dialog else overlays

    def _footer(self, stage: Stage) -> list[Sprite]:
        look, columns, foot = self._look, self._columns, self._foot
        if notice := stage.notice:
            line: Line = (
                (clip(shown(notice.text, look), columns), toned(look.depth, notice.tone)),
            )
        elif stage.dialog:
            line = hint_line(stage.dialog.hints, look, columns)
        elif stage.progress:
            line = self._progress(stage.progress, () if self._has_legend else stage.hints)
        elif stage.comment and self._has_legend:
            line = ((clip(shown(stage.comment, look), columns), toned(look.depth, Tone.PLAIN)),)
        elif stage.hints:
            line = () if self._has_legend else hint_line(stage.hints, look, columns)
        else:
            return [
                draw(foot * ROW + x + (span - line_width(keys)) // 2, keys)
                for (x, span), station in zip(self._spans, stage.stations, strict=True)
                if (keys := hint_line(station.keys, look, span, gap=2))
            ]
        return [self._centred(line, foot)]

    def _centred(self, line: Line, row: int) -> Sprite:
        return draw(row * ROW + (self._columns - line_width(line)) // 2, line)

    def _progress(self, progress: Progress, hints: tuple[Hint, ...]) -> Line:
        """A replay's clock, then the keys if they are nowhere else, or a bar if they are."""
        look = self._look
        label = (shown(progress.label, look) + "  ", toned(look.depth, Tone.ACCENT))
        room = min(self._columns, 80) - width(label[0])
        if hints:
            return (label, *hint_line(hints, look, room, gap=2))
        return label, *progress_bar(progress, look, max(0, room - 4))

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
