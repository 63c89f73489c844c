"""The practice room's menu of tools, for which a gamepad or a phone has too few buttons."""

from collections.abc import Callable

from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, MenuScreen


class ToolsScreen(MenuScreen):
    def __init__(self, app: App, entries: Callable[[], list[Entry]]) -> None:
        super().__init__(app)
        self._entries = entries

    def title(self) -> str:
        return self.app.say("Tools")

    def entries(self) -> list[Entry]:
        return self._entries()
