"""A list of things to pick or adjust, and the screen made of one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from chagok.ui.app import App, Screen
from chagok.ui.input.keys import Key, Motion
from chagok.ui.scene.page import Hint, Item, Menu, Page, Part, Text, Tone

T = TypeVar("T")

# Every preset's keys work in every menu.
_MEANINGS = {
    key: meaning
    for meaning, keys in {
        "up": "up k w",
        "down": "down j s tab",
        "left": "left h a",
        "right": "right l d",
        "pick": "enter space",
        "back": "escape q",
        "delete": "delete backspace",
        "pageup": "pageup",
        "pagedown": "pagedown",
        "home": "home",
        "end": "end",
    }.items()
    for key in keys.split()
}
PAGE = 10


def meaning(key: Key) -> str:
    """What a key asks of a menu. Only moving about repeats."""
    meant = _MEANINGS.get(key.name, "")
    if key.motion is Motion.UP:
        return ""
    return "" if key.motion is Motion.REPEAT and meant in ("pick", "back", "delete") else meant


def nearest(row: int, count: int) -> int:
    return max(0, min(count - 1, row))


def moved(at: int, count: int, meant: str) -> int:
    """A selection after a key. Single steps wrap round."""
    if meant in ("up", "down") and count:
        return (at + (1 if meant == "down" else -1)) % count
    jump = {"pageup": -PAGE, "pagedown": PAGE, "home": -count, "end": count}.get(meant, 0)
    return nearest(at + jump, count)


class Entry(NamedTuple):
    label: str
    pick: Callable[[], None] | None = None
    value: str = ""
    adjust: Callable[[int], None] | None = None
    about: str = ""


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
        choose(options[(options.index(current) + step) % len(options)])

    return Entry(label, None, show(current), adjust, about)


def switch(app: App, label: str, on: bool, choose: Callable[[bool], None], about: str) -> Entry:
    words = {True: app.say("on"), False: app.say("off")}
    return chooser(label, list(words), on, choose, about, words.__getitem__)


class Cursor:
    """The selected entry of a menu."""

    def __init__(self) -> None:
        self.at = 0

    def key(self, key: Key, entries: Sequence[Entry]) -> None:
        meant = meaning(key)
        self.at = moved(self.at, len(entries), meant)
        entry = entries[self.at]
        if meant == "pick" and entry.pick:
            entry.pick()
        elif meant in ("left", "right", "pick") and entry.adjust:
            entry.adjust(-1 if meant == "left" else 1)

    def menu(self, entries: Sequence[Entry]) -> Menu:
        self.at = min(self.at, len(entries) - 1)
        items = (Item(entry.label, entry.value, entry.adjust is not None) for entry in entries)
        return Menu(tuple(items), self.at)


class MenuScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.cursor = Cursor()

    def title(self) -> str:
        return ""

    def heading(self) -> tuple[Part, ...]:
        return ()

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        say, last = self.app.say, len(self.app.screens) == 1
        leave = Hint("Esc", say("quit") if last else say("back"))
        return (
            Hint("↑ ↓", say("choose")),
            *([Hint("← →", say("change"))] if entry.adjust else []),
            *([Hint("Enter", say("select"))] if entry.pick else []),
            *([] if last and self.app.host.browser else [leave]),
        )

    def hints_to_start(self, entry: Entry) -> tuple[Hint, ...]:
        """For a menu where Enter starts a game from any line."""
        choose, change, _, back = MenuScreen.hints(self, entry)
        return Hint("Enter", self.app.say("start")), choose, change, back

    def key(self, key: Key) -> None:
        if meaning(key) == "back":
            self.app.pop()
        else:
            self.cursor.key(key, self.entries())

    def point(self, row: int) -> bool:
        self.cursor.at = nearest(row, len(self.entries()))
        return True

    def scene(self) -> Page:
        entries = self.entries()
        menu = self.cursor.menu(entries)
        entry = entries[menu.selected]
        about = [Text(entry.about, Tone.DIM, 2)] if any(e.about for e in entries) else []
        parts = (*self.heading(), menu, *about)
        return Page(self.title(), parts, self.hints(entry), self.app.notice)
