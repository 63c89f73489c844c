"""Lays out a page as lines of text, with its pictures as large as the screen allows.

The modules that draw pictures are imported only when a page has one, so a game starts without them.
"""

from functools import lru_cache

from chagok.ui.scene.page import (
    Banner,
    Cards,
    Column,
    Facts,
    Headline,
    Logo,
    Menu,
    Page,
    Part,
    Progress,
    Row,
    Swatch,
    Table,
    Text,
    TextField,
    Tone,
    scrolls,
)
from chagok.ui.scene.pictures import Board, Chart, Hue
from chagok.vt.colour import Look
from chagok.vt.lines import (
    ROOMY,
    TIGHT,
    USUAL,
    Lines,
    Space,
    boxed,
    side_by_side,
    stacked,
    width_of,
)
from chagok.vt.lists import list_lines
from chagok.vt.parts import (
    banner_line,
    buttons_line,
    facts_lines,
    field_line,
    progress_bar,
    swatch_lines,
    text_lines,
)
from chagok.vt.surface import ROW, Sprite, TooSmall
from chagok.vt.text import EMPTY, draw, hint_line, line_width

USUAL_COLUMNS, USUAL_ROWS = 80, 24
ROOMY_COLUMNS, ROOMY_ROWS = 110, 36
TEXT_COLUMNS, MAX_TEXT_LINES, FIELD_COLUMNS = 68, 5, 44
GAP = 3  # columns, between the parts of a row
NARROWEST = 22  # columns, for a part that takes whatever width it is given
GAPS_TO_SPARE = 2
LARGE_BOARD_COLUMNS = 24  # so that two leave room for words. A wider well has smaller cells
_BOARD_COLUMNS = 10
_BOARD_ROWS = 8, 10, 20  # for each size of page


