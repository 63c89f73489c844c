"""A chart: its title and legend, its curves, and the values at the ends of its axes."""

from functools import lru_cache
from itertools import pairwise

from chagok.gfx.icons import line
from chagok.gfx.images import Box, Drawing, Panel, Picture, Polygon, Shape, Stamp, Target, oval
from chagok.gfx.sections import Section, Space, panel
from chagok.gfx.style import CARD, DANGER, KEYCAP, WHITE
from chagok.gfx.text import Font
from chagok.ui.scene.page import Tone
from chagok.ui.scene.pictures import Chart

# In a page's units.
WIDEST, PADDING, LABEL, LINE_HEIGHT, THICKNESS = 1040, 16, 18, 26, 3
PLOT_HEIGHT, COMPACT_PLOT_HEIGHT = 140, 104
FEW_POINTS = 31  # if no curve has more than this, each point has a dot


def chart_section(font: Font, chart: Chart, space: Space) -> Section:
    unit = space.unit
    wide, padding, step = min(space.width, WIDEST * unit), PADDING * unit, LINE_HEIGHT * unit
    left, right = padding - wide / 2, wide / 2 - padding
    stamps, top = _heading(font, chart, left, right, unit)
    high, low, first, last = (
        font.words(text, LABEL * unit, Tone.DIM)
        for text in (
            chart.up.high_label,
            chart.up.low_label,
            chart.across.low_label,
            chart.across.high_label,
        )
    )
    plot_left = left + max(font.width(high), font.width(low)) + 8 * unit
    plot_tall = round((COMPACT_PLOT_HEIGHT if space.compact else PLOT_HEIGHT) * unit)
    plot_wide, inset = round(right - plot_left), round(2 * THICKNESS * unit)
    bottom, rule = top + plot_tall, Panel(plot_wide, max(1, round(unit)), 0, KEYCAP)
    still = chart._replace(cursor=None)  # which is drawn by itself, since it moves so often
    levels = top + inset, (top + bottom) / 2, bottom - inset
    stamps += [Stamp(round(plot_left), round(y), rule) for y in levels]
    stamps += [
        Stamp(round(plot_left), round(top), _curves(still, plot_wide, plot_tall, inset)),
        font.put(high, plot_left - 8 * unit, top + inset, ">"),
        font.put(low, plot_left - 8 * unit, bottom - inset, ">"),
        font.put(last, right, bottom + step / 2, ">"),
    ]
    plot = Box(round(plot_left) + inset, round(top), plot_wide - 2 * inset, plot_tall)
    if chart.cursor is not None:
        x, thick = plot.x + chart.across.share(chart.cursor) * plot.width, max(1, round(2 * unit))
        stamps.append(Stamp(round(x - thick / 2), plot.y, Panel(thick, plot_tall, 0, WHITE, 220)))
    targets = [Target(plot, steps=chart.actions)] if chart.actions else []
    is_narrow = font.width(first) + font.width(last) + 2 * padding > plot_wide
    stamps.append(font.put(first, left if is_narrow else plot_left, bottom + step / 2))
    tall = bottom + step + padding / 3
    return Section(Picture([*panel(wide, tall, unit), *stamps], targets), wide, tall)


def _heading(
    font: Font, chart: Chart, left: float, right: float, unit: float
) -> tuple[list[Stamp], float]:
    """The title and the legend, on as many lines as they need, and the y below them."""
    title, y = font.words(chart.title, 19 * unit, Tone.STRONG, right - left), 22 * unit
    stamps, x = [font.put(title, left, y)], left + font.width(title)
    for curve in chart.curves if len(chart.curves) > 1 else ():
        label = font.words(curve.label, LABEL * unit, Tone.PLAIN, right - left - 36 * unit)
        if x + 36 * unit + font.width(label) > right:
            x, y = left - 18 * unit, y + LINE_HEIGHT * unit
        dot = Panel(round(12 * unit), round(12 * unit), round(6 * unit), curve.hue)
        stamps += [
            Stamp(round(x + 18 * unit), round(y - 6 * unit), dot),
            font.put(label, x + 36 * unit, y),
        ]
        x += 36 * unit + font.width(label)
    return stamps, y + 20 * unit


@lru_cache(maxsize=32)
def _curves(chart: Chart, width: int, height: int, inset: int) -> Drawing:
    """They keep `inset` pixels from each edge, so that no line or dot is cut."""

    def polygon(points: tuple[tuple[float, float], ...], colour: int, alpha: int = 255) -> Polygon:
        return Polygon(tuple((x / width, y / height) for x, y in points), colour, alpha)

    def place_of(point: tuple[float, float]) -> tuple[float, float]:
        across, up = chart.across.share(point[0]), chart.up.share(point[1])
        return inset + across * (width - 2 * inset), floor - up * (height - 2 * inset)

    shapes: list[Shape | Polygon] = [Shape(0, 0, 0, 0, 0, CARD)]  # a drawing cannot be empty
    floor, thick = height - inset, inset / 2
    dotted = all(len(curve.points) <= FEW_POINTS for curve in chart.curves)
    for curve in reversed(chart.curves):
        points = [place_of(point) for point in curve.points]
        if curve is chart.curves[0] and len(points) > 1:  # it is shaded underneath
            under = (points[0][0], floor), *points, (points[-1][0], floor)
            shapes.append(polygon(under, curve.hue, 45))
        shapes += [polygon(line(start, end, thick), curve.hue) for start, end in pairwise(points)]
        dot = thick * (2.4 if dotted else 1)  # a small one rounds the joint
        shapes += [
            oval(x / width, y / height, dot / width, dot / height, curve.hue) for x, y in points
        ]
    for x, y in map(place_of, chart.marks):
        for size, colour in (2 * inset, WHITE), (1.5 * inset, DANGER):
            shapes.append(oval(x / width, y / height, size / width, size / height, colour))
    return Drawing(width, height, shapes)
