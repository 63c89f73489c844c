"""Every recorded game, the newest first."""

from chagok.ui.app import App, Screen
from chagok.ui.files import choose_file
from chagok.ui.host import Browser
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.menus.deleting import ask_to_delete
from chagok.ui.menus.menu import SIDEWAYS, moved, nearest
from chagok.ui.scene.page import Hint, Page, Part, Row, Text, Tone
from chagok.ui.screens.history.final_board import FinalBoard
from chagok.ui.screens.history.replay_filter import KINDS, Search
from chagok.ui.screens.history.saved import full_name, saved_table
from chagok.ui.screens.loading import open_replay
from chagok.ui.stored.store import Saved

PAGE_ROWS = 15


class ReplaysScreen(Screen):
    """Only the page on show is read, so thousands of replays cost nothing."""

    keys = MENU_KEYS.plus({"download": "f", "open_file": "o", "filter": "tab"})

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._count: int | None = None
        self._at = self._first = 0
        self._page: list[Saved] = []
        self._search: Search | None = None  # if only one kind is shown
        self._final = FinalBoard(app)

    def show(self) -> None:
        """Replays may have come or gone, so any search starts again."""
        self._search = self._search and Search(self._search.kind)
        self._load_page()

    def _load_page(self) -> None:
        first, search = self._at - self._at % PAGE_ROWS, self._search

        def loaded(answer: tuple[int, list[Saved]]) -> None:
            if search is not self._search:
                return
            count, page = answer
            self._at = nearest(self._at, count)
            if count and not page:  # all of the last page has been deleted
                self._load_page()
            else:
                self._first, self._count, self._page = first, count, page
                self._follow()

        if not search:
            self.app.ask(lambda store: store.replays(first, PAGE_ROWS), loaded)
        elif not self._must_search():
            loaded((len(search.found), search.found[first : first + PAGE_ROWS]))

    def _follow(self) -> None:
        if self._page:
            self._final.follow(self._page[self._row])

    def _must_search(self) -> bool:
        """It keeps at least one replay ahead of the page, so that the player can go on."""
        search, needed = self._search, self._at - self._at % PAGE_ROWS + PAGE_ROWS
        return bool(search and not search.finished and len(search.found) <= needed)

    def work(self) -> None:
        search = self._search
        if search and not search.waiting and self._must_search():
            search.waiting = True

            def found(answer: tuple[int, list[Saved]]) -> None:
                search.take(answer)
                self._load_page()

            self.app.ask(search.read_more, found)
        else:
            self._final.work()

    def deadline(self) -> float | None:
        searching = self._search and not self._search.waiting and self._must_search()
        return self.app.now if searching or self._final.busy else None

    def _next_kind(self) -> None:
        at = KINDS.index(self._search.kind) + 1 if self._search else 0
        self._search = Search(KINDS[at]) if at < len(KINDS) else None
        self._at, self._count, self._page = 0, None, []
        self._load_page()

    @property
    def _row(self) -> int:
        return nearest(self._at - self._first, len(self._page))

    def act(self, action: str) -> None:
        app, count, before = self.app, self._count or 0, self._at
        if action == "back":
            app.pop()
        elif action == "select" and self._page:
            open_replay(app, self._page[self._row].name)
        elif action == "delete" and self._page:
            self._ask_delete(self._page[self._row])
        elif action == "filter":
            self._next_kind()
        elif action == "open_file":
            choose_file(app)
        elif action == "download" and app.host.browser and self._page:
            self._download(app.host.browser, self._page[self._row].name)
        elif action in SIDEWAYS:
            self._at = nearest(before + PAGE_ROWS * SIDEWAYS[action], count)
        else:
            self._at = moved(before, count, action)
        if self._at // PAGE_ROWS != before // PAGE_ROWS:
            self._load_page()
        self._follow()

    def _ask_delete(self, game: Saved) -> None:
        app, say = self.app, self.app.say
        note = ""
        if game.setup and not game.ended and not game.setup.online:
            note = say("It is unfinished, and could no longer be continued.")
        elif game.setup and game.setup.scored and game.setup.mode.scored:
            note = say("Any score that it set is kept.")
        ask_to_delete(
            app,
            say("Delete this replay?"),
            full_name(app, game),
            note,
            lambda store: store.delete_replay(game.name),
            self.show,
        )

    def _download(self, browser: Browser, name: str) -> None:
        self.app.ask(lambda _: browser.download_replay(name))  # after any writes to it

    def close(self) -> None:
        self.app.notice = None  # on another list, "Deleted." would seem to be about that one

    def point(self, row: int) -> bool:
        self._at = nearest(self._first + row, self._count or 0)
        if not 0 <= self._at - self._first < PAGE_ROWS:
            self._load_page()
        self._follow()
        return True

    def scene(self) -> Page:
        say, title = self.app.say, self.app.say("Replays")
        empty = say("Loading...") if self._count is None else say("There are no replays.")
        part: Part = Text(empty, Tone.DIM)
        if self._search:
            title += f": {say(self._search.kind.title)}"
        if self._page:
            more = "+" if self._search and not self._search.finished else ""
            title += f"  ({self._at + 1}/{self._count}{more})"
            table = saved_table(self.app, self._page, self._row, self._row_buttons())
            part = Row((self._final.board, table))
        return Page(title, (part,), self._hints(), self.app.notice)

    def _row_buttons(self) -> tuple[Hint, ...]:
        say = self.app.say
        delete = self.hint(say("delete"), "delete")
        if self.app.host.browser:
            return self.hint(say("download"), "download"), delete
        return (delete,)

    def _hints(self) -> tuple[Hint, ...]:
        say, hints = self.app.say, []
        if self._page:
            has_pages = bool(self._count and self._count > PAGE_ROWS)
            if self.app.host.graphics or not has_pages:  # a terminal has no room for both
                hints.append(self.hint(say("choose"), "up", "down"))
            if has_pages:
                hints.append(self.hint(say("pages"), "left", "right"))
            hints.append(self.hint(say("watch"), "select"))
            hints += self._row_buttons()
        if self._page or self._search:
            hints.append(self.hint(say("filter"), "filter"))
        hints.append(self.hint(say("back"), "back"))
        if self.app.host.browser or self.app.host.read_file:
            hints.append(self.hint(say("open a file"), "open_file"))
        return tuple(hints)
