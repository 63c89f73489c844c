"""Lays out a page, such as a menu or a table, as lines of text."""

from chagok.ui.scene.page import (
    Banner,
    Facts,
    Logo,
    Menu,
    Page,
    Part,
    Progress,
    Swatch,
    Table,
    Text,
    TextField,
    Tone,
)
from chagok.ui.scene.themes import LOGO_LETTERS, THEMES
from chagok.vt.colour import BOLD, PLAIN, TONES, Look, filled, toned
from chagok.vt.surface import ROW, Sprite
from chagok.vt.text import EMPTY, Line, clip, draw, hint_line, line_width, pad, shown, width, wrap
from chagok.vt.tiles import tiles_for

USUAL_COLUMNS, USUAL_ROWS = 80, 24
TEXT_COLUMNS, MAX_TEXT_LINES, FIELD_COLUMNS = 68, 5, 44


class TooSmall(Exception):
    """The screen cannot hold a scene. `needed` has the columns and rows that would."""

    def __init__(self, columns: int, rows: int) -> None:
        self.needed = columns, rows


def draw_page(page: Page, look: Look, columns: int, rows: int) -> list[Sprite]:
    """Draw a page in the middle of the screen, with its hints below."""
    height = min(rows, USUAL_ROWS)
    foot: list[Line] = []
    if page.hints:
        notice = text_lines(page.notice, look, columns - 2)[:3] if page.notice else [EMPTY]
        foot = [*notice, hint_line(page.hints, look, columns)]
    body = page_lines(page, look, columns, height - len(foot))
    overflows = len(body) + len(foot) > height or max(map(line_width, body)) > columns
    # The page that says so has no hints, and is shown as far as it goes.
    if overflows and page.hints and (columns < USUAL_COLUMNS or rows < USUAL_ROWS):
        raise TooSmall(USUAL_COLUMNS, USUAL_ROWS)
    body = body[: height - len(foot)]
    spare = height - len(body) - len(foot)
    above, below = [EMPTY] * (spare // 2), [EMPTY] * (spare - spare // 2)
    lines = [*above, *body, *below, *foot]
    return [
        draw(y * ROW + max(0, columns - line_width(line)) // 2, line)
        for y, line in enumerate(lines, (rows - height) // 2)
    ]


def page_lines(page: Page, look: Look, columns: int, rows: int) -> list[Line]:
    """Lay a page out. To fit, it drops its pictures, scrolls its list, then closes its gaps."""
    title = [Text(page.title, Tone.ACCENT)] if page.title else []
    parts = [*title, *page.parts]
    blocks = [_lines(part, look, columns) for part in parts]

    def excess() -> int:
        return sum(len(block) + 1 for block in blocks if block) - 1 - rows

    for at, part in enumerate(parts):
        too_wide = max(map(line_width, blocks[at]), default=0) > columns
        if isinstance(part, Logo | Swatch) and (excess() > 0 or too_wide):
            name = Text(part.name, Tone.ACCENT) if isinstance(part, Logo) else None
            blocks[at] = text_lines(name, look, columns) if name else []
    for at, part in enumerate(parts):
        if isinstance(part, Menu | Table) and part.selected is not None and excess() > 0:
            head = 1 if isinstance(part, Table) and part.head else 0  # which does not scroll
            room = max(3, len(blocks[at]) - head - excess())
            blocks[at][head:] = _scrolled(blocks[at][head:], part.selected, room, look)
    lines = [line for block in blocks if block for line in (EMPTY, *block)][1:]
    while len(lines) > rows and EMPTY in lines:
        lines.remove(EMPTY)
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


def _lines(part: Part, look: Look, columns: int) -> list[Line]:
    match part:
        case Text():
            return text_lines(part, look, min(TEXT_COLUMNS, columns))[:MAX_TEXT_LINES]
        case Banner():
            return [banner_line(part, look, 30)]
        case Menu():
            return _menu(part, look)
        case Table():
            return _table(part, look, columns)
        case Facts():
            return _facts(part, look, columns)
        case Logo():
            return _logo(part, look)
        case Swatch():
            return _swatch(part, look)
        case TextField():
            return [_field(part, look, min(FIELD_COLUMNS, columns))]
        case Progress():
            return [progress_bar(part, look, min(FIELD_COLUMNS, columns))]


def _field(field: TextField, look: Look, columns: int) -> Line:
    text = shown(field.text + field.composing, look)
    while width(text) > columns - 3:
        text = text[1:]
    return ((pad(f" {text}_", columns), filled(look.depth, 0x303030, 0xFFFFFF)),)


def progress_bar(progress: Progress, look: Look, columns: int) -> Line:
    """Make a bar of so many columns."""
    done = columns * progress.done // max(1, progress.whole)
    bar = "=" * done, toned(look.depth, Tone.ACCENT)
    return bar, ("-" * (columns - done), toned(look.depth, Tone.DIM))


def text_lines(text: Text, look: Look, columns: int) -> list[Line]:
    """Wrap some text, and add empty lines up to the room that it asks for."""
    lines = wrap(shown(text.text, look), columns)
    if len(lines) > 2:  # a paragraph reads better with a straight left edge
        lines = [pad(line, columns) for line in lines]
    lines += [""] * (text.lines - len(lines))
    return [((line, toned(look.depth, text.tone)),) for line in lines]


def banner_line(banner: Banner, look: Look, columns: int) -> Line:
    """Centre a banner's words on a strip of its colour."""
    patch = filled(look.depth, TONES[banner.tone], 0xFFFFFF, BOLD)
    return ((pad(shown(banner.text, look), columns, "^"), patch),)


def _selected(text: str, look: Look) -> Line:
    return ((f" > {text}   ", filled(look.depth, 0x1768B5, 0xFFFFFF, BOLD)),)


def _menu(menu: Menu, look: Look) -> list[Line]:
    labels = [shown(item.label, look) for item in menu.items]
    values = [shown(item.value, look) for item in menu.items]
    label_width = max(14, *map(width, labels))
    value_width = max(18, *map(width, values)) if any(values) else 0
    lines: list[Line] = []
    for at, item in enumerate(menu.items):
        label, value = pad(labels[at], label_width), ""
        if value_width:
            value = pad(values[at], value_width, "^" if item.adjustable else "<")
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
    if (excess := sum(widths) + 2 * len(widths) + 4 - columns) > 0:
        widest = widths.index(max(widths))
        widths[widest] = max(12, widths[widest] - excess)
    lines: list[Line] = []
    for at, row in enumerate(rows, -len(head)):
        text = "  ".join(map(pad, row, widths, table.align))
        if at == table.selected:
            lines.append(_selected(text, look))
        else:
            lines.append(((f"   {text}   ", toned(look.depth, Tone.DIM) if at < 0 else PLAIN),))
    return lines


def _facts(facts: Facts, look: Look, columns: int) -> list[Line]:
    lines = [EMPTY] * max(map(len, facts.columns))
    alone = len(facts.columns) == 1
    for number, column in enumerate(facts.columns):
        pairs = [(shown(fact.label, look), shown(fact.value, look)) for fact in column]
        label_width = max(width(label) for label, _ in pairs) + 2
        value_width = min(max(width(value) for _, value in pairs), max(8, columns - label_width))
        gap = "      " if number else ""
        for at in range(len(lines)):
            label, value = pairs[at] if at < len(pairs) else ("", "")
            tone = column[at].tone if at < len(pairs) else Tone.PLAIN
            value = pad(clip(value, value_width), value_width, "<" if alone else ">")
            lines[at] += (
                (gap + pad(label, label_width), toned(look.depth, Tone.DIM)),
                (value, toned(look.depth, tone)),
            )
    return lines


def _logo(logo: Logo, look: Look) -> list[Line]:
    colours = dict(THEMES["modern"].palettes[0])
    lines = [EMPTY] * 5
    for at, letter in enumerate(logo.name):
        piece, drawing = LOGO_LETTERS[letter]
        patch = filled(look.depth, colours[piece])
        gap = "." if at else ""
        for y, row in enumerate(drawing.split("/")):
            lines[y] += tuple(("  ", patch if c == "#" else PLAIN) for c in gap + row)
    return [*lines, EMPTY]


def _swatch(swatch: Swatch, look: Look) -> list[Line]:
    tiles = tiles_for(swatch.theme, 0, look, 1)
    lines: list[Line] = [(("  ", tiles.paper),)] * 2
    for piece in swatch.pieces:
        cells = {(x, y): letter for x, y, letter in piece}
        for y in 0, 1:
            for x in range(max(x for x, _ in cells) + 2):
                ((_, glyph),) = tiles.solid[cells[x, y]] if (x, y) in cells else tiles.blank
                _, _, text = glyph.text.rpartition("\r")  # `draw` will add its own jump
                lines[1 - y] += ((pad(text, 2), glyph.style),)
    return lines
