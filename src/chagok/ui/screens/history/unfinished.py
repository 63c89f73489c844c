"""The games that can be continued."""

from chagok.core.problem import Problem
from chagok.replay.recording import Recording
from chagok.ui import routes
from chagok.ui.app import App, Screen
from chagok.ui.menus.deleting import ask_to_delete
from chagok.ui.menus.menu import moved, nearest
from chagok.ui.scene.page import Page, Row, Text, Tone
from chagok.ui.screens.history.final_board import FinalBoard
from chagok.ui.screens.history.saved import full_name, saved_table
from chagok.ui.stored.store import Saved, Store


class UnfinishedScreen(Screen):
    def __init__(self, app: App, games: list[Saved]) -> None:
        super().__init__(app)
        self._games = list(games)
        self._at = 0
        self._loading = False
        self._final = FinalBoard(app)
        if len(games) == 1:  # there is nothing to choose
            self._resume()
        else:
            self.point(0)

    def show(self) -> None:
        if not self._games:  # the last one went while another screen was on top
            self.app.pop()

    def work(self) -> None:
        self._final.work()

    def deadline(self) -> float | None:
        return self.app.now if self._final.busy else None

    def act(self, action: str) -> None:
        if self._loading:
            return
        self.point(moved(self._at, len(self._games), action))
        if action == "back":
            self.app.pop()
        elif action == "select":
            self._resume()
        elif action == "delete":
            self._ask_delete()

    def point(self, row: int) -> bool:
        self._at = nearest(row, len(self._games))
        if self._games:
            self._final.follow(self._games[self._at])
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
        app, game = self.app, self._games[self._at]
        ask_to_delete(
            app,
            app.say("Delete this game?"),
            full_name(app, game),
            app.say("It is unfinished, and could no longer be continued."),
            lambda store: store.discard(game.name),
            lambda: app.ask(lambda store: store.unfinished(), self._list),
        )

    def _list(self, games: list[Saved]) -> None:
        self._games = games
        self.point(self._at)
        if not games and self.app.showing(self):
            self.app.pop()

    def scene(self) -> Page:
        say = self.app.say
        delete = self.hint(say("delete"), "delete")
        table = saved_table(self.app, self._games, self._at, (delete,))
        status = Text(say("Loading...") if self._loading else "", Tone.DIM)
        parts = Row((self._final.board, table)), status
        hints = (
            self.hint(say("choose"), "up", "down"),
            self.hint(say("continue"), "select"),
            delete,
            self.hint(say("back"), "back"),
        )
        return Page(say("Unfinished games"), parts, hints, self.app.notice)
