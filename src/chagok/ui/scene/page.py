"""Menus, cards, tables and text. A `Page` is a list of these parts, from the top down."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from chagok.core.position import Cells
from chagok.ui.scene.pictures import Board, Chart, Face, Hue, Icon
from chagok.ui.scene.themes import Theme

CHIEF_ACTIONS = ("select", "start")  # whose buttons are drawn in a brighter colour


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

    @property
    def is_chief(self) -> bool:
        return any(action in CHIEF_ACTIONS for action in self.actions)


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
    icon: str = ""  # an `Icon`'s name, for a host with graphics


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


class Headline(NamedTuple):
    """The one figure that a page is about."""

    label: str
    value: str
    note: str = ""
    celebrated: bool = False  # it is a new best


class Card(NamedTuple):
    title: str
    picture: Icon | Face | Board | None = None
    about: str = ""  # a sentence, which is left out where there is no room
    note: str = ""  # a few words or a figure, such as the player's best
    hue: Hue = Hue.GREY
    ticked: bool = False  # it is done, beaten or ready


class CardShape(Enum):
    LARGE = "large"  # the picture stands beside the words
    WIDE = "wide"  # the same, but lower
    TALL = "tall"  # the picture stands above the words
    BUTTON = "button"  # only an icon and a title


class CardRow(NamedTuple):
    """Cards of equal width. A narrow screen may have to put them on several lines."""

    shape: CardShape
    cards: tuple[Card, ...]


class Cards(NamedTuple):
    rows: tuple[CardRow, ...]
    selected: int | None = None  # counting along each row in turn
    # If so, a click only selects a card, and a button starts it. The mouse must then be able to
    # reach that button without selecting the cards that it crosses.
    needs_start: bool = False

    @property
    def all(self) -> list[Card]:
        return [card for row in self.rows for card in row.cards]


class Row(NamedTuple):
    """Parts side by side. Those that do not fit go below the others."""

    parts: tuple["Part", ...]


class Column(NamedTuple):
    """Parts from the top down, as one part of a `Row`."""

    parts: tuple["Part", ...]


Selectable = Menu | Table | Cards
Writing = Text | Logo | Banner | Headline | Facts | TextField
Part = Selectable | Writing | Swatch | Progress | Board | Chart | Row | Column


def each_part(parts: tuple[Part, ...]) -> Iterator[Part]:
    """The parts in reading order, with what is in each row and column in place of it."""
    for part in parts:
        if isinstance(part, Row | Column):
            yield from each_part(part.parts)
        else:
            yield part


def selectable_in(parts: tuple[Part, ...]) -> Selectable | None:
    """The part that has the selection. A page has one at most."""
    for part in each_part(parts):
        if isinstance(part, Selectable) and part.selected is not None:
            return part
    return None


def scrolls(part: Part) -> bool:
    """Only a menu or a table that has the selection can scroll, and so can what holds it."""
    return isinstance(selectable_in((part,)), Menu | Table)


class Page(NamedTuple):
    """A whole screen that is not a game."""

    title: str
    parts: tuple[Part, ...]
    hints: tuple[Hint, ...] = ()
    notice: Text | None = None
    buttons: tuple[Hint, ...] = ()  # those of the hints that are drawn large, such as Start
    backdrop: tuple[Board, ...] = ()  # games that go on quietly behind it
    screen: int = 0  # which the app fills in, so that a host can tell one screen from the next
