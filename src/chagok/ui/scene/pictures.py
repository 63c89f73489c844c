"""The pictures that a page can have: icons, faces, small boards and charts."""

from enum import IntEnum
from typing import NamedTuple

from chagok.core.position import Cells
from chagok.ui.scene.themes import THEMES, Theme


class Hue(IntEnum):
    """A colour that tells one card, face or curve from another. It never carries meaning alone."""

    RED = 0xF0555F
    ORANGE = 0xF58B2E
    YELLOW = 0xF2C029
    GREEN = 0x3CC46E
    TEAL = 0x22BFC7
    BLUE = 0x4A86FA
    PURPLE = 0xA56BF2
    PINK = 0xF06BB0
    GREY = 0x7C85B8


class Icon(NamedTuple):
    name: str  # `gfx/icons.py` and `vt/pictures.py` each have a drawing for every name


class Face(NamedTuple):
    """A bot's face. A terminal prints its characters, and a window draws what they look like."""

    hue: Hue
    eyes: str  # one of o ^ - > *
    mouth: str  # one of . _ w o v
    hat: str = ""  # sprout, ears, antenna, horns or crown


class Board(NamedTuple):
    """A well that is only looked at."""

    width: int
    height: int
    rows: tuple[str, ...]  # from the floor up
    round: bool = False
    theme: Theme = THEMES["modern"]
    caption: str = ""
    outlines: Cells = ()  # where a piece is about to go
    marks: tuple[tuple[int, int], ...] = ()  # places to look at
    large: bool = False  # it is what the page is about, and has a short caption

    @staticmethod
    def drawn(drawing: str, round: bool = False, caption: str = "") -> "Board":
        """From rows with spaces between them, the top row first. Small letters are outlines."""
        rows = drawing.split()[::-1]
        outlines = tuple(
            (x, y, letter.upper())
            for y, row in enumerate(rows)
            for x, letter in enumerate(row)
            if letter.islower()
        )
        solid = tuple(
            "".join("." if letter.islower() else letter for letter in row) for row in rows
        )
        return Board(len(rows[0]), len(rows), solid, round, caption=caption, outlines=outlines)

    @property
    def colours(self) -> dict[str, int]:
        return dict(self.theme.round_palette if self.round else self.theme.palettes[0])


class Curve(NamedTuple):
    label: str  # for the legend, which is shown if there is more than one curve
    points: tuple[tuple[float, float], ...]  # x and y, from left to right
    hue: Hue = Hue.BLUE


class Axis(NamedTuple):
    """The values at the two ends of one side of a chart, and how they are written."""

    low: float
    high: float
    low_label: str
    high_label: str

    def share(self, value: float) -> float:
        """How far along a value is, from 0 to 1. An axis of no length has it in the middle."""
        if self.high == self.low:
            return 0.5
        return max(0.0, min(1.0, (value - self.low) / (self.high - self.low)))


class Chart(NamedTuple):
    """Curves on two axes. The first curve is drawn in front."""

    title: str
    curves: tuple[Curve, ...]
    across: Axis
    up: Axis
    summary: str = ""  # what it shows, in a sentence, for somebody who cannot see it
    marks: tuple[tuple[float, float], ...] = ()  # points that stand out, such as mistakes
    cursor: float | None = None  # the x that the rest of the page is about
    actions: tuple[str, ...] = ()  # for a click on it: evenly spaced, from left to right
