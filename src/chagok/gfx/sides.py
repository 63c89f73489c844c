"""What stands beside a well: previews, figures and callouts."""

from chagok.gfx.cells import CellArt
from chagok.gfx.images import Panel, Stamp
from chagok.gfx.style import well_colour
from chagok.gfx.text import Font
from chagok.ui.scene.game import PlayerArea, Preview
from chagok.ui.scene.page import Fact, Text, Tone

SIDE, NARROW_SIDE, TITLE_HEIGHT = 4.8, 3.0, 1.05  # in a player's units
MAX_CALLOUT_LINES = 5


def _cell_units(preview: Preview, side: float) -> float:
    return min(side / (preview.window.width + 0.7), 1.5)


def preview_units(preview: Preview, side: float) -> float:
    """The greatest height that a preview can have, in units."""
    return (
        TITLE_HEIGHT
        + 0.15
        + preview.slots * (preview.window.height + 0.65) * _cell_units(preview, side)
    )


class Sides:
    def __init__(
        self, font: Font, player: PlayerArea, unit: float, cell: int, side: float, page_unit: float
    ) -> None:
        self._font, self._player, self._unit, self._cell = font, player, unit, cell
        self._side, self._wide = side, side * unit
        # Beside a small well, labels stay large enough to read.
        self._label = min(0.66 * unit, max(0.52 * unit, 15 * page_unit))
        self._art: dict[int, CellArt] = {}

    def _size(self, preview: Preview) -> int:
        return max(2, int(min(self._cell, _cell_units(preview, self._side) * self._unit)))

    def _slot(self, preview: Preview) -> float:
        return (preview.window.height + 0.65) * self._size(preview)

    def preview_height(self, preview: Preview) -> float:
        return (TITLE_HEIGHT + 0.15) * self._unit + preview.slots * self._slot(preview)

    def preview(self, preview: Preview, x: float, y: float) -> list[Stamp]:
        font, unit, player, size = self._font, self._unit, self._player, self._size(preview)
        if size not in self._art:
            self._art[size] = CellArt(font, player.theme, player.palette, player.well.round, size)
        background, tall = well_colour(player.theme), self.preview_height(preview)
        card = Panel(round(self._wide), round(tall), round(0.35 * unit), background)
        title = font.words(preview.title, 1.05 * self._label, Tone.DIM, self._wide)
        if background > 0x808080:  # a pale one needs dark text
            title = title._replace(colour=0x303030)
        stamps = [
            Stamp(round(x), round(y), card),
            font.centred(title, x + self._wide / 2, y + 0.6 * unit),
        ]
        for number, cells in enumerate(preview.pieces):
            wide, high = max(x for x, _, _ in cells) + 1, max(y for _, y, _ in cells) + 1
            left = round(x + (self._wide - wide * size) / 2)
            top = round(
                y + TITLE_HEIGHT * unit + (number + 0.5) * self._slot(preview) - high * size / 2
            )
            for column, row, letter in cells:
                corner = left + column * size, top + (high - 1 - row) * size
                stamps += self._art[size].solid(*corner, letter, preview.faded)
        return stamps

    def fact(self, fact: Fact, right: float, y: float, tall: float) -> list[Stamp]:
        font = self._font
        label = font.words(fact.label, self._label, Tone.DIM, self._wide)
        value = font.words(fact.value, tall * 0.48, fact.tone, self._wide)
        return [
            font.put(label, right, y + 0.2 * tall, ">"),
            font.put(value, right, y + 0.62 * tall, ">"),
        ]

    def callouts(self, callouts: tuple[Text, ...], right: float, y: float) -> list[Stamp]:
        font, unit = self._font, self._unit
        size = min(0.7 * unit, self._wide / 5)
        lines = [w for call in callouts for w in font.wrap(call.text, size, call.tone, self._wide)]
        return [
            font.put(line, right, y + 0.88 * unit * number, ">")
            for number, line in enumerate(lines[:MAX_CALLOUT_LINES], 1)
        ]
