"""The menu that lies over a paused game."""

from collections.abc import Callable

from chagok.ui.app import App
from chagok.ui.input.keys import Key
from chagok.ui.menus.menu import Cursor, Entry, nearest
from chagok.ui.scene.page import Hint, Page, Text, Tone

COMMANDS = ("pause", "quit", "restart")
# The menu's own keys come first, whatever they are bound to.
_OWN_KEYS = {"escape": "pause", "enter": "", "up": "", "down": ""}


class Pause:
    def __init__(
        self, app: App, entries: Callable[[], list[Entry]], warning: str = "", title: str = ""
    ) -> None:
        self._app, self._entries, self._warning, self._title = app, entries, warning, title
        self._cursor = Cursor()

    def key(self, key: Key, commands: dict[str, str]) -> str:
        """A key that stands for one of the game's commands is left to the game, and given back."""
        command = _OWN_KEYS.get(key.name, commands.get(key.name, ""))
        if command in COMMANDS:
            return command * key.struck
        self._cursor.key(key, self._entries())
        return ""

    def point(self, row: int) -> None:
        self._cursor.at = nearest(row, len(self._entries()))

    def page(self) -> Page:
        say, menu = self._app.say, self._cursor.menu(self._entries())
        warning = [Text(self._warning, Tone.BAD)] * bool(self._warning)
        hints = Hint("↑ ↓", say("choose")), Hint("Enter", say("select")), Hint("Esc", say("resume"))
        return Page(self._title or say("PAUSED"), (*warning, menu), hints)
