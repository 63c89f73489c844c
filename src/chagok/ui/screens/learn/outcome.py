"""The menu that stands beside the well once a task is over."""

from collections.abc import Callable

from chagok.ui.app import App
from chagok.ui.menus.menu import Entry
from chagok.ui.menus.pause import PAUSE_KEYS, PauseMenu
from chagok.ui.scene.page import Page, Text


class OutcomeMenu(PauseMenu):
    def __init__(self, app: App, title: str, entries: Callable[[], list[Entry]]) -> None:
        super().__init__(app, title, entries)
        self.notes: list[Text] = []  # short lines above the entries

    def page(self) -> Page:
        """There is no game to resume, so Esc leaves."""
        page = super().page()
        leave = self._app.hint(PAUSE_KEYS, self._app.say("back"), "back")
        return page._replace(parts=(*self.notes, *page.parts), hints=(*page.hints[:-1], leave))
