"""A game on the screen: its stations side by side, and the keys beneath."""

from chagok.gfx.images import Box, Panel, Picture, Stamp, Target
from chagok.gfx.slabs import progress_bar
from chagok.gfx.station import TALL, StationLayout, width_in_units
from chagok.gfx.style import CARD
from chagok.gfx.text import HINT_LINE, Pen
from chagok.ui.scene import Hint, Progress, Stage, Station, Text, Tone

# In a page's units.
MARGIN, HINT_SIZE, ADVICE_SIZE, BAR_HEIGHT = 10, 15, 18, 26
BETWEEN = 0.9  # in a station's units


def shape_of(stage: Stage) -> object:
    """What a layout depends on."""
    wells = [
        (s.theme.name, s.palette, s.well[:3], s.well.round, s.meter is None) for s in stage.stations
    ]
    return wells, stage.advice, stage.hints, stage.progress is None


class ArenaLayout:
    def __init__(self, pen: Pen, stage: Stage, width: int, height: int, unit: float) -> None:
        self._pen, self._width, self._unit = pen, width, unit
        room = width - 2 * MARGIN * unit
        self._advice = pen.wrap(stage.advice, ADVICE_SIZE * unit, Tone.PLAIN, room * 0.8)
        self._advice *= bool(stage.advice)
        shared = any(station.keys for station in stage.stations)  # two players have their own keys
        trial = pen.hints(stage.hints, HINT_SIZE * unit, room, 2)
        self._hint_lines = 2 if shared else len({target.box.y for target in trial.targets})
        self._hints_at = height - unit * (MARGIN / 2 + self._hint_lines * HINT_SIZE * HINT_LINE)
        self._bar_at = self._hints_at - BAR_HEIGHT * unit * bool(stage.progress)
        self._advice_at = self._bar_at - len(self._advice) * ADVICE_SIZE * 1.4 * unit
        top = round(MARGIN * unit)
        area = Box(top, top, round(room), round(self._advice_at) - 2 * top)
        self._areas: list[Box] = []
        self.stations: list[StationLayout] = []
        self._place(stage.stations, area, max(1, int(unit + 0.5)))
        self._footer: tuple[object, Picture] = None, Picture([], [])

    def _place(self, stations: tuple[Station, ...], area: Box, scale: int) -> None:
        """Of three wells or more, all but the first are smaller; from five, in two rows."""
        count = len(stations)
        per_column = 1 + (count > 4)
        share = 1.0 if count <= 2 else 0.8 if per_column == 1 else 0.48
        columns = [
            [0],
            *([*range(n, min(count, n + per_column))] for n in range(1, count, per_column)),
        ]
        shares = [1.0, *[share] * (len(columns) - 1)]
        widths = [
            part * max(width_in_units(stations[n], part < 1) for n in column) + BETWEEN
            for column, part in zip(columns, shares, strict=True)
        ]
        unit = min(area.height / TALL, area.width / sum(widths))
        x = area.x + (area.width - unit * sum(widths)) / 2
        foot = area.y + (area.height + TALL * unit) / 2
        for column, part, wide in zip(columns, shares, widths, strict=True):
            tall = TALL * unit * part
            for row, seat in enumerate(column):
                y = foot - tall - (len(column) - 1 - row) * (tall + unit / 2)
                box = Box(round(x), round(y), round(wide * unit), round(tall))
                self._areas.append(box)
                layout = StationLayout(self._pen, stations[seat], box, unit * part, part < 1, scale)
                self.stations.append(layout)
            x += wide * unit

    def footer(self, stage: Stage, pad: bool) -> Picture:
        hints = stage.dialog.hints if stage.dialog else stage.hints
        own = [station.keys for station in stage.stations]
        state = hints, own, stage.progress, pad
        if state != self._footer[0]:
            self._footer = state, self._draw_footer(stage, hints, pad)
        return self._footer[1]

    def _draw_footer(self, stage: Stage, hints: tuple[Hint, ...], pad: bool) -> Picture:
        pen, unit, middle = self._pen, self._unit, self._width // 2
        picture, size, y = Picture([], []), HINT_SIZE * unit, round(self._hints_at)
        for number, line in enumerate(self._advice):
            at = self._advice_at + (number + 0.4) * ADVICE_SIZE * 1.4 * unit
            picture.stamps.append(pen.centred(line, middle, at))
        if stage.progress:
            picture.add(self._timeline(stage.progress), middle, round(self._bar_at))
        if hints:
            room = self._width - 2 * MARGIN * unit
            picture.add(pen.hints(hints, size, room, self._hint_lines, pad), middle, y)
            return picture
        for area, station in zip(self._areas, stage.stations, strict=True):
            keys = pen.hints(station.keys, size * 0.9, area.width - 2 * size, 2)
            picture.add(Picture(keys.stamps, []), area.x + area.width // 2, y)
        return picture

    def _timeline(self, progress: Progress) -> Picture:
        """A click goes to the nearest tenth, as the number keys do."""
        unit, picture = self._unit, Picture([], [])
        wide, tall = round(min(760 * unit, self._width * 0.6)), round(BAR_HEIGHT * unit)
        picture.add(progress_bar(progress, wide, 8 * unit).picture, 0, round(5 * unit))
        label = self._pen.words(progress.label, 16 * unit, Tone.ACCENT)
        picture.stamps.append(self._pen.put(label, wide / 2 + 14 * unit, 9 * unit))
        for tenth, key in enumerate([*"0123456789", "end"]):
            box = Box(round(wide * (tenth - 5.5) / 10), -tall // 5, wide // 10 + 1, tall)
            picture.targets.append(Target(box, key))
        return picture


def toast(pen: Pen, text: Text, width: int, foot: float, unit: float) -> list[Stamp]:
    """A notice, on a card that ends at this height."""
    lines = pen.wrap(text.text, 18 * unit, text.tone, width - 80 * unit)[:3]
    step = 26 * unit
    wide, tall = max(map(pen.width, lines)) + 36 * unit, len(lines) * step + 12 * unit
    card = Panel(round(wide), round(tall), round(14 * unit), CARD, 245)
    top = foot - tall
    return [
        Stamp(round((width - wide) / 2), round(top), card),
        *(
            pen.centred(line, width / 2, top + 6 * unit + (n + 0.5) * step)
            for n, line in enumerate(lines)
        ),
    ]
