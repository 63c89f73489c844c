"""The menu that lies over a game."""

from collections.abc import Callable

from chagok.ui.app import App
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.menus.menu import Cursor, Entry, nearest
from chagok.ui.scene.page import Page, Part, Text, Tone

PAUSE_KEYS = MENU_KEYS.plus({"back": "escape"})  # since Q is a key of the game's


class PauseMenu:
    """It is not a screen, since the game must still be drawn beneath it."""

    def __init__(
        self,
        app: App,
        title: str,
        entries: Callable[[], list[Entry]],
        warning: str = "",
        about: str = "",
    ) -> None:
        """`title` is translated when it is shown, since the menu leads to the settings.

        `about` names what the warning is about.
        """
        self._app, self._title, self._entries, self._warning = app, title, entries, warning
        self._about = about
        self._cursor = Cursor()

    def act(self, action: str) -> None:
        self._cursor.act(action, self._entries())

    def point(self, row: int) -> None:
        self._cursor.at = nearest(row, len(self._entries()))

    def page(self) -> Page:
        app, say = self._app, self._app.say
        parts: list[Part] = [Text(self._warning, Tone.BAD)] if self._warning else []
        if self._about:
            parts.append(Text(self._about, Tone.STRONG))
        parts.append(self._cursor.menu(self._entries()))
        hints = (
            app.hint(PAUSE_KEYS, say("choose"), "up", "down"),
            app.hint(PAUSE_KEYS, say("select"), "select"),
            app.hint(PAUSE_KEYS, say("resume"), "back"),
        )
        return Page(say(self._title), tuple(parts), hints)
