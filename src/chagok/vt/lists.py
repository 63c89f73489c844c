"""Draws a menu or a table, which scrolls if it must."""

from chagok.ui.scene.page import Menu, Table, Tone
from chagok.vt.colour import BOLD, PLAIN, Look, filled, toned
from chagok.vt.lines import Lines, Space
from chagok.vt.text import Line, pad, shown, width

FEWEST_ROWS = 3
NARROWEST_CUT = 12  # columns, to which a cell of a table may be cut


def list_lines(part: Menu | Table, space: Space) -> Lines:
    look = space.look
    lines = _menu(part, look) if isinstance(part, Menu) else _table(part, look, space.columns)
    if part.selected is not None and len(lines) > space.rows:
        head = 1 if isinstance(part, Table) and part.head else 0  # which does not scroll
        room = max(FEWEST_ROWS, space.rows - head)
        lines[head:] = _scrolled(lines[head:], part.selected, room, look)
    return lines


def _scrolled(lines: list[Line], selected: int, room: int, look: Look) -> list[Line]:
    """Keep the lines around the selected one, with dots where some are left out."""
    top = max(0, min(selected - room // 2, len(lines) - room))
    window = lines[top : top + room]
    more: Line = (("...", toned(look.depth, Tone.DIM)),)
    if top:
        window[0] = more
    if top + room < len(lines):
        window[-1] = more
    return window


def _selected(text: str, look: Look) -> Line:
    return ((f" > {text}   ", filled(look.depth, 0x1768B5, 0xFFFFFF, BOLD)),)


def _menu(menu: Menu, look: Look) -> list[Line]:
    labels = [shown(item.label, look) for item in menu.items]
    values = [shown(item.value, look) for item in menu.items]
    label_width = max(14, *map(width, labels))
    value_width = max(18, *map(width, values)) if any(values) else 0
    has_adjustable = any(item.adjustable for item in menu.items)
    lines: list[Line] = []
    for at, item in enumerate(menu.items):
        label, value = pad(labels[at], label_width), ""
        if value_width:
            value = pad(values[at], value_width, "^" if has_adjustable else "<")
            value = f"  <{value}>" if item.adjustable and at == menu.selected else f"   {value} "
        if at == menu.selected:
            lines.append(_selected(label + value, look))
        else:
            lines.append(((f"   {label}", PLAIN), (f"{value}   ", toned(look.depth, Tone.STRONG))))
    return lines


def _table(table: Table, look: Look, columns: int) -> list[Line]:
    head = [table.head] if table.head else []
    rows = [[shown(cell, look) for cell in row] for row in (*head, *table.rows)]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for _ in range(sum(widths) + 2 * len(widths) + 4 - columns):  # for each column too many
        if max(widths) > NARROWEST_CUT:
            widths[widths.index(max(widths))] -= 1
    lines: list[Line] = []
    for at, row in enumerate(rows, -len(head)):
        text = "  ".join(map(pad, row, widths, table.align))
        if at == table.selected:
            lines.append(_selected(text, look))
        else:
            lines.append(((f"   {text}   ", toned(look.depth, Tone.DIM) if at < 0 else PLAIN),))
    return lines
