"""The signs on touch buttons."""

from functools import lru_cache
from math import cos, radians, sin

from chagok.gfx.images import Drawing, Polygon, Shape
from chagok.gfx.style import WHITE

Points = tuple[tuple[float, float], ...]


def _on_circle(degrees: float, radius: float) -> tuple[float, float]:
    return 0.5 + radius * sin(radians(degrees)), 0.53 - radius * cos(radians(degrees))


def _mirrored(points: Points) -> Points:
    return tuple((1 - x, y) for x, y in points)


def _bar(left: float, top: float, right: float, bottom: float) -> Points:
    return (left, top), (right, top), (right, bottom), (left, bottom)


_RIGHT: Points = (0.26, 0.12), (0.84, 0.5), (0.26, 0.88)
_DOWN: Points = tuple((y, x) for x, y in _RIGHT)
# A curved arrow: along the outside of its arc, round its head, and back along the inside.
_SWEEP = range(-250, 21, 10)
_TURN: Points = (
    *(_on_circle(degrees, 0.41) for degrees in _SWEEP),
    _on_circle(20, 0.54),
    _on_circle(66, 0.39),
    _on_circle(20, 0.14),
    *(_on_circle(degrees, 0.28) for degrees in reversed(_SWEEP)),
)
ICONS: dict[str, tuple[Points, ...]] = {
    "left": (_mirrored(_RIGHT),),
    "right": (_RIGHT,),
    "soft_drop": (_DOWN,),
    "hard_drop": (
        ((0.18, 0.04), (0.82, 0.04), (0.5, 0.42)),
        ((0.18, 0.4), (0.82, 0.4), (0.5, 0.78)),
        _bar(0.12, 0.83, 0.88, 0.96),
    ),
    "clockwise": (_TURN,),
    "anticlockwise": (_mirrored(_TURN),),
    "pause": (_bar(0.22, 0.16, 0.42, 0.84), _bar(0.58, 0.16, 0.78, 0.84)),
}


@lru_cache(maxsize=32)
def icon(action: str, size: int) -> Drawing:
    shapes: list[Shape | Polygon] = [Polygon(points, WHITE) for points in ICONS[action]]
    return Drawing(size, size, shapes)
