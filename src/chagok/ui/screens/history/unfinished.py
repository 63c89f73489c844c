"""The games that can be continued."""

from chagok.core.problem import Problem
from chagok.replay.recording import Recording
from chagok.ui import routes
from chagok.ui.app import App, Screen
from chagok.ui.menus.confirm import ConfirmScreen
from chagok.ui.menus.menu import Entry, moved, nearest
from chagok.ui.scene.page import Page, Text, Tone
from chagok.ui.screens.history.saved import full_name, saved_table
from chagok.ui.stored.store import Saved, Store


class UnfinishedScreen(Screen):
    def __init__(self, app: App, games: list[Saved]) -> None:
        super().__init__(app)
        self._games = list(games)
        self._at = 0
        self._loading = False
        if len(games) == 1:  # there is nothing to choose
            self._resume()

    def act(self, action: str) -> None:
        if self._loading:
            return
        self._at = moved(self._at, len(self._games), action)
        if action == "back":
            self.app.pop()
        elif action == "select":
            self._resume()
        elif action == "delete":
            self._ask_delete()

    def point(self, row: int) -> bool:
        self._at = nearest(row, len(self._games))
        return True

    def _resume(self) -> None:
        name = self._games[self._at].name
        self._loading = True

        def load(store: Store) -> Recording:
            replay = store.claim(name)
            try:
                return Recording.resume(replay)
            except Problem as problem:
                store.shelve(name)
                raise problem.at(name) from None

        def play(recording: Recording) -> None:
            if self.app.showing(self):
                self.app.replace(routes.Play(recording, saved_as=name))

        self.app.ask(load, play, self._failed)

    def _failed(self, problem: Problem) -> None:
        self._loading = False
        self.app.complain(problem)

    def _ask_delete(self) -> None:
        app, say = self.app, self.app.say
        game, delete = full_name(app, self._games[self._at]), Entry(say("Delete it"), self._delete)
        app.push(
            ConfirmScreen(app, say("Delete this game?"), game, say("Keep it"), delete, "delete")
        )

    def _delete(self) -> None:
        name = self._games.pop(self._at).name
        self._at = min(self._at, len(self._games) - 1)
        self.app.ask(lambda store: store.discard(name))
        if not self._games:
            self.app.pop()

    def scene(self) -> Page:
        say = self.app.say
        delete = self.hint(say("delete"), "delete")
        table = saved_table(self.app, self._games, self._at, (delete,))
        status = Text(say("Loading...") if self._loading else "", Tone.DIM)
        hints = (
            self.hint(say("choose"), "up", "down"),
            self.hint(say("continue"), "select"),
            delete,
            self.hint(say("back"), "back"),
        )
        return Page(say("Unfinished games"), (table, status), hints, self.app.notice)
