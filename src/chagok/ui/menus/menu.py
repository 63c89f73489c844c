"""A list of things to pick or adjust, and the screen that is made of one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from chagok.ui.app import App, Route, Screen
from chagok.ui.scene.page import Hint, Item, Menu, Page, Part, Row, Text, Tone

T = TypeVar("T")

PAGE = 10  # rows, for Page Up and Page Down
SIDEWAYS = {"left": -1, "right": 1}


def nearest(row: int, count: int) -> int:
    """The nearest row that a list of this length has."""
    return max(0, min(count - 1, row))


def moved(at: int, count: int, action: str) -> int:
    """A list's selection after an action. Single steps wrap round."""
    if action in ("up", "down") and count:
        return (at + (1 if action == "down" else -1)) % count
    jump = {"page_up": -PAGE, "page_down": PAGE, "first": -count, "last": count}.get(action, 0)
    return nearest(at + jump, count)


class Entry(NamedTuple):
    """One line of a menu, and what it does."""

    label: str
    pick: Callable[[], None] | None = None  # for Enter
    value: str = ""
    adjust: Callable[[int], None] | None = None  # for Left and Right, with -1 or 1
    about: str = ""  # shown while it is selected
    buttons: tuple[Hint, ...] = ()  # for anything else that can be done to it
    icon: str = ""


def link(app: App, label: str, route: Route, about: str = "", icon: str = "") -> Entry:
    """An entry that opens another screen."""
    return Entry(label, lambda: app.open(route), about=about, icon=icon)


def chooser(
    label: str,
    options: Sequence[T],
    current: T,
    choose: Callable[[T], None],
    about: str = "",
    show: Callable[[T], str] = str,
) -> Entry:
    """An entry that Left and Right step through."""

    def adjust(step: int) -> None:
        at = options.index(current) + step
        # Names go round. Numbers stop at each end, or one step would go from the most to the least.
        is_number = type(current) is int
        choose(options[nearest(at, len(options)) if is_number else at % len(options)])

    return Entry(label, None, show(current), adjust, about)


def switch(app: App, label: str, on: bool, choose: Callable[[bool], None], about: str) -> Entry:
    """An entry that is on or off."""

    def show(value: bool) -> str:
        return app.say("on") if value else app.say("off")

    return chooser(label, (True, False), on, choose, about, show)


def way_out(screen: Screen) -> list[Hint]:
    """The hint for Esc, which quits from the first screen. A web page cannot be quit."""
    app = screen.app
    if len(app.screens) > 1:
        return [screen.hint(app.say("back"), "back")]
    return [] if app.host.browser else [screen.hint(app.say("quit"), "back")]


class Cursor:
    """The selected entry of a menu."""

    def __init__(self) -> None:
        self.at = 0

    def act(self, action: str, entries: Sequence[Entry]) -> None:
        self.at = moved(self.at, len(entries), action)
        entry = entries[self.at]
        if action == "select" and entry.pick:
            entry.pick()
        elif action in ("left", "right", "select") and entry.adjust:
            entry.adjust(SIDEWAYS.get(action, 1))

    def menu(self, entries: Sequence[Entry]) -> Menu:
        self.at = nearest(self.at, len(entries))  # the list may have grown shorter
        items = (
            Item(each.label, each.value, each.adjust is not None, each.buttons, each.icon)
            for each in entries
        )
        return Menu(tuple(items), self.at)


class MenuScreen(Screen):
    """A subclass gives `entries`, which are made afresh each time, and as a rule `title`."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.cursor = Cursor()

    def title(self) -> str:
        return ""

    def heading(self) -> tuple[Part, ...]:
        """What goes above the menu."""
        return ()

    def beside(self) -> Part | None:
        """What stands next to the menu, or above it on a narrow screen."""
        return None

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        """For the entry that is selected."""
        say = self.app.say
        hints = [self.hint(say("choose"), "up", "down")]
        if entry.adjust:
            hints.append(self.hint(say("change"), "left", "right"))
        if entry.pick:
            hints.append(self.hint(say("select"), "select"))
        return *hints, *way_out(self)

    def act(self, action: str) -> None:
        if action == "back":
            self.app.pop()
        else:
            self.cursor.act(action, self.entries())

    def point(self, row: int) -> bool:
        self.cursor.at = nearest(row, len(self.entries()))
        return True

    def scene(self) -> Page:
        entries = self.entries()
        menu = self.cursor.menu(entries)
        entry = entries[menu.selected]
        beside = self.beside()
        parts = [*self.heading(), Row((beside, menu)) if beside else menu]
        if any(each.about for each in entries):
            parts.append(Text(entry.about, Tone.DIM, lines=2))
        return Page(self.title(), tuple(parts), self.hints(entry), self.app.notice)


class OptionsScreen(MenuScreen):
    """A subclass gives `options`, which take effect at once. Enter goes back from any of them."""

    def options(self) -> list[Entry]:
        raise NotImplementedError

    def entries(self) -> list[Entry]:
        return [entry._replace(pick=self.app.pop) for entry in self.options()]

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        return option_hints(self)


def option_hints(screen: Screen) -> tuple[Hint, ...]:
    say = screen.app.say
    return (
        screen.hint(say("choose"), "up", "down"),
        screen.hint(say("change"), "left", "right"),
        screen.hint(say("done"), "select"),
    )
