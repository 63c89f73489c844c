"""Every recorded game, the newest first."""

from chagok.ui.app import App, Screen
from chagok.ui.browser import Browser
from chagok.ui.input.keys import Key
from chagok.ui.menus.menu import meaning, moved, nearest
from chagok.ui.scene.page import Hint, Page, Part, Text, Tone
from chagok.ui.screens.history.unfinished import saved_table
from chagok.ui.screens.history.watch import open_replay
from chagok.ui.stored.store import Saved

PAGE_ROWS = 15


class ReplaysScreen(Screen):
    """Only the page on show is read, so thousands of replays cost nothing."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._count: int | None = None
        self._at = self._first = 0
        self._page: list[Saved] = []

    def show(self) -> None:
        first = self._at - self._at % PAGE_ROWS

        def loaded(answer: tuple[int, list[Saved]]) -> None:
            self._first, (self._count, self._page) = first, answer

        self.app.ask(lambda store: store.replays(first, PAGE_ROWS), loaded)

    @property
    def _row(self) -> int:
        return nearest(self._at - self._first, len(self._page))

    def key(self, key: Key) -> None:
        meant, count, before = meaning(key), self._count or 0, self._at
        if meant == "back":
            self.app.pop()
        elif meant == "pick" and self._page:
            open_replay(self.app, self._page[self._row].name)
        elif key.name in ("o", "f") and key.struck and self.app.host.browser:
            self._use_files(self.app.host.browser, opening=key.name == "o")
        elif meant in ("left", "right"):
            self._at = nearest(before + PAGE_ROWS * (1 if meant == "right" else -1), count)
        else:
            self._at = moved(before, count, meant)
        if self._at // PAGE_ROWS != before // PAGE_ROWS:
            self.show()

    def _use_files(self, browser: Browser, opening: bool) -> None:
        if opening:
            browser.choose_replay()
        elif self._page:
            name = self._page[self._row].name
            self.app.ask(lambda _: browser.download_replay(name))

    def point(self, row: int) -> bool:
        self._at = nearest(self._first + row, self._count or 0)
        if not 0 <= self._at - self._first < PAGE_ROWS:
            self.show()
        return True

    def scene(self) -> Page:
        say, title = self.app.say, self.app.say("Replays")
        hints = [Hint("Esc", say("back"))]
        empty = say("Loading...") if self._count is None else say("No games have been played yet.")
        part: Part = Text(empty, Tone.DIM)
        if self._page:
            title += f"  ({self._at + 1}/{self._count})"
            part = saved_table(self.app, self._page, self._row)
            hints[:0] = (
                Hint("↑ ↓", say("choose")),
                *[Hint("← →", say("other pages"))] * ((self._count or 0) > PAGE_ROWS),
                Hint("Enter", say("watch")),
            )
        if self.app.host.browser:
            hints += [Hint("F", say("download"))] * bool(self._page) + [
                Hint("O", say("open a file"))
            ]
        return Page(title, (part,), tuple(hints), self.app.notice)
