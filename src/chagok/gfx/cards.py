"""Cards, in rows."""

from math import ceil

from chagok.gfx.boards import board_section
from chagok.gfx.faces import face_drawing
from chagok.gfx.icons import icon
from chagok.gfx.images import Box, Panel, Picture, Stamp, Target, Words
from chagok.gfx.sections import PANEL, Section, Space
from chagok.gfx.style import BLACK, CARD, TEXT_COLOURS, WHITE
from chagok.gfx.text import Font
from chagok.ui.scene.page import Card, CardRow, Cards, CardShape, Tone
from chagok.ui.scene.pictures import Board, Face
from chagok.ui.scene.themes import mix

# In a page's units.
WIDEST, GAP, PADDING, RADIUS = 1040, 12, 12, 16
ABOUT, ABOUT_LINE = 17, 21  # the size of a card's sentence, and the height of each line
_TITLES = {CardShape.LARGE: 32, CardShape.WIDE: 24, CardShape.TALL: 22, CardShape.BUTTON: 20}
# The usual height, and the height on a low screen.
_HEIGHTS = {CardShape.LARGE: (120, 76), CardShape.WIDE: (96, 66), CardShape.BUTTON: (58, 58)}
_TALL_PICTURES = 84, 48


def cards_section(font: Font, cards: Cards, space: Space) -> Section:
    wide, gap = (
        min(space.width, WIDEST * space.unit),
        GAP * space.unit * (0.7 if space.compact else 1),
    )
    picture, y, number = Picture([], []), 0.0, 0
    for row in cards.rows:
        layout = CardLayout(font, row.shape, space)
        # Rows that are alike break alike, so that the cards stay in columns.
        alike = [r for r in cards.rows if (r.shape, len(r.cards)) == (row.shape, len(row.cards))]
        across = min(_most_across(each, layout, wide, gap) for each in alike)
        for start in range(0, len(row.cards), across):
            line = row.cards[start : start + across]
            each = (wide + gap) / len(line) - gap
            tall = layout.height(line, each)
            for column, card in enumerate(line):
                box = Box(
                    round(column * (each + gap) - wide / 2), round(y), round(each), round(tall)
                )
                picture.stamps.extend(layout.draw(card, box, number == cards.selected))
                if cards.selected is not None:
                    starts = not cards.needs_start or number == cards.selected
                    picture.targets.append(Target(box, "select" if starts else "", number))
                number += 1
            y += tall + gap
    return Section(picture, wide, y - gap)


def _most_across(row: CardRow, layout: "CardLayout", wide: float, gap: float) -> int:
    """How many of a row's cards can share a line, and leave room for their words."""
    count = len(row.cards)
    for lines in range(1, count):
        across = ceil(count / lines)
        if all(layout.fits(card, (wide + gap) / across - gap) for card in row.cards):
            return across
    return 1


