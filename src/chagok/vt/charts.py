"""Draws a chart in Braille characters, each of which is two dots across and four down."""

from collections.abc import Iterator
from itertools import pairwise

from chagok.ui.scene.page import Tone
from chagok.ui.scene.pictures import Chart, Curve
from chagok.vt.colour import PLAIN, Depth, style, toned
from chagok.vt.lines import Lines, Space, boxed
from chagok.vt.text import Line, Span, clip, line_width, pad, shown, width

WIDEST = 74, 74, 100  # for each size of page
WIDEST_NAME = 14  # in a legend of several, which must leave room for the rest of the page
_ROWS = 3, 4, 9  # for each size of page
_NO_DOTS = 0x2800
_DOTS = (0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80)  # the bit of each, by column and row
_MARKS = "*+ox#%@&"  # one for each curve, where there is no Braille or no colour to tell them by


def chart_lines(chart: Chart, space: Space) -> Lines:
    look, rows, columns = space.look, _ROWS[space.size], min(WIDEST[space.size], space.columns - 2)
    dim = toned(look.depth, Tone.DIM)
    high, low = shown(chart.up.high_label, look), shown(chart.up.low_label, look)
    margin = max(width(high), width(low)) + 1
    plot = _plot(chart, space, max(2, columns - margin), rows)
    labels = [high, *[""] * (rows - 2), low]
    lines: Lines = [
        ((pad(label, margin - 1, ">") + " ", dim), *line)
        for label, line in zip(labels, plot, strict=True)
    ]
    first, last = shown(chart.across.low_label, look), shown(chart.across.high_label, look)
    foot = " " * margin + first + pad(last, max(0, columns - margin - width(first)), ">")
    return boxed([*_heading(chart, space, columns), *lines, ((foot, dim),)], columns, 0)


def _in_braille(chart: Chart, space: Space) -> bool:
    return space.look.unicode and (len(chart.curves) < 2 or space.look.depth is not Depth.NONE)


def _heading(chart: Chart, space: Space, columns: int) -> Lines:
    """The title and the legend, on as many lines as they need."""
    look = space.look
    lines: Lines = [((clip(shown(chart.title, look), columns), toned(look.depth, Tone.STRONG)),)]
    for number, curve in enumerate(chart.curves if len(chart.curves) > 1 else ()):
        mark = "▪" if _in_braille(chart, space) else _MARKS[number % len(_MARKS)]
        name = clip(shown(curve.label, look), WIDEST_NAME if len(chart.curves) > 2 else columns - 4)
        key: Line = ((f"  {mark} {name}", style(look.depth, curve.hue)),)
        if line_width(lines[-1] + key) <= columns:
            lines[-1] += key
        else:
            lines.append(key)
    return lines


def _plot(chart: Chart, space: Space, columns: int, rows: int) -> Lines:
    """A character has one colour, so where curves meet, the one in front takes all of it."""
    cells: dict[tuple[int, int], Span] = {}
    for number, curve in reversed(list(enumerate(chart.curves))):
        bits: dict[tuple[int, int], int] = {}
        for x, y in _dots(chart, curve, 2 * columns - 1, 4 * rows - 1):
            bits[x // 2, y // 4] = bits.get((x // 2, y // 4), 0) | _DOTS[x % 2][y % 4]
        ink, mark = style(space.look.depth, curve.hue), _MARKS[number % len(_MARKS)]
        for place, dots in bits.items():
            cells[place] = chr(_NO_DOTS + dots) if _in_braille(chart, space) else mark, ink
    if chart.cursor is not None:
        x = round(chart.across.share(chart.cursor) * (2 * columns - 1)) // 2
        cells |= {(x, y): ("|", toned(space.look.depth, Tone.STRONG)) for y in range(rows)}
    for point in chart.marks:
        x, y = _dot(chart, point, 2 * columns - 1, 4 * rows - 1)
        cells[x // 2, y // 4] = "x", toned(space.look.depth, Tone.BAD)
    return [tuple(cells.get((x, y), (" ", PLAIN)) for x in range(columns)) for y in range(rows)]


def _dot(chart: Chart, point: tuple[float, float], right: int, bottom: int) -> tuple[int, int]:
    x, y = point
    return round(chart.across.share(x) * right), round((1 - chart.up.share(y)) * bottom)


def _dots(chart: Chart, curve: Curve, right: int, bottom: int) -> Iterator[tuple[int, int]]:
    """Every dot on the straight lines from each point to the next."""
    points = [_dot(chart, point, right, bottom) for point in curve.points]
    yield from points
    for (x, y), (next_x, next_y) in pairwise(points):
        steps = max(abs(next_x - x), abs(next_y - y))
        for step in range(1, steps):
            yield x + round((next_x - x) * step / steps), y + round((next_y - y) * step / steps)
