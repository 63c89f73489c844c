"""The signs on cards and on touch buttons. Each is a few polygons in a square whose side is 1."""

from functools import lru_cache
from math import cos, hypot, radians, sin

from chagok.gfx.images import Drawing, Polygon, Shape
from chagok.gfx.style import WHITE

Point = tuple[float, float]
Points = tuple[Point, ...]


def _from(x: float, y: float, degrees: float, far: float) -> Point:
    """The point so far from another. Angles go clockwise from straight up."""
    return x + far * sin(radians(degrees)), y - far * cos(radians(degrees))


def arc(x: float, y: float, radius: float, thick: float, start: int = 0, end: int = 360) -> Points:
    """Along the outside of a ring, and back along its inside."""
    angles = range(start, end + 1, 10)
    outside = [_from(x, y, degrees, radius + thick / 2) for degrees in angles]
    return *outside, *(_from(x, y, degrees, radius - thick / 2) for degrees in reversed(angles))


def line(start: Point, end: Point, thick: float) -> Points:
    (x, y), (end_x, end_y) = start, end
    scale = thick / 2 / (hypot(end_x - x, end_y - y) or 1)
    dx, dy = (y - end_y) * scale, (end_x - x) * scale  # at right angles to the line
    return (x + dx, y + dy), (end_x + dx, end_y + dy), (end_x - dx, end_y - dy), (x - dx, y - dy)


def star(x: float, y: float, radius: float, tips: int) -> Points:
    corners = range(2 * tips)
    return tuple(_from(x, y, 180 * n / tips, radius * (0.42 if n % 2 else 1)) for n in corners)


def _disc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> Points:
    return tuple(_from(x, y, degrees, radius) for degrees in range(start, end + 1, 15))


def _mirrored(points: Points) -> Points:
    return tuple((1 - x, y) for x, y in points)


def _bar(left: float, top: float, right: float, bottom: float) -> Points:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _frame(left: float, top: float, right: float, bottom: float) -> tuple[Points, ...]:
    thick = 0.07
    return (
        _bar(left, top, right, top + thick),
        _bar(left, bottom - thick, right, bottom),
        _bar(left, top, left + thick, bottom),
        _bar(right - thick, top, right, bottom),
    )


def _dots(across: tuple[float, ...], down: tuple[float, ...], size: float) -> list[Points]:
    return [_bar(x, y, x + size, y + size) for x in across for y in down]


