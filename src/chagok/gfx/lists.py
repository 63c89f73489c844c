"""A menu or a table, which scrolls if it must."""

from typing import NamedTuple

from chagok.gfx.icons import icon
from chagok.gfx.images import Box, Panel, Picture, Stamp, Target, Words
from chagok.gfx.sections import Section, panel, plate
from chagok.gfx.style import CHOSEN, KEYCAP, RIM, TEXT_COLOURS, WHITE
from chagok.gfx.text import Font
from chagok.gfx.viewport import FINGER
from chagok.ui.scene.page import Cards, Hint, Menu, Page, Selectable, Table, Tone, selectable_in

MENU_ROW, TABLE_ROW, PADDING, VALUE_WIDTH = 42, 33, 10, 300  # in a page's units
BUTTON_TEXT, BUTTON_MARGIN = 17, 12
FEWEST_ROWS = 4
Rows = list[list[Stamp]]  # each is centred on y = 0


class Column(NamedTuple):
    texts: list[str]
    width: int
    align: str


class DrawnRows(NamedTuple):
    """Every row of a list, drawn but not yet scrolled."""

    width: float
    step: float  # from one row to the next
    head: Rows
    rows: Rows


def buttons_of(part: Menu | Table) -> list[tuple[Hint, ...]]:
    """The buttons of each row."""
    if isinstance(part, Menu):
        return [item.buttons for item in part.items]
    return [part.buttons for _ in part.rows]


def footer_hints(page: Page) -> tuple[Hint, ...]:
    """A page's hints, without those that are drawn on its rows."""
    listed = selectable_in(page.parts)
    rows = buttons_of(listed) if isinstance(listed, Menu | Table) else []
    return tuple(hint for hint in page.hints if not any(hint in buttons for buttons in rows))


def row_actions(part: Selectable) -> set[str]:
    """The actions whose effect depends on which row the mouse has last crossed."""
    if isinstance(part, Cards):
        return set() if part.needs_start else {"select"}
    actions = {action for row in buttons_of(part) for hint in row for action in hint.actions}
    if isinstance(part, Table):
        return actions | {"select"}
    if part.items[part.selected].adjustable:  # there, Enter is for the whole form, as in "start"
        return actions | {"left", "right"}
    return actions | {"left", "right", "select"}


