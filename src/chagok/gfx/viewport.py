"""The screen that is drawn on, and how large things are on it."""

from typing import NamedTuple


class Size(NamedTuple):
    width: int
    height: int


# Everything is measured in *units*, which grow with the screen. A page has at least this many.
WIDE_PAGE, UPRIGHT_PAGE = Size(1000, 720), Size(540, 940)
FINGER = 64  # units: the height of something to tap
SMALLEST_TO_TOUCH = 0.68  # points in a unit, which makes that 44 of them


class Viewport(NamedTuple):
    width: int
    height: int
    unit: float  # in pixels
    touch: bool

    @property
    def upright(self) -> bool:
        return self.height > self.width


def viewport(width: int, height: int, density: float, touch: bool) -> Viewport:
    """`density` is pixels to a point."""
    across, down = UPRIGHT_PAGE if height > width else WIDE_PAGE
    unit = min(width / across, height / down)
    if touch:  # a low screen scrolls rather than shrinks
        unit = max(unit, min(SMALLEST_TO_TOUCH * density, width / across))
    return Viewport(width, height, unit, touch)
