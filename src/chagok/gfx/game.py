"""A game on the screen: its players, and the keys or the touch controls round them."""

from typing import NamedTuple

from chagok.gfx.images import Box, Panel, Picture, Stamp, Target
from chagok.gfx.player import SMALLEST_PLATE, PlayerLayout
from chagok.gfx.seating import seat
from chagok.gfx.sections import progress_bar
from chagok.gfx.style import CARD, RIM
from chagok.gfx.text import HINT_LINE, Font
from chagok.gfx.touch_controls import TouchControls
from chagok.gfx.viewport import Viewport
from chagok.ui.scene.game import PlayerArea, StillParts
from chagok.ui.scene.page import Hint, Progress, Text, Tone

# In a page's units.
MARGIN = 10
HINT_SIZE = 15
ADVICE_SIZE = 18
BAR_HEIGHT = 26  # of a replay's timeline
BAR_LABEL = 170  # the width of the time beside it


class PlayerKey(NamedTuple):
    """All that one player's layout depends on."""

    theme: str
    palette: int
    round_cells: bool
    width: int
    height: int
    rows_above: int
    has_meter: bool
    has_own_keys: bool


class LayoutKey(NamedTuple):
    """All that a game's layout depends on. While this stays equal, the same layout will do."""

    players: list[PlayerKey]
    advice: str
    hints: tuple[Hint, ...]
    has_progress: bool


def layout_key(still: StillParts) -> LayoutKey:
    players = [_player_key(player) for player in still.players]
    return LayoutKey(players, still.advice, still.hints, still.progress is not None)


def _player_key(player: PlayerArea) -> PlayerKey:
    well = player.well
    return PlayerKey(
        player.theme.name,
        player.palette,
        well.round,
        well.width,
        well.height,
        well.above,
        has_meter=player.meter is not None,
        has_own_keys=bool(player.keys),
    )


class GameLayout:
    """From the top down: the players, any advice, a replay's timeline, and the keys."""

    def __init__(self, font: Font, still: StillParts, view: Viewport) -> None:
        self._font, self._view = font, view
        unit = view.unit
        self.touch_controls = TouchControls(font, still.hints, view) if view.touch else None
        self._free = free = (
            self.touch_controls.free if self.touch_controls else self._above_the_keys(still)
        )
        self._advice = font.wrap(still.advice, ADVICE_SIZE * unit, Tone.PLAIN, free.width * 0.9)
        if not still.advice:
            self._advice = []
        self._bar_height = round(BAR_HEIGHT * unit * (2 if view.touch else 1))
        self._bar_at = free.y + free.height - (self._bar_height if still.progress else 0)
        self.bottom = round(self._bar_at - len(self._advice) * ADVICE_SIZE * 1.4 * unit)
        margin = 0 if view.touch else round(MARGIN * unit)
        area = free._replace(height=self.bottom - free.y - margin)
        corner = self.touch_controls.corner if self.touch_controls else 0
        places = seat(still.players, area, corner, SMALLEST_PLATE * unit)
        self.players = [
            PlayerLayout(font, player, place, view)
            for player, place in zip(still.players, places, strict=True)
        ]
        self._footer = Picture([], [])
        self._footer_for: object = None

    def _above_the_keys(self, still: StillParts) -> Box:
        """The part of the screen that the row of keys leaves free."""
        width, height, unit = self._view.width, self._view.height, self._view.unit
        edge = round(MARGIN * unit)
        shared = any(player.keys for player in still.players)  # two players have their own keys
        trial = self._font.hints(still.hints, HINT_SIZE * unit, width - 2 * edge, 2)
        lines = 2 if shared else len({target.box.y for target in trial.targets})
        bottom = height - unit * (MARGIN / 2 + lines * HINT_SIZE * HINT_LINE)
        return Box(edge, edge, width - 2 * edge, round(bottom) - edge)

    def footer(self, still: StillParts) -> Picture:
        hints = still.dialog.hints if still.dialog else still.hints
        own = [player.keys for player in still.players]
        state = hints, own, still.progress
        if state != self._footer_for:
            self._footer, self._footer_for = self._draw_footer(still, hints), state
        return self._footer

    def _draw_footer(self, still: StillParts, hints: tuple[Hint, ...]) -> Picture:
        font, unit, free = self._font, self._view.unit, self._free
        picture = Picture([], [])
        middle, y = free.x + free.width // 2, free.y + free.height
        for number, line in enumerate(self._advice):
            at = self.bottom + (number + 0.5) * ADVICE_SIZE * 1.4 * unit
            picture.stamps.append(font.centred(line, middle, at))
        if still.progress:
            picture.add(self._timeline(still.progress), middle, self._bar_at)
        if self.touch_controls:
            return picture
        size = HINT_SIZE * unit
        if hints:
            lines = int((self._view.height - y) / (size * HINT_LINE))
            picture.add(font.hints(hints, size, free.width, lines), middle, y)
            return picture
        for layout, player in zip(self.players, still.players, strict=True):
            keys = font.hints(player.keys, size * 0.9, layout.area.width - 2 * size, 2)
            picture.add(Picture(keys.stamps, []), layout.area.x + layout.area.width // 2, y)
        return picture

    def _timeline(self, progress: Progress) -> Picture:
        """A click on the bar does the nearest of its actions."""
        unit, tall, picture = self._view.unit, self._bar_height, Picture([], [])
        wide = round(min(760 * unit, self._free.width - (BAR_LABEL + 20) * unit))
        bar, left = progress_bar(progress, wide, 8 * unit), round(-(wide + BAR_LABEL * unit) / 2)
        picture.add(bar.picture, left + wide // 2, round(tall / 2 - 8 * unit))
        label = self._font.words(progress.label, 16 * unit, Tone.ACCENT)
        picture.stamps.append(self._font.put(label, left + wide + 14 * unit, tall / 2 - 4 * unit))
        steps = max(1, len(progress.actions) - 1)
        for step, action in enumerate(progress.actions):
            x = left + round(wide * (step - 0.5) / steps)
            picture.targets.append(
                Target(Box(x, round(-5 * unit), wide // steps + 1, tall), action)
            )
        return picture


def toast(font: Font, text: Text, width: int, bottom: float, unit: float) -> list[Stamp]:
    """A notice, on a card that ends at this height."""
    lines = font.wrap(text.text, 18 * unit, text.tone, width - 60 * unit)[:4]
    step = 26 * unit
    wide, tall = max(map(font.width, lines)) + 36 * unit, len(lines) * step + 12 * unit
    card = Panel(round(wide), round(tall), round(14 * unit), CARD, 245)
    top = bottom - tall
    return [
        Stamp(round((width - wide) / 2), round(top), card),
        Stamp(round((width - wide) / 2), round(top), card._replace(colour=RIM, edge=1 + int(unit))),
        *(
            font.centred(line, width / 2, top + 6 * unit + (n + 0.5) * step)
            for n, line in enumerate(lines)
        ),
    ]
