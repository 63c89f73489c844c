"""The games that can be continued."""

from chagok.core.problem import Problem
from chagok.core.ticks import clock
from chagok.replay.recording import Recording
from chagok.ui.app import App, Screen
from chagok.ui.input.keys import Key
from chagok.ui.input.pads import TOUCH
from chagok.ui.menus.menu import meaning, moved, nearest
from chagok.ui.scene.page import Hint, Page, Table, Text, Tone
from chagok.ui.screens.play.play import screen_to_play
from chagok.ui.stored.store import Saved, Store
from chagok.ui.views.words import day_and_time, describe


def summary(app: App, saved: Saved) -> str:
    _, game, time, _ = columns(app, saved)
    return f"{game}  {time}"


def columns(app: App, saved: Saved) -> tuple[str, str, str, str]:
    if not saved.setup:
        return day_and_time(saved.played), app.say("(cannot be read)"), "", ""
    time = clock(max(0, saved.ticks - saved.setup.countdown))
    score = f"{saved.score:,}" if len(saved.setup.seats) == 1 else ""
    return day_and_time(saved.played), describe(saved.setup, app.translate), time, score


def saved_table(app: App, games: list[Saved], selected: int) -> Table:
    head = app.say("Played"), app.say("Game"), app.say("Time"), app.say("Score")
    return Table(head, tuple(columns(app, saved) for saved in games), "<<>>", selected)


class UnfinishedScreen(Screen):
    def __init__(self, app: App, games: list[Saved]) -> None:
        super().__init__(app)
        self._games = list(games)
        self._at = 0
        self._deleting = False
        self._loading = False

    def key(self, key: Key) -> None:
        meant = meaning(key)
        if self._loading or not meant:
            return
        deleting, self._deleting = self._deleting, False
        self._at = moved(self._at, len(self._games), meant)
        if meant == "back":
            self.app.pop()
        elif meant == "pick":
            self.resume()
        elif meant == "delete" and deleting:
            self._delete()
        elif meant == "delete":
            self._deleting = True

    def point(self, row: int) -> bool:
        self._deleting &= row == self._at
        self._at = nearest(row, len(self._games))
        return True

    def resume(self) -> None:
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
                self.app.replace(screen_to_play(self.app, recording, name, paused=True))

        self.app.ask(load, play, self._failed)

    def _failed(self, problem: Problem) -> None:
        self._loading = False
        self.app.complain(problem)

    def _delete(self) -> None:
        name = self._games.pop(self._at).name
        self._at = min(self._at, len(self._games) - 1)
        self.app.ask(lambda store: store.discard(name))
        if not self._games:
            self.app.pop()

    def scene(self) -> Page:
        say = self.app.say
        table = saved_table(self.app, self._games, self._at)
        status = Text(say("Loading...") if self._loading else "", Tone.DIM)
        if self._deleting:
            by_touch = say("Tap Delete again to delete this game.") * (self.app.pad == TOUCH)
            status = Text(by_touch or say("Press Del again to delete this game."), Tone.BAD)
        hints = (
            Hint("↑ ↓", say("choose")),
            Hint("Enter", say("continue")),
            Hint("Del", say("delete")),
            Hint("Esc", say("back")),
        )
        return Page(say("Unfinished games"), (table, status), hints, self.app.notice)