class CardLayout:
    """Measures and draws the cards of one shape."""

    def __init__(self, font: Font, shape: CardShape, space: Space) -> None:
        self._font, self._shape, self._unit, self._compact = font, shape, space.unit, space.compact
        self._padding = PADDING * space.unit * (0.7 if space.compact else 1)
        self._title_size = _TITLES[shape] * space.unit * (0.9 if space.compact else 1)

    def height(self, cards: tuple[Card, ...], wide: float) -> float:
        if self._shape is not CardShape.TALL:
            least = _HEIGHTS[self._shape][self._compact] * self._unit
            if self._shape is CardShape.BUTTON:
                return least
            lines = max(len(self._about(c, self._room_for_words(c, wide))) for c in cards)
            return max(
                least, self._title_size + lines * ABOUT_LINE * self._unit + 2 * self._padding
            )
        lines = max(len(self._small_lines(card, wide)) for card in cards)
        words = 1.35 * self._title_size + lines * ABOUT_LINE * self._unit
        return _TALL_PICTURES[self._compact] * self._unit + words + 2 * self._padding

    def fits(self, card: Card, wide: float) -> bool:
        room = self._room_for_words(card, wide)
        title = self._font.measure(card.title, round(self._title_size))
        if self._shape is CardShape.TALL:  # a long name may be written smaller
            return room >= min(title, 110 * self._unit) and len(self._about(card, room)) <= 2
        most_lines = 1 if self._compact else 2
        return title + self._note_width(card) <= room and len(self._about(card, room)) <= most_lines

    def draw(self, card: Card, box: Box, selected: bool) -> list[Stamp]:
        colour = mix(card.hue, BLACK, 33) if selected else mix(card.hue, PANEL, 87)
        panel = Panel(box.width, box.height, round(RADIUS * self._unit), colour)
        edge = max(1, round((3 if selected else 2) * self._unit))
        rim = panel._replace(colour=WHITE if selected else mix(card.hue, PANEL, 45), edge=edge)
        inside = self._tall if self._shape is CardShape.TALL else self._wide
        return [Stamp(box.x, box.y, panel), Stamp(box.x, box.y, rim), *inside(card, box, selected)]

    # The parts of a card

    def _picture_size(self, card: Card) -> float:
        if not card.picture:
            return 0
        if self._shape is CardShape.TALL:
            return _TALL_PICTURES[self._compact] * self._unit
        whole = _HEIGHTS[self._shape][self._compact] * self._unit - 2 * self._padding
        if self._shape is CardShape.BUTTON:
            return 24 * self._unit
        return whole if isinstance(card.picture, Board) else min(whole, 52 * self._unit)

    def _room_for_words(self, card: Card, wide: float) -> float:
        if self._shape is CardShape.TALL or not card.picture:
            return wide - 2 * self._padding
        return wide - self._picture_size(card) - 3 * self._padding

    def _about(self, card: Card, room: float) -> list[Words]:
        return (
            self._font.wrap(card.about, ABOUT * self._unit, Tone.PLAIN, room) if card.about else []
        )

    def _note(self, card: Card, room: float) -> Words:
        note = self._font.words(card.note, ABOUT * self._unit, Tone.STRONG, room)
        return note._replace(colour=mix(card.hue, WHITE, 65))

    def _note_width(self, card: Card) -> float:
        note = self._font.measure(card.note, round(ABOUT * self._unit))
        return (note + self._padding if note else 0) + (34 * self._unit if card.ticked else 0)

    def _small_lines(self, card: Card, wide: float) -> list[Words]:
        """What a tall card has under its title."""
        room = self._room_for_words(card, wide)
        return self._about(card, room) + ([self._note(card, room)] if card.note else [])

    def _picture(self, card: Card, x: float, y: float, selected: bool) -> list[Stamp]:
        """Centred on x and y."""
        size, drawn = round(self._picture_size(card)), card.picture
        if drawn is None:
            return []
        if isinstance(drawn, Board):
            board, picture = (
                board_section(self._font, drawn, size, size, rim=False),
                Picture([], []),
            )
            picture.add(board.picture, round(x), round(y - board.height / 2))
            return picture.stamps
        if isinstance(drawn, Face):
            image = face_drawing(drawn, size)
        else:
            size = size if self._shape is CardShape.BUTTON else round(size * 0.8)
            image = icon(drawn.name, size, WHITE if selected else mix(card.hue, WHITE, 35))
        return [Stamp(round(x - size / 2), round(y - size / 2), image)]

    def _tick(self, x: float, y: float) -> list[Stamp]:
        """Centred on x and y."""
        size, mark = round(24 * self._unit), round(16 * self._unit)
        disc = Panel(size, size, size // 2, TEXT_COLOURS[Tone.GOOD])
        return [
            Stamp(round(x - size / 2), round(y - size / 2), disc),
            Stamp(round(x - mark / 2), round(y - mark / 2), icon("tick", mark, CARD)),
        ]

    # Where they go

    def _tall(self, card: Card, box: Box, selected: bool) -> list[Stamp]:
        font, unit, middle = self._font, self._unit, box.x + box.width / 2
        picture = _TALL_PICTURES[self._compact] * unit
        stamps = self._picture(card, middle, box.y + self._padding + picture / 2, selected)
        title = font.words(
            card.title, self._title_size, Tone.STRONG, self._room_for_words(card, box.width)
        )
        y = box.y + self._padding + picture
        stamps.append(font.centred(title, middle, y + 0.75 * self._title_size))
        y += 1.35 * self._title_size
        for number, line in enumerate(self._small_lines(card, box.width)):
            stamps.append(font.centred(line, middle, y + (number + 0.5) * ABOUT_LINE * unit))
        if card.ticked:
            stamps += self._tick(box.x + box.width - 19 * unit, box.y + 19 * unit)
        return stamps

    def _wide(self, card: Card, box: Box, selected: bool) -> list[Stamp]:
        font, unit, padding = self._font, self._unit, self._padding
        room, picture = self._room_for_words(card, box.width), self._picture_size(card)
        title = font.words(card.title, self._title_size, Tone.STRONG, room - self._note_width(card))
        left, right = box.x + padding, box.x + box.width - padding
        if self._shape is CardShape.BUTTON:  # all that is on it goes in its middle
            spare = (room - font.width(title) - self._note_width(card)) / 2
            left, right = left + spare, right - spare
        middle = box.y + box.height / 2
        stamps = self._picture(card, left + picture / 2, middle, selected)
        left += picture + padding if picture else 0
        lines = [] if self._shape is CardShape.BUTTON else self._about(card, room)
        y = middle - len(lines) * ABOUT_LINE * unit / 2
        stamps.append(font.put(title, left, y))
        if card.ticked:
            stamps += self._tick(right - 12 * unit, y)
            right -= 30 * unit
        if card.note:
            stamps.append(font.put(self._note(card, room), right, y, ">"))
        y += 0.64 * self._title_size
        return stamps + [
            font.put(line, left, y + (n + 0.5) * ABOUT_LINE * unit) for n, line in enumerate(lines)
        ]
