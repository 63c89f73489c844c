"""Menus, tables and text. A `Page` is a list of these parts, from the top down."""

from enum import Enum
from typing import NamedTuple

from chagok.core.position import Cells
from chagok.ui.scene.themes import Theme


class Tone(Enum):
    """What a piece of text means. Each host gives each tone a colour."""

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


class Shortcut(NamedTuple):
    """One key of a hint."""

    action: str  # what a click or a tap on it does; empty if it is only there to be read
    cap: str = ""  # the key, as it is written
    held: bool = False  # a game's button: it acts when it goes down, and again when it comes up


class Hint(NamedTuple):
    """Something that the player can do now, such as "↑ ↓ choose". To touch, it is a button."""

    label: str
    shortcuts: tuple[Shortcut, ...]

    @property
    def keys(self) -> str:
        return " ".join([shortcut.cap for shortcut in self.shortcuts])

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple([shortcut.action for shortcut in self.shortcuts])


class Fact(NamedTuple):
    """A figure and its label."""

    label: str
    value: str
    tone: Tone = Tone.STRONG
    brief: str = ""  # a label for where there is little room


class Logo(NamedTuple):
    name: str


class Banner(NamedTuple):
    """A few large words."""

    text: str
    tone: Tone


class Item(NamedTuple):
    """One line of a menu."""

    label: str
    value: str = ""
    adjustable: bool = False
    buttons: tuple[Hint, ...] = ()  # those of the page's hints that are drawn on this line


class Menu(NamedTuple):
    items: tuple[Item, ...]
    selected: int


class Table(NamedTuple):
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    align: str  # "<" or ">" for each column
    selected: int | None = None
    buttons: tuple[Hint, ...] = ()  # those of the page's hints that are drawn on each row


class Facts(NamedTuple):
    """Figures side by side."""

    columns: tuple[tuple[Fact, ...], ...]


class Swatch(NamedTuple):
    """The pieces, to show a theme."""

    pieces: tuple[Cells, ...]
    theme: Theme


class TextField(NamedTuple):
    """A line that is being typed."""

    text: str
    composing: str = ""  # what an input method has not yet committed


class Progress(NamedTuple):
    """A bar that fills."""

    label: str
    done: int
    whole: int
    actions: tuple[str, ...] = ()  # for a click on the bar: evenly spaced, from end to end


Part = Text | Logo | Banner | Menu | Table | Facts | Swatch | TextField | Progress


class Page(NamedTuple):
    """A whole screen that is not a game."""

    title: str
    parts: tuple[Part, ...]
    hints: tuple[Hint, ...] = ()
    notice: Text | None = None
