"""What stands beside a well: previews, figures, callouts and a bot's face."""

from chagok.gfx.cells import CellArt
from chagok.gfx.faces import face_drawing
from chagok.gfx.images import Box, Panel, Stamp, Words
from chagok.gfx.style import CARD, GOLD, rim_colour, well_colour
from chagok.gfx.text import Font
from chagok.ui.scene.game import PlayerArea, Preview
from chagok.ui.scene.page import Fact, Text, Tone
from chagok.ui.scene.pictures import Face
from chagok.ui.scene.themes import mix

SIDE, NARROW_SIDE, TITLE_HEIGHT = 4.8, 3.0, 1.05  # in a player's units
# In units of text. These are a player's units, unless the well is so small that text would be too.
LABEL, VALUE, LEAD, CALLOUT = 0.52, 0.84, 2.5, 0.62  # the sizes of letters
FACT_HEIGHT, CRAMPED_FACT, CALLOUT_LINE = 1.8, 1.45, 0.82
ROOM_FOR_ONE_LINE = 5.5  # the width in which a label can stand beside its figure


# The least height of a fact, on one line and on two, as multiples of the smallest letters.
LOWEST_LINE, LOWEST_FACT = 1.4, 2.4


def _cell_units(preview: Preview, side: float) -> float:
    return min(side / (preview.window.width + 0.7), 1.5)


def preview_units(preview: Preview, side: float) -> float:
    """The greatest height that a preview can have, in units."""
    return (
        TITLE_HEIGHT
        + 0.15
        + preview.slots * (preview.window.height + 0.65) * _cell_units(preview, side)
    )


class Previews:
    """The cards that show the held piece and the next ones."""

    def __init__(
        self, font: Font, player: PlayerArea, unit: float, cell: int, side: float, room: float
    ) -> None:
        """`room` is the height, in pixels, that a long queue must fit in."""
        self._room = room
        self._font, self._player, self._unit, self._cell = font, player, unit, cell
        self._side, self._wide = side, side * unit
        self._head = round(max(0.92 * unit, 1.4 * font.smallest))
        self._art: dict[int, CellArt] = {}

    def _size(self, preview: Preview) -> int:
        size = min(self._cell, _cell_units(preview, self._side) * self._unit)
        if preview.long:
            cells_tall = preview.slots * (preview.window.height + 0.65)
            size = min(size, (self._room - self._head - 0.28 * self._unit) / cells_tall)
        return max(2, int(size))

    def _slot(self, preview: Preview) -> float:
        return (preview.window.height + 0.65) * self._size(preview)

    def height(self, preview: Preview) -> float:
        return self._head + 0.28 * self._unit + preview.slots * self._slot(preview)

    def card(self, preview: Preview, x: float, y: float) -> list[Stamp]:
        font, unit, theme = self._font, self._unit, self._player.theme
        wide, tall, radius = round(self._wide), round(self.height(preview)), round(0.3 * unit)
        paper, rim = well_colour(theme), mix(rim_colour(theme), CARD, 45)
        head, edge = self._head, max(1, round(0.07 * unit))
        title = font.words(preview.title, max(0.54 * unit, 0.7 * min(head, 14)), Tone.STRONG, wide)
        left, top = round(x), round(y)
        return [
            Stamp(left, top, Panel(wide, head + radius, radius, rim)),
            Stamp(left, top + tall - 2 * radius, Panel(wide, 2 * radius, radius, rim)),
            Stamp(left, top + head, Panel(wide, tall - head - radius, 0, rim)),
            Stamp(left + edge, top + head, Panel(wide - 2 * edge, tall - head - radius, 0, paper)),
            font.centred(title, x + wide / 2, y + head / 2),
        ]

    def pieces(self, preview: Preview, x: float, y: float) -> list[Stamp]:
        player, size, stamps = self._player, self._size(preview), []
        if size not in self._art:
            theme, palette = player.theme, player.palette
            self._art[size] = CellArt(self._font, theme, palette, player.well.round, size)
        for number, cells in enumerate(preview.pieces):
            piece = self._art[size].piece(cells, preview.faded)
            middle = y + self._head + (number + 0.5) * self._slot(preview)
            left = round(x + (self._wide - piece.width) / 2)
            stamps.append(Stamp(left, round(middle - piece.height / 2), piece))
        thick = max(1, round(0.07 * self._unit))
        line = Panel(round(0.8 * self._wide), thick, 0, GOLD)
        for slot in preview.bag_starts:
            top = y + self._head + max(thick, slot * self._slot(preview) - thick / 2)
            stamps.append(Stamp(round(x + 0.1 * self._wide), round(top), line))
        return stamps


