"""A game on the screen: its stations, and the keys or the touch controls round them."""

from chagok.gfx.images import Box, Panel, Picture, Stamp, Target
from chagok.gfx.player import SMALLEST_PLATE, PlayerLayout
from chagok.gfx.seating import seat
from chagok.gfx.sections import progress_bar
from chagok.gfx.style import CARD, RIM
from chagok.gfx.text import HINT_LINE, Font
from chagok.gfx.touch_controls import TouchControls
from chagok.gfx.viewport import Viewport
from chagok.ui.scene.game import StillParts
from chagok.ui.scene.page import Hint, Progress, Text, Tone

# In a page's units.
MARGIN, HINT_SIZE, ADVICE_SIZE, BAR_HEIGHT, BAR_LABEL = 10, 15, 18, 26, 170


def shape_of(still: StillParts) -> object:
    """What a layout depends on."""
    wells = [
        (s.theme.name, s.palette, s.well[:3], s.well.round, s.meter is None, bool(s.keys))
        for s in still.players
    ]
    return wells, still.advice, still.hints, still.progress is None


class GameLayout:
    def __init__(self, font: Font, still: StillParts, view: Viewport) -> None:
        self._font, self._view, unit = font, view, view.unit
        self.touch_controls = TouchControls(font, still.hints, view) if view.touch else None
        self._free = free = (
            self.touch_controls.free if self.touch_controls else self._above_the_keys(still)
        )
        self._advice = font.wrap(still.advice, ADVICE_SIZE * unit, Tone.PLAIN, free.width * 0.9)
        self._advice *= bool(still.advice)
        self._bar_height = round(BAR_HEIGHT * unit * (1 + view.touch))
        self._bar_at = free.y + free.height - self._bar_height * bool(still.progress)
        self.foot = round(self._bar_at - len(self._advice) * ADVICE_SIZE * 1.4 * unit)
        area = free._replace(height=self.foot - free.y - round(MARGIN * unit) * (not view.touch))
        corner = self.touch_controls.corner if self.touch_controls else 0
        places = seat(still.players, area, corner, SMALLEST_PLATE * unit)
        self.players = [
            PlayerLayout(font, player, place, view)
            for player, place in zip(still.players, places, strict=True)
        ]
        self._footer: tuple[object, Picture] = None, Picture([], [])

    def _above_the_keys(self, still: StillParts) -> Box:
        (width, height, unit, _), edge = self._view, round(MARGIN * self._view.unit)
        shared = any(player.keys for player in still.players)  # two players have their own keys
        trial = self._font.hints(still.hints, HINT_SIZE * unit, width - 2 * edge, 2)
        lines = 2 if shared else len({target.box.y for target in trial.targets})
        foot = height - unit * (MARGIN / 2 + lines * HINT_SIZE * HINT_LINE)
        return Box(edge, edge, width - 2 * edge, round(foot) - edge)

    def footer(self, still: StillParts, pad: bool) -> Picture:
        hints = still.dialog.hints if still.dialog else still.hints
        own = [player.keys for player in still.players]
        state = hints, own, still.progress, pad
        if state != self._footer[0]:
            self._footer = state, self._draw_footer(still, hints, pad)
        return self._footer[1]

    def _draw_footer(self, still: StillParts, hints: tuple[Hint, ...], pad: bool) -> Picture:
        font, unit, free = self._font, self._view.unit, self._free
        picture, middle, y = Picture([], []), free.x + free.width // 2, free.y + free.height
        for number, line in enumerate(self._advice):
            at = self.foot + (number + 0.5) * ADVICE_SIZE * 1.4 * unit
            picture.stamps.append(font.centred(line, middle, at))
        if still.progress:
            picture.add(self._timeline(still.progress), middle, self._bar_at)
        if self.touch_controls:
            return picture
        size = HINT_SIZE * unit
        if hints:
            lines = int((self._view.height - y) / (size * HINT_LINE))
            picture.add(font.hints(hints, size, free.width, lines, pad), middle, y)
            return picture
        for layout, player in zip(self.players, still.players, strict=True):
            keys = font.hints(player.keys, size * 0.9, layout.area.width - 2 * size, 2)
            picture.add(Picture(keys.stamps, []), layout.area.x + layout.area.width // 2, y)
        return picture

    def _timeline(self, progress: Progress) -> Picture:
        """A click goes to the nearest tenth, as the number keys do."""
        unit, tall, picture = self._view.unit, self._bar_height, Picture([], [])
        wide = round(min(760 * unit, self._free.width - (BAR_LABEL + 20) * unit))
        bar, left = progress_bar(progress, wide, 8 * unit), round(-(wide + BAR_LABEL * unit) / 2)
        picture.add(bar.picture, left + wide // 2, round(tall / 2 - 8 * unit))
        label = self._font.words(progress.label, 16 * unit, Tone.ACCENT)
        picture.stamps.append(self._font.put(label, left + wide + 14 * unit, tall / 2 - 4 * unit))
        for tenth, key in enumerate([*"0123456789", "end"]):
            box = Box(
                left + round(wide * (tenth - 0.5) / 10), round(-5 * unit), wide // 10 + 1, tall
            )
            picture.targets.append(Target(box, key))
        return picture


def toast(font: Font, text: Text, width: int, foot: float, unit: float) -> list[Stamp]:
    """A notice, on a card that ends at this height."""
    lines = font.wrap(text.text, 18 * unit, text.tone, width - 60 * unit)[:4]
    step = 26 * unit
    wide, tall = max(map(font.width, lines)) + 36 * unit, len(lines) * step + 12 * unit
    card = Panel(round(wide), round(tall), round(14 * unit), CARD, 245)
    top = foot - tall
    return [
        Stamp(round((width - wide) / 2), round(top), card),
        Stamp(round((width - wide) / 2), round(top), card._replace(colour=RIM, edge=1 + int(unit))),
        *(
            font.centred(line, width / 2, top + 6 * unit + (n + 0.5) * step)
            for n, line in enumerate(lines)
        ),
    ]
