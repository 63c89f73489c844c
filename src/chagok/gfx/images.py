"""What a host is asked to draw. It renders each image once, and copies it wherever it is stamped.

Sizes and places are in the screen's real pixels, from the top left. A colour is written as
0xRRGGBB, and an alpha runs from 0, which is invisible, to 255.
"""

from typing import NamedTuple

from chagok.ui.scene.page import Shortcut

OPAQUE = 255


class Shape(NamedTuple):
    """A box with round corners, as part of a `Drawing`. A radius of 1 makes an oval."""

    x: float
    y: float
    width: float
    height: float
    radius: float
    colour: int
    alpha: int = OPAQUE
    fades_to: int | None = None  # the colour at the bottom, if it is not all one colour


class Polygon(NamedTuple):
    points: tuple[tuple[float, float], ...]
    colour: int
    alpha: int = OPAQUE


class Drawing:
    """Small art, whose shapes are measured in fractions of its size. It equals only itself."""

    __slots__ = ("height", "shapes", "width")

    def __init__(self, width: int, height: int, shapes: list[Shape | Polygon]) -> None:
        self.width, self.height, self.shapes = max(1, width), max(1, height), shapes


class Panel(NamedTuple):
    """A plain box with round corners."""

    width: int
    height: int
    radius: int
    colour: int
    alpha: int = OPAQUE
    edge: int = 0  # if set, only an outline this thick


class Fade(NamedTuple):
    """A box whose colour and alpha change smoothly from the top to the bottom."""

    width: int
    height: int
    colours: tuple[int, int]
    alphas: tuple[int, int] = (OPAQUE, OPAQUE)


class Words(NamedTuple):
    """One line of text. Its height is `LINE` times its size."""

    text: str
    size: int
    colour: int
    outlined: bool = False  # to be read over anything


class Group:
    """Stamps that always move together, such as a row of cells. It equals only itself.

    A frame takes time for each stamp, so one of these is quicker than its parts. The parts are
    placed from its top left, and have no alpha or crop of their own.
    """

    __slots__ = ("height", "opaque", "stamps", "width")

    def __init__(
        self, width: int, height: int, stamps: "list[Stamp]", opaque: bool = False
    ) -> None:
        self.width, self.height, self.stamps = max(1, width), max(1, height), stamps
        self.opaque = opaque  # nothing shows through it


LINE = 1.2
Image = Drawing | Panel | Fade | Words | Group


class Stamp(NamedTuple):
    """An image, and where its top left corner goes."""

    x: int
    y: int
    image: Image
    alpha: int = OPAQUE
    crop: int = 0  # if set, only this many of its rows


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def columns(self, count: int) -> "list[Box]":
        wide = self.width // max(1, count)
        return [self._replace(x=self.x + number * wide, width=wide) for number in range(count)]


class Target(NamedTuple):
    """Somewhere that the mouse or a finger can do something."""

    box: Box
    action: str = ""  # that a click does
    row: int | None = None  # of the list, which pointing selects
    cell: tuple[int, int] | None = None  # of a well that is being edited
    held: bool = False  # a game's button: it acts when it goes down, and again when it comes up
    steps: tuple[str, ...] = ()  # a bar that can be dragged: its actions, from left to right


def target_of(box: Box, shortcut: Shortcut) -> Target:
    return Target(box, shortcut.action, held=shortcut.held)


class Picture(NamedTuple):
    """All that is on the screen, or a part of it. Both lists run from the back to the front."""

    stamps: list[Stamp]
    targets: list[Target]

    def add(self, other: "Picture", x: int = 0, y: int = 0) -> None:
        """Draw another picture in front of this one, moved by x and y."""
        for stamp in other.stamps:
            self.stamps.append(
                Stamp(stamp.x + x, stamp.y + y, stamp.image, stamp.alpha, stamp.crop)
            )
        for target in other.targets:
            box = target.box
            moved = Box(box.x + x, box.y + y, box.width, box.height)
            self.targets.append(target._replace(box=moved))


def oval(x: float, y: float, wide: float, tall: float, colour: int, alpha: int = OPAQUE) -> Shape:
    """Make an oval whose centre is at x and y."""
    return Shape(x - wide / 2, y - tall / 2, wide, tall, 1, colour, alpha)