class Figures:
    """The column on the left of a well. All in it ends at its right edge."""

    def __init__(self, font: Font, column: Box, unit: float) -> None:
        """`unit` is the unit of text, in pixels."""
        self._font, self._unit, self._room = font, unit, column.width
        self._right, self._bottom = column.x + column.width, column.y + column.height
        self._lead_size = min(LEAD * unit, 0.62 * column.width, 0.2 * column.height)
        self.lead_height = (LABEL + 0.45) * unit + 1.15 * self._lead_size

    def lead(self, fact: Fact, y: float) -> list[Stamp]:
        font, unit = self._font, self._unit
        label = self._label(fact, 1.12 * LABEL * unit, self._room, Tone.ACCENT)
        value = font.whole(fact.value, self._lead_size, fact.tone, self._room)
        return [
            font.put(label, self._right, y + 0.35 * unit, ">"),
            font.put(value, self._right, y + 0.7 * unit + 0.55 * self._lead_size, ">"),
        ]

    def step(self, count: int, y: float, callout_lines: int) -> float:
        """The height for each of so many facts, if the first is at this height."""
        spare = self._bottom - y - callout_lines * CALLOUT_LINE * self._unit
        step = max(1.0, min(FACT_HEIGHT * self._unit, spare / max(1, count)))
        if self._on_one_line(step):
            return max(LOWEST_LINE * self._font.smallest, min(step, self._unit))
        return max(LOWEST_FACT * self._font.smallest, step)

    def has_room(self, y: float, step: float) -> bool:
        return y + 0.9 * step <= self._bottom

    def _on_one_line(self, step: float) -> bool:
        return step < CRAMPED_FACT * self._unit and self._room > ROOM_FOR_ONE_LINE * self._unit

    def fact(self, fact: Fact, y: float, step: float) -> list[Stamp]:
        font, right = self._font, self._right
        if self._on_one_line(step):
            value = font.whole(fact.value, 0.76 * step, fact.tone, self._room)
            end = right - max(font.width(value), 2.3 * step) - 0.3 * step
            label = self._label(fact, 0.56 * step, self._room - (right - end))
            middle = y + step / 2
            return [font.put(label, end, middle, ">"), font.put(value, right, middle, ">")]
        scale = min(self._unit, step / (FACT_HEIGHT - 0.15))
        label = self._label(fact, LABEL * scale, self._room)
        value = font.whole(fact.value, VALUE * scale, fact.tone, self._room)
        return [
            font.put(label, right, y + 0.32 * scale, ">"),
            font.put(value, right, y + 1.12 * scale, ">"),
        ]

    def _label(self, fact: Fact, size: float, room: float, tone: Tone = Tone.DIM) -> Words:
        fits = self._font.measure(fact.label, max(self._font.smallest, round(size))) <= room
        return self._font.words(fact.label if fits else fact.brief or fact.label, size, tone, room)

    def callouts(self, callouts: tuple[Text, ...], y: float) -> list[Stamp]:
        font, size = (
            self._font,
            max(self._font.smallest, min(CALLOUT * self._unit, self._room / 5.2)),
        )
        lines = [w for call in callouts for w in font.wrap(call.text, size, call.tone, self._room)]
        step = size * CALLOUT_LINE / CALLOUT
        room = max(1, int((self._bottom - y) / step))
        return [
            font.put(line, self._right, y + step * (number + 0.6), ">")
            for number, line in enumerate(lines[:room])
        ]


def status_tag(font: Font, status: str, box: Box, unit: float) -> list[Stamp]:
    """A few words on a card, at the top of this box. `unit` is the unit of text."""
    lines = font.wrap(status, LABEL * unit, Tone.PLAIN, box.width - 0.3 * unit)
    step, radius = 0.7 * unit, round(0.25 * unit)
    card = Panel(box.width, round(len(lines) * step + 0.4 * unit), radius, CARD, 220)
    middle, top = box.x + box.width / 2, box.y + 0.2 * unit
    return [
        Stamp(box.x, box.y, card),
        Stamp(box.x, box.y, card._replace(colour=GOLD, alpha=150, edge=1 + int(unit / 40))),
        *(
            font.centred(line._replace(colour=GOLD), middle, top + (number + 0.5) * step)
            for number, line in enumerate(lines)
        ),
    ]


def portrait(face: Face, box: Box) -> list[Stamp]:
    """As large as will fit, standing on the bottom of the box. A mere speck is left out."""
    size = min(box.width, box.height)
    if size < max(8, box.width // 2):
        return []
    x, y = box.x + (box.width - size) // 2, box.y + box.height - size
    return [Stamp(x, y, face_drawing(face, size))]