def draw_page(page: Page, look: Look, columns: int, rows: int) -> list[Sprite]:
    """Draw a page in the middle of the screen, with its hints below."""
    foot: Lines = []
    if page.hints:
        notice = text_lines(page.notice, look, columns - 2)[:3] if page.notice else [EMPTY]
        hints = tuple(hint for hint in page.hints if hint not in page.buttons)
        foot = [*notice, hint_line(hints, look, columns)]
    behind, margin = _backdrop(page.backdrop, look, columns, rows)
    body = page_lines(page._replace(backdrop=()), look, columns - 2 * margin, rows - len(foot))
    overflows = len(body) + len(foot) > rows or width_of(body) > columns
    # The page that says so has no hints, and is shown as far as it goes.
    if overflows and page.hints and (columns < USUAL_COLUMNS or rows < USUAL_ROWS):
        raise TooSmall(USUAL_COLUMNS, USUAL_ROWS)
    height = min(rows, max(USUAL_ROWS, len(body) + len(foot)))
    body = body[: height - len(foot)]
    spare = height - len(body) - len(foot)
    above, below = [EMPTY] * (spare // 2), [EMPTY] * (spare - spare // 2)
    lines = [*above, *body, *below, *foot]
    return behind + [
        draw(y * ROW + max(0, columns - line_width(line)) // 2, line)
        for y, line in enumerate(lines, (rows - height) // 2)
    ]


def _backdrop(
    boards: tuple[Board, ...], look: Look, columns: int, rows: int
) -> tuple[list[Sprite], int]:
    """A board at each side of the screen, and the columns that each takes from the page."""
    if not boards or columns < USUAL_COLUMNS or rows < USUAL_ROWS:
        return [], 0
    from chagok.vt.pictures import board_lines

    roomy = columns >= 130 and rows >= ROOMY_ROWS
    margin, sprites = (26 if roomy else 11), []
    for board, left in zip(boards, (0, columns - margin), strict=False):
        lines = board_lines(board, look, rows - 6, margin - 1, dim=True)
        x = left + (margin - width_of(lines)) // 2
        floor = rows // 2 + (10 if roomy else 7)
        sprites += [draw(y * ROW + x, line) for y, line in enumerate(lines, floor - len(lines))]
    return sprites, margin


@lru_cache(maxsize=1)  # the games behind a page change far more often than it does
def page_lines(page: Page, look: Look, columns: int, rows: int) -> Lines:
    """Lay a page out. To fit, it shrinks its pictures, scrolls its list, then closes its gaps."""
    parts = (Text(page.title, Tone.ACCENT), *page.parts) if page.title else page.parts
    buttons = [buttons_line(page.buttons, look)] if page.buttons else []
    for size in (ROOMY, USUAL, TIGHT) if rows >= ROOMY_ROWS else (USUAL, TIGHT):
        space = Space(look, columns, size)
        drawn = [_lines(part, space) for part in parts]
        excess = len(stacked([*drawn, buttons])) - rows
        # To close a few gaps costs less than to shrink every picture.
        if excess <= (GAPS_TO_SPARE if size == USUAL and not any(map(scrolls, parts)) else 0):
            break
    for at, part in enumerate(parts):
        if excess > 0 and scrolls(part):
            drawn[at] = _lines(part, space._replace(rows=len(drawn[at]) - excess))
    lines = stacked([*drawn, buttons])
    while len(lines) > rows and EMPTY in lines:
        lines.remove(EMPTY)
    return lines


def _lines(part: Part, space: Space) -> Lines:
    look, columns = space.look, space.columns
    match part:
        case Text():
            return text_lines(part, look, min(TEXT_COLUMNS, columns))[:MAX_TEXT_LINES]
        case Banner():
            return [banner_line(part, look, 30)]
        case Menu() | Table():
            return list_lines(part, space)
        case Facts():
            return facts_lines(part, look, columns)
        case Swatch():
            lines = swatch_lines(part, look)
            return lines if width_of(lines) <= columns else []
        case TextField():
            return [field_line(part, look, min(FIELD_COLUMNS, columns))]
        case Progress():
            return [progress_bar(part, look, min(FIELD_COLUMNS, columns))]
        case Column():
            return stacked([_lines(each, space) for each in part.parts], min(1, space.size))
        case Row():
            return _row(part, space)
    return _picture(part, space)


def _picture(part: Cards | Chart | Board | Logo | Headline, space: Space) -> Lines:
    from chagok.vt.cards import cards_lines
    from chagok.vt.charts import chart_lines
    from chagok.vt.pictures import board_lines, figure_pixels, lettering_lines, logo_pixels

    match part:
        case Cards():
            return cards_lines(part, space)
        case Chart():
            return chart_lines(part, space)
        case Board():
            rows = _BOARD_ROWS[ROOMY if part.large else space.size]
            columns = min(space.columns, LARGE_BOARD_COLUMNS) if part.large else space.columns
            return board_lines(part, space.look, min(space.rows, rows), columns)
        case Logo():
            name = _lines(Text(part.name, Tone.ACCENT), space)
            return lettering_lines(logo_pixels(part.name), space) or name
    tone, hue = (Tone.GOOD, Hue.YELLOW) if part.celebrated else (Tone.STRONG, Hue.BLUE)
    # The figure is in plain text too, where it can be copied, or read aloud.
    words = _lines(Text(f"{part.label}  {part.value}", Tone.STRONG), space)
    note = (
        _lines(Text(part.note, tone if part.celebrated else Tone.DIM), space) if part.note else []
    )
    return [*lettering_lines(figure_pixels(part.value, hue), space), *words, *note]


def _row(row: Row, space: Space) -> Lines:
    """Boards, lists and figures take the width that they need, and other parts share the rest."""
    boards = {n: _lines(part, space) for n, part in enumerate(row.parts) if isinstance(part, Board)}
    # Boards have at least this width, so that a list keeps still as the board beside it changes.
    least_board = 2 * _BOARD_COLUMNS if space.size == ROOMY else _BOARD_COLUMNS
    boards = {n: boxed(lines, max(least_board, width_of(lines)), 0) for n, lines in boards.items()}
    beside = space._replace(columns=space.columns - sum(width_of(b) + GAP for b in boards.values()))
    fixed = boards | {
        n: _lines(part, beside if isinstance(part, Table) else space)
        for n, part in enumerate(row.parts)
        if isinstance(part, Menu | Table | Facts)
    }
    needs = [width_of(fixed.get(n, [])) for n in range(len(row.parts))]
    groups: list[list[int]] = [[]]  # the parts on each line, by number
    for number in range(len(needs)):
        least = sum((needs[n] or NARROWEST) + GAP for n in (*groups[-1], number)) - GAP
        if groups[-1] and least > space.columns:
            groups.append([])
        groups[-1].append(number)
    lines = []
    for group in groups:
        spare = min(space.columns, ROOMY_COLUMNS) - sum(needs[n] + GAP for n in group) + GAP
        share = max(NARROWEST, spare // max(1, sum(not needs[n] for n in group)))
        drawn = [fixed.get(n) or _lines(row.parts[n], space._replace(columns=share)) for n in group]
        if all(n in boards for n in group):  # their tops are level, whatever their captions
            drawn = [each + [EMPTY] * (max(map(len, drawn)) - len(each)) for each in drawn]
        lines.append(side_by_side(drawn, GAP))
    return stacked(lines, min(1, space.size))