_RIGHT: Points = (0.26, 0.12), (0.84, 0.5), (0.26, 0.88)
_DOWN: Points = tuple((y, x) for x, y in _RIGHT)
_ARROW_HEAD = _from(0.5, 0.53, 18, 0.54), _from(0.5, 0.53, 66, 0.39), _from(0.5, 0.53, 18, 0.14)
_TURN = arc(0.5, 0.53, 0.345, 0.13, -250, 20), _ARROW_HEAD
_RING = arc(0.5, 0.5, 0.44, 0.08)
_FLAME: Points = (0.2, 0.42), (0.3, 0.27), (0.38, 0.4), (0.52, 0.0), (0.74, 0.3)
ICONS: dict[str, tuple[Points, ...]] = {
    "left": (_mirrored(_RIGHT),),
    "right": (_RIGHT,),
    "soft_drop": (_DOWN,),
    "hard_drop": (
        _bar(0.41, 0.0, 0.59, 0.42),
        ((0.16, 0.38), (0.84, 0.38), (0.5, 0.78)),
        _bar(0.12, 0.83, 0.88, 0.96),
    ),
    "clockwise": _TURN,
    "anticlockwise": tuple(map(_mirrored, _TURN)),
    "pause": (_bar(0.22, 0.16, 0.42, 0.84), _bar(0.58, 0.16, 0.78, 0.84)),
    "play": (_RIGHT,),
    "again": _TURN,
    "home": (
        ((0.5, 0.06), (0.98, 0.52), (0.02, 0.52)),
        _bar(0.17, 0.5, 0.42, 0.92),
        _bar(0.58, 0.5, 0.83, 0.92),
        _bar(0.4, 0.5, 0.6, 0.64),
    ),
    "online": (
        _RING,
        tuple((0.5 + (x - 0.5) * 0.48, y) for x, y in arc(0.5, 0.5, 0.41, 0.13)),
        _bar(0.1, 0.33, 0.9, 0.39),
        _bar(0.1, 0.61, 0.9, 0.67),
    ),
    "keyboard": (
        *_frame(0.0, 0.2, 1.0, 0.82),
        *_dots((0.15, 0.3, 0.45, 0.6, 0.75), (0.33, 0.47), 0.1),
        _bar(0.27, 0.61, 0.73, 0.69),
    ),
    "calendar": (
        *_frame(0.08, 0.14, 0.92, 0.94),
        _bar(0.08, 0.14, 0.92, 0.36),
        *_dots((0.24, 0.64), (0.03,), 0.12),
        *_dots((0.23, 0.435, 0.64), (0.45, 0.66), 0.13),
    ),
    "target": (_RING, arc(0.5, 0.5, 0.26, 0.08), _disc(0.5, 0.5, 0.11)),
    "puzzle": (
        _bar(0.08, 0.28, 0.72, 0.48),
        _bar(0.08, 0.72, 0.72, 0.92),
        _bar(0.3, 0.46, 0.72, 0.74),
        _disc(0.4, 0.18, 0.14),
        _disc(0.82, 0.6, 0.14),
    ),
    "chart": (
        _bar(0.08, 0.56, 0.3, 0.92),
        _bar(0.39, 0.34, 0.61, 0.92),
        _bar(0.7, 0.08, 0.92, 0.92),
    ),
    "film": (_RING, ((0.39, 0.28), (0.74, 0.5), (0.39, 0.72))),
    "gear": (
        arc(0.5, 0.5, 0.25, 0.2),
        *(line(_from(0.5, 0.5, n, 0.3), _from(0.5, 0.5, n, 0.47), 0.18) for n in range(0, 360, 45)),
    ),
    "question": (
        arc(0.5, 0.3, 0.19, 0.13, -90, 170),
        _bar(0.435, 0.43, 0.565, 0.68),
        _disc(0.5, 0.85, 0.085),
    ),
    "power": (arc(0.5, 0.54, 0.36, 0.11, 40, 320), _bar(0.445, 0.04, 0.555, 0.52)),
    "tick": (((0.08, 0.56), (0.22, 0.42), (0.4, 0.6), (0.8, 0.16), (0.94, 0.3), (0.4, 0.88)),),
    "flame": ((*_FLAME, *_disc(0.5, 0.63, 0.35, 65, 290)),),
    "person": (_disc(0.5, 0.29, 0.22), _disc(0.5, 0.95, 0.39, -90, 90)),
    "search": (arc(0.41, 0.41, 0.28, 0.11), line((0.62, 0.62), (0.92, 0.92), 0.15)),
    "book": (
        ((0.04, 0.16), (0.46, 0.24), (0.46, 0.88), (0.04, 0.8)),
        ((0.96, 0.16), (0.54, 0.24), (0.54, 0.88), (0.96, 0.8)),
    ),
    "cup": (
        ((0.24, 0.08), (0.76, 0.08), *_disc(0.5, 0.36, 0.26, 90, 270)),
        arc(0.22, 0.3, 0.14, 0.07, 150, 370),
        arc(0.78, 0.3, 0.14, 0.07, -10, 210),
        _bar(0.44, 0.58, 0.56, 0.84),
        _bar(0.28, 0.81, 0.72, 0.93),
    ),
}


@lru_cache(maxsize=128)
def icon(name: str, size: int, colour: int = WHITE) -> Drawing:
    shapes: list[Shape | Polygon] = [Polygon(points, colour) for points in ICONS[name]]
    return Drawing(size, size, shapes)