class ListLayout:
    """It remembers how far it has scrolled, so that rows stay still under the mouse."""

    def __init__(self, font: Font, touch: bool) -> None:
        self._font, self._touch = font, touch
        self._top = 0
        self._unit = self._room = 1.0

    def section(self, part: Menu | Table, unit: float, width: float, height: float) -> Section:
        edge, selected = PADDING * unit, part.selected
        self._unit, buttons = unit, buttons_of(part)
        beside = max(sum(map(self._button_width, row)) for row in {(), *buttons})
        self._room = width - 2 * edge - beside
        wide, step, head, rows = self._menu(part) if isinstance(part, Menu) else self._table(part)
        wide += beside
        count, top = len(rows), 0
        room = max(FEWEST_ROWS, int((height - 2 * edge) / step) - len(head))
        if selected is not None and room < count:
            count = room
            top = min(max(self._top, selected - count + 1), selected, len(rows) - count)
            self._top = top
        tall = (len(head) + count) * step + 2 * edge
        picture = Picture(panel(wide + 2 * edge, tall, unit), [])
        for at, row in enumerate([*head, *rows[top : top + count]]):
            y, number = round(edge + at * step), top + at - len(head)
            if number == selected and at >= len(head):
                picture.stamps.append(plate(wide, step, 11 * unit, CHOSEN)._replace(y=y))
            if selected is not None and at >= len(head):
                box = Box(round(-wide / 2), y, round(wide), round(step) + 1)
                adjusts = isinstance(part, Menu) and part.items[number].adjustable
                picture.targets.append(Target(box, "" if adjusts else "select", number))
                if adjusts:
                    picture.targets.extend(
                        self._arrows(box._replace(width=box.width - beside), number)
                    )
                # The mouse selects a row by coming to it, but a finger must see where to go.
                if number == selected or self._touch:
                    picture.add(self._buttons(buttons[number], box, number))
            picture.add(Picture(row, []), -beside // 2, y + round(step / 2))
        if count < len(rows):
            bar = Panel(round(4 * unit) or 1, round(count * step * count / len(rows)), 2, RIM)
            y = round(edge + (len(head) + count * top / len(rows)) * step)
            picture.stamps.append(Stamp(round(wide / 2 + 3 * unit), y, bar))
        return Section(picture, wide + 2 * edge, tall)

    @property
    def _value_width(self) -> float:
        return min(VALUE_WIDTH * self._unit, 0.54 * self._room)

    def _arrows(self, row: Box, number: int) -> list[Target]:
        half = round(self._value_width / 2)
        middle = row.x + row.width - half
        return [
            Target(Box(middle - half, row.y, half, row.height), "left", number),
            Target(Box(middle, row.y, half, row.height), "right", number),
        ]

    def _button_face(self, hint: Hint) -> tuple[Picture, int]:
        """What is written on a button, centred on y = 0, and its width."""
        font, size, face = self._font, BUTTON_TEXT * self._unit, Picture([], [])
        if self._touch:
            words = font.words(hint.label.capitalize(), size, Tone.STRONG)
            return Picture([font.put(words, 0, 0)], []), font.width(words)
        drawn, wide = font.hint(hint, size, Tone.STRONG)
        face.add(Picture(drawn.stamps, []), 0, -drawn.targets[0].box.height // 2)
        return face, wide

    def _button_width(self, hint: Hint) -> int:
        _, wide = self._button_face(hint)
        return wide + 2 * round(BUTTON_MARGIN * self._unit)

    def _buttons(self, hints: tuple[Hint, ...], row: Box, number: int) -> Picture:
        """Draw a row's buttons, from its right end."""
        picture, x, unit = Picture([], []), row.x + row.width, self._unit
        inset = round(4 * unit)
        for hint in reversed(hints):
            face, _ = self._button_face(hint)
            wide = self._button_width(hint)
            x -= wide
            if self._touch:
                cap = Panel(wide - 2 * inset, row.height - 4 * inset, 2 * inset, KEYCAP)
                picture.stamps.append(Stamp(x + inset, row.y + 2 * inset, cap))
            picture.add(face, x + round(BUTTON_MARGIN * unit), row.y + row.height // 2)
            picture.targets.append(Target(row._replace(x=x, width=wide), hint.actions[0], number))
        return picture

    def _menu(self, menu: Menu) -> DrawnRows:
        font, unit, rows = self._font, self._unit, []
        values = self._value_width if any(item.value for item in menu.items) else 0
        longest = max(font.measure(item.label, round(23 * unit)) for item in menu.items)
        indent = 38 * unit if any(item.icon for item in menu.items) else 0
        if values and not any(item.adjustable for item in menu.items):
            # Short values give up room that the labels need.
            needed = max(font.measure(item.value, round(22 * unit)) for item in menu.items)
            spare = self._room - longest - indent - 28 * unit
            values = min(values, max(spare, needed + 24 * unit))
        margin = 70 * unit if values == self._value_width else 20 * unit
        least = (400 if self._touch else 300) * unit
        wide = min(self._room, max(least, longest + 70 * unit + indent) + values)
        for at, item in enumerate(menu.items):
            chosen = at == menu.selected
            room = wide - 24 * unit - indent - (values if item.value else 0)
            label = font.words(item.label, 23 * unit, Tone.STRONG if chosen else Tone.PLAIN, room)
            left, size = 20 * unit - wide / 2, round(24 * unit)
            row = [
                font.put(label, left + indent, 0) if values or indent else font.centred(label, 0, 0)
            ]
            if item.icon:
                colour = WHITE if chosen else TEXT_COLOURS[Tone.ACCENT]
                row.append(Stamp(round(left), -size // 2, icon(item.icon, size, colour)))
            middle = (wide - values) / 2
            value = font.words(
                item.value, 22 * unit, Tone.STRONG if chosen else Tone.ACCENT, values - margin
            )
            if item.value:
                row.append(font.centred(value, middle, 0))
            if item.adjustable:
                resting = TEXT_COLOURS[Tone.DIM] if self._touch else RIM
                colour = WHITE if chosen else resting
                for way, arrow in (-1, "◀"), (1, "▶"):
                    x = middle + way * (values / 2 - 22 * unit)
                    row.append(
                        font.centred(
                            Words(arrow, max(font.smallest, round(15 * unit)), colour), x, 0
                        )
                    )
            rows.append(row)
        return DrawnRows(wide, (FINGER if self._touch else MENU_ROW) * unit, [], rows)

    def _table(self, table: Table) -> DrawnRows:
        unit, head = self._unit, [table.head] if table.head else []
        columns = [
            Column(texts, max(self._font.measure(text, round(20 * unit)) for text in texts), align)
            for *texts, align in zip(*head, *table.rows, table.align, strict=True)
        ]
        tones = [Tone.DIM for _ in head] + [
            Tone.STRONG if at == table.selected else Tone.PLAIN for at in range(len(table.rows))
        ]
        natural = sum(column.width for column in columns)
        wide = min(self._room, natural + 30 * unit * (len(columns) + 1))
        folded = table.selected is not None and len(columns) > 2 and natural > 0.9 * self._room
        lay_out = self._folded if folded else self._columns
        rows = lay_out(columns, tones, wide)
        step = FINGER if folded or (self._touch and table.selected is not None) else TABLE_ROW
        return DrawnRows(wide, step * unit, rows[: len(head)], rows[len(head) :])

    def _folded(self, columns: list[Column], tones: list[Tone], wide: float) -> Rows:
        """Put each row on two lines, for a narrow screen.

        The widest column has a line of its own, which is the upper if it is one of the first two.
        """
        widest = max(range(len(columns)), key=lambda at: columns[at].width)
        y = 13 * self._unit * (-1 if widest < 2 else 1)
        alone = self._columns([columns[widest]], tones, wide, y)
        rest = self._columns(columns[:widest] + columns[widest + 1 :], tones, wide, -y)
        return [one + other for one, other in zip(alone, rest, strict=True)]

    def _columns(self, columns: list[Column], tones: list[Tone], wide: float, y: float = 0) -> Rows:
        """Spread over a width. Where even small type is too wide, the widest give way."""
        font, unit, count = self._font, self._unit, len(columns)
        natural, room = sum(column.width for column in columns), wide - 14 * unit * (count + 1)
        shrink = max(0.75, min(1, room / max(1, natural)))
        widths = _capped([column.width * shrink for column in columns], room)
        edge = min((30 if y == 0 else 16) * unit, (wide - sum(widths)) / (count + 1))
        x, gap = edge - wide / 2, (wide - sum(widths) - 2 * edge) / max(1, count - 1)
        rows: Rows = [[] for _ in tones]
        for (texts, _, align), width in zip(columns, widths, strict=True):
            for row, text, tone in zip(rows, texts, tones, strict=True):
                words = font.words(text, 20 * unit * shrink, tone, width + 2 * unit)
                row.append(font.put(words, x + width if align == ">" else x, y, align))
            x += width + gap
        return rows


def _capped(widths: list[float], room: float) -> list[float]:
    """Make the widths fit: the narrow ones stay, and the wide ones share what is left equally."""
    for remaining, width in zip(range(len(widths), 0, -1), sorted(widths), strict=True):
        if width * remaining > room:
            return [min(each, room / remaining) for each in widths]
        room -= width
    return widths
