"""A game on the screen: its stations, and the keys or the touch controls round them."""

from chagok.gfx.deck import Deck
from chagok.gfx.images import Box, Panel, Picture, Stamp, Target
from chagok.gfx.seating import seat
from chagok.gfx.slabs import progress_bar
from chagok.gfx.station import SMALLEST_PLATE, StationLayout
from chagok.gfx.style import CARD, RIM
from chagok.gfx.text import HINT_LINE, Pen
from chagok.gfx.viewport import Viewport
from chagok.ui.scene import Hint, Progress, Stage, Text, Tone

# In a page's units.
MARGIN, HINT_SIZE, ADVICE_SIZE, BAR_HEIGHT, BAR_LABEL = 10, 15, 18, 26, 170


def shape_of(stage: Stage) -> object:
    """What a layout depends on."""
    wells = [
        (s.theme.name, s.palette, s.well[:3], s.well.round, s.meter is None, bool(s.keys))
        for s in stage.stations
    ]
    return wells, stage.advice, stage.hints, stage.progress is None


class ArenaLayout:
    def __init__(self, pen: Pen, stage: Stage, view: Viewport) -> None:
        self._pen, self._view, unit = pen, view, view.unit
        self.deck = Deck(pen, stage.hints, view) if view.touch else None
        self._free = free = self.deck.free if self.deck else self._above_the_keys(stage)
        self._advice = pen.wrap(stage.advice, ADVICE_SIZE * unit, Tone.PLAIN, free.width * 0.9)
        self._advice *= bool(stage.advice)
        self._bar_height = round(BAR_HEIGHT * unit * (1 + view.touch))
        self._bar_at = free.y + free.height - self._bar_height * bool(stage.progress)
        self.foot = round(self._bar_at - len(self._advice) * ADVICE_SIZE * 1.4 * unit)
        area = free._replace(height=self.foot - free.y - round(MARGIN * unit) * (not view.touch))
        corner = self.deck.corner if self.deck else 0
        places = seat(stage.stations, area, corner, SMALLEST_PLATE * unit)
        self.stations = [
            StationLayout(pen, station, place, view)
            for station, place in zip(stage.stations, places, strict=True)
        ]
        self._footer: tuple[object, Picture] = None, Picture([], [])

    def _above_the_keys(self, stage: Stage) -> Box:
        (width, height, unit, _), edge = self._view, round(MARGIN * self._view.unit)
        shared = any(station.keys for station in stage.stations)  # two players have their own keys
        trial = self._pen.hints(stage.hints, HINT_SIZE * unit, width - 2 * edge, 2)
        lines = 2 if shared else len({target.box.y for target in trial.targets})
        foot = height - unit * (MARGIN / 2 + lines * HINT_SIZE * HINT_LINE)
        return Box(edge, edge, width - 2 * edge, round(foot) - edge)

    def footer(self, stage: Stage, pad: bool) -> Picture:
        hints = stage.dialog.hints if stage.dialog else stage.hints
        own = [station.keys for station in stage.stations]
        state = hints, own, stage.progress, pad
        if state != self._footer[0]:
            self._footer = state, self._draw_footer(stage, hints, pad)
        return self._footer[1]

    def _draw_footer(self, stage: Stage, hints: tuple[Hint, ...], pad: bool) -> Picture:
        pen, unit, free = self._pen, self._view.unit, self._free
        picture, middle, y = Picture([], []), free.x + free.width // 2, free.y + free.height
        for number, line in enumerate(self._advice):
            at = self.foot + (number + 0.5) * ADVICE_SIZE * 1.4 * unit
            picture.stamps.append(pen.centred(line, middle, at))
        if stage.progress:
            picture.add(self._timeline(stage.progress), middle, self._bar_at)
        if self.deck:
            return picture
        size = HINT_SIZE * unit
        if hints:
            lines = int((self._view.height - y) / (size * HINT_LINE))
            picture.add(pen.hints(hints, size, free.width, lines, pad), middle, y)
            return picture
        for layout, station in zip(self.stations, stage.stations, strict=True):
            keys = pen.hints(station.keys, size * 0.9, layout.area.width - 2 * size, 2)
            picture.add(Picture(keys.stamps, []), layout.area.x + layout.area.width // 2, y)
        return picture

    def _timeline(self, progress: Progress) -> Picture:
        """A click goes to the nearest tenth, as the number keys do."""
        unit, tall, picture = self._view.unit, self._bar_height, Picture([], [])
        wide = round(min(760 * unit, self._free.width - (BAR_LABEL + 20) * unit))
        bar, left = progress_bar(progress, wide, 8 * unit), round(-(wide + BAR_LABEL * unit) / 2)
        picture.add(bar.picture, left + wide // 2, round(tall / 2 - 8 * unit))
        label = self._pen.words(progress.label, 16 * unit, Tone.ACCENT)
        picture.stamps.append(self._pen.put(label, left + wide + 14 * unit, tall / 2 - 4 * unit))
        for tenth, key in enumerate([*"0123456789", "end"]):
            box = Box(
                left + round(wide * (tenth - 0.5) / 10), round(-5 * unit), wide // 10 + 1, tall
            )
            picture.targets.append(Target(box, key))
        return picture


def toast(pen: Pen, text: Text, width: int, foot: float, unit: float) -> list[Stamp]:
    """A notice, on a card that ends at this height."""
    lines = pen.wrap(text.text, 18 * unit, text.tone, width - 60 * unit)[:4]
    step = 26 * unit
    wide, tall = max(map(pen.width, lines)) + 36 * unit, len(lines) * step + 12 * unit
    card = Panel(round(wide), round(tall), round(14 * unit), CARD, 245)
    top = foot - tall
    return [
        Stamp(round((width - wide) / 2), round(top), card),
        Stamp(round((width - wide) / 2), round(top), card._replace(colour=RIM, edge=1 + int(unit))),
        *(
            pen.centred(line, width / 2, top + 6 * unit + (n + 0.5) * step)
            for n, line in enumerate(lines)
        ),
    ]
