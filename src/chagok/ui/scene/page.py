"""What is on screen, as parts that mean something. Where they go is up to the host."""

from enum import Enum
from typing import NamedTuple

from chagok.ui.scene.themes import Theme

Cell = tuple[int, int, str]  # x from the left, y from the floor, and the cell's letter
Cells = tuple[Cell, ...]


class Tone(Enum):
    PLAIN = "plain"
    DIM = "dim"
    STRONG = "strong"
    ACCENT = "accent"
    GOOD = "good"
    BAD = "bad"


class Text(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN
    lines: int = 1  # room to keep for it, so that changing text moves nothing else


class Hint(NamedTuple):
    keys: str
    action: str


class Fact(NamedTuple):
    label: str
    value: str
    tone: Tone = Tone.STRONG
    brief: str = ""  # a label for where there is little room


class Logo(NamedTuple):
    name: str


class Banner(NamedTuple):
    text: str
    tone: Tone


class Item(NamedTuple):
    label: str
    value: str = ""
    adjustable: bool = False


class Menu(NamedTuple):
    items: tuple[Item, ...]
    selected: int


class Table(NamedTuple):
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    align: str  # "<" or ">" for each column
    selected: int | None = None


class Facts(NamedTuple):
    columns: tuple[tuple[Fact, ...], ...]


class Swatch(NamedTuple):
    """The pieces, to show a theme."""

    pieces: tuple[Cells, ...]
    theme: Theme


class Field(NamedTuple):
    """A line that is being typed."""

    text: str
    composing: str = ""  # what an input method has not yet committed


class Progress(NamedTuple):
    label: str
    done: int
    whole: int


Part = Text | Logo | Banner | Menu | Table | Facts | Swatch | Field | Progress


class Page(NamedTuple):
    title: str
    parts: tuple[Part, ...]
    hints: tuple[Hint, ...] = ()
    notice: Text | None = None
