"""Draws the menu that is shown with a game."""

from chagok.ui.scene.page import Menu, Page
from chagok.vt.colour import PLAIN, Look, filled
from chagok.vt.text import EMPTY, Line, line_width

TEXT_COLUMNS = 20  # the width of a well of Blocks


def dialog_lines(page: Page, look: Look, rows: int, room: int | None = None) -> list[Line]:
    """Every line has the same width. It has an edge on each side, if `room` allows."""
    from chagok.vt.pages import page_lines

    menus = page._replace(title="", parts=tuple(p for p in page.parts if isinstance(p, Menu)))
    columns = max([TEXT_COLUMNS, *map(line_width, page_lines(menus, look, TEXT_COLUMNS, rows))])
    lines = [EMPTY, *page_lines(page, look, columns, rows - 2), EMPTY]
    inner = max(map(line_width, lines))
    has_edges = room is None or inner + 2 <= room
    edge: Line = ((" ", filled(look.depth, 0x585858)),) if has_edges else ()
    boxed: list[Line] = []
    for line in lines:
        spare = inner - line_width(line)
        before, after = " " * (spare // 2), " " * (spare - spare // 2)
        boxed.append((*edge, (before, PLAIN), *line, (after, PLAIN), *edge))
    return boxed
