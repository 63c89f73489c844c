"""A menu or a table, which scrolls if it must."""

from chagok.gfx.images import Box, Panel, Picture, Stamp, Target, Words
from chagok.gfx.slabs import Slab, card
from chagok.gfx.style import CARD, CHOSEN, KEYCAP, RIM, WHITE
from chagok.gfx.text import Pen
from chagok.ui.scene import Menu, Table, Tone

MENU_ROW, TABLE_ROW, PADDING, VALUE_WIDTH = 42, 33, 10, 300  # in a page's units
FEWEST_ROWS = 5


class ListLayout:
    """It remembers how far it has scrolled, so that rows stay still under the mouse."""

    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self._top = 0
        self._unit = self._room = 1.0

    def slab(self, part: Menu | Table, unit: float, width: float, height: float) -> Slab:
        self._unit, self._room, selected = unit, width, part.selected
        wide, head, rows = self._menu(part) if isinstance(part, Menu) else self._table(part)
        step, edge = (MENU_ROW if isinstance(part, Menu) else TABLE_ROW) * unit, PADDING * unit
        count, top = len(rows), 0
        room = max(FEWEST_ROWS, int((height - 2 * edge) / step) - len(head))
        if selected is not None and room < count:
            count = room
            top = min(max(self._top, selected - count + 1), selected, len(rows) - count)
            self._top = top
        tall = (len(head) + count) * step + 2 * edge
        picture = Picture([card(wide + 2 * edge, tall, 18 * unit, CARD, 210)], [])
        for at, row in enumerate([*head, *rows[top : top + count]]):
            y, number = round(edge + at * step), top + at - len(head)
            if number == selected and at >= len(head):
                picture.stamps.append(card(wide, step, 11 * unit, CHOSEN)._replace(y=y))
            if selected is not None and at >= len(head):
                box = Box(round(-wide / 2), y, round(wide), round(step) + 1)
                adjusts = isinstance(part, Menu) and part.items[number].adjustable
                picture.targets.append(Target(box, "" if adjusts else "enter", number))
                if adjusts:
                    picture.targets.extend(self._arrows(box, number))
            picture.add(Picture(row, []), 0, y + round(step / 2))
        if count < len(rows):
            bar = Panel(round(4 * unit) or 1, round(count * step * count / len(rows)), 2, RIM)
            y = round(edge + (len(head) + count * top / len(rows)) * step)
            picture.stamps.append(Stamp(round(wide / 2 + 3 * unit), y, bar))
        return Slab(picture, wide + 2 * edge, tall)

    def _arrows(self, row: Box, number: int) -> list[Target]:
        half = round(VALUE_WIDTH * self._unit / 2)
        middle = row.x + row.width - half
        return [
            Target(Box(middle - half, row.y, half, row.height), "left", number),
            Target(Box(middle, row.y, half, row.height), "right", number),
        ]

    def _menu(self, menu: Menu) -> tuple[float, list[list[Stamp]], list[list[Stamp]]]:
        """Its width, no head, and each row about y = 0."""
        pen, unit, rows = self._pen, self._unit, []
        values = VALUE_WIDTH * unit * any(item.value for item in menu.items)
        longest = max(pen.measure(item.label, round(23 * unit)) for item in menu.items)
        wide = min(self._room, max(300 * unit, longest + 70 * unit) + values)
        for at, item in enumerate(menu.items):
            chosen = at == menu.selected
            label = pen.words(item.label, 23 * unit, Tone.STRONG if chosen else Tone.PLAIN)
            row = [pen.put(label, 20 * unit - wide / 2, 0) if values else pen.centred(label, 0, 0)]
            middle = (wide - values) / 2
            value = pen.words(
                item.value, 22 * unit, Tone.STRONG if chosen else Tone.ACCENT, values - 70 * unit
            )
            row += [pen.centred(value, middle, 0)] * bool(item.value)
            if item.adjustable:
                ink = WHITE if chosen else KEYCAP
                for way, arrow in (-1, "◀"), (1, "▶"):
                    x = middle + way * (values / 2 - 22 * unit)
                    row.append(pen.centred(Words(arrow, round(15 * unit), ink), x, 0))
            rows.append(row)
        return wide, [], rows

    def _table(self, table: Table) -> tuple[float, list[list[Stamp]], list[list[Stamp]]]:
        pen, unit = self._pen, self._unit
        size, gap = round(20 * unit), 30 * unit
        texts = [*([table.head] if table.head else []), *table.rows]
        widths = [max(pen.measure(t, size) for t in column) for column in zip(*texts, strict=True)]
        excess = sum(widths) + gap * (len(widths) + 1) - self._room
        widths[widths.index(max(widths))] -= max(0, round(excess))
        wide, rows = sum(widths) + gap * (len(widths) + 1), []
        for at, cells in enumerate(texts, -bool(table.head)):
            tone = Tone.DIM if at < 0 else Tone.STRONG if at == table.selected else Tone.PLAIN
            x, row = gap - wide / 2, []
            for text, room, align in zip(cells, widths, table.align, strict=True):
                row.append(
                    pen.put(pen.words(text, size, tone, room), x + room * (align == ">"), 0, align)
                )
                x += room + gap
            rows.append(row)
        return wide, rows[: bool(table.head)], rows[bool(table.head) :]
