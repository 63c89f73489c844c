"""The cells of Blocks, in each theme."""

from functools import lru_cache

from chagok.gfx.images import Drawing, Panel, Polygon, Shape
from chagok.gfx.style import BLACK, WHITE
from chagok.ui.scene.themes import mix


@lru_cache(maxsize=512)
def square(look: str, colour: int, size: int) -> Drawing | Panel:
    """`look` is a theme's kind of cell."""
    if look == "flat":
        return Panel(size, size, 0, colour)
    return Drawing(size, size, _LOOKS.get(look, _shaded)(colour))


def _shaded(colour: int) -> list[Shape | Polygon]:
    light, dark = mix(colour, WHITE, 45), mix(colour, BLACK, 42)
    return [
        Shape(0.02, 0.02, 0.96, 0.96, 0.14, light, fades_to=dark),
        Shape(
            0.11, 0.11, 0.78, 0.76, 0.09, mix(colour, WHITE, 10), fades_to=mix(colour, BLACK, 12)
        ),
        Polygon(((0.15, 0.15), (0.72, 0.15), (0.15, 0.6)), WHITE, 38),
    ]


def _bevelled(colour: int) -> list[Shape | Polygon]:
    return [
        Shape(0, 0, 1, 1, 0, mix(colour, BLACK, 50)),
        Polygon(((0, 0), (1, 0), (0, 1)), mix(colour, WHITE, 50)),
        Shape(0.17, 0.17, 0.66, 0.66, 0, colour),
    ]


def _tile(colour: int) -> list[Shape | Polygon]:
    """A letter goes on it."""
    return [
        Shape(0.04, 0.04, 0.92, 0.92, 0.22, mix(colour, BLACK, 35)),
        Shape(0.04, 0.04, 0.92, 0.82, 0.22, mix(colour, WHITE, 15)),
    ]


def _inset(colour: int) -> list[Shape | Polygon]:
    return [Shape(0.1, 0.1, 0.8, 0.8, 0, colour)]


def _brackets(colour: int) -> list[Shape | Polygon]:
    uprights = [Shape(x, 0.08, 0.13, 0.84, 0, colour) for x in (0.08, 0.79)]
    serifs = [Shape(x, y, 0.34, 0.13, 0, colour) for x in (0.08, 0.58) for y in (0.08, 0.79)]
    return [Shape(0.08, 0.08, 0.84, 0.84, 0, colour, 50), *uprights, *serifs]


def _ringed(colour: int) -> list[Shape | Polygon]:
    pixel = 1 / 8
    glints = [(0, 0), (1, 1), (2, 1), (1, 2)]
    return [
        Shape(0, 0, 7 * pixel, 7 * pixel, 0, colour),
        *[Shape(x * pixel, y * pixel, pixel, pixel, 0, WHITE) for x, y in glints],
    ]


_LOOKS = {
    "letters": _tile,
    "bevelled": _bevelled,
    "squares": _inset,
    "brackets": _brackets,
    "ringed": _ringed,
}


@lru_cache(maxsize=32)
def ringed_pale(ring: int, size: int) -> Drawing:
    """The 8-bit white cell, whose ring has the level's colour."""
    return Drawing(size, size, [*_ringed(ring), Shape(1 / 8, 1 / 8, 5 / 8, 5 / 8, 0, WHITE)])
