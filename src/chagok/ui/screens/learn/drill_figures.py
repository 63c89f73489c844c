"""The profile's page of drills: each one's best, and a graph of its latest runs."""

from functools import partial

from chagok.learn.drills import DRILL_FIGURES, DRILLS, Drill, DrillProgress
from chagok.match.games import GAMES
from chagok.ui.app import App, Screen
from chagok.ui.menus.menu import moved, nearest
from chagok.ui.scene.page import Page, Part, Table, Text, Tone
from chagok.ui.scene.pictures import Axis, Chart, Curve
from chagok.ui.screens.learn.drill_run import drill_screen, drill_title


class DrillFiguresScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._progress = DrillProgress()
        self._at = 0

    def show(self) -> None:
        self.app.ask(
            lambda store: store.learning(DRILL_FIGURES), partial(setattr, self, "_progress")
        )

    def _played(self) -> list[tuple[str, Drill, int]]:
        """Each game, drill and level that has a figure."""
        return [
            (game, drill, level)
            for game, drills in DRILLS.items()
            for drill in drills
            for level in drill.levels
            if self._progress.figures(drill.key(level))
        ]

    def act(self, action: str) -> None:
        played = self._played()
        self._at = moved(self._at, len(played), action)
        if action == "back":
            self.app.pop()
        elif action == "select" and played:
            _, drill, level = played[self._at]
            self.app.push(drill_screen(self.app, drill, level))

    def point(self, row: int) -> bool:
        self._at = nearest(row, len(self._played()))
        return True

    def scene(self) -> Page:
        say, played = self.app.say, self._played()
        hints = [self.hint(say("back"), "back")]
        parts: tuple[Part, ...] = (
            Text(say("The drills are under Learn. Your figures will be here."), Tone.DIM),
        )
        if played:
            head = say("Game"), say("Drill"), say("Best"), say("Latest")
            table = Table(head, tuple(self._row(*each) for each in played), "<<>>", self._at)
            parts = self._chart(*played[self._at][1:]), table
            hints[:0] = self.hint(say("choose"), "up", "down"), self.hint(say("start"), "select")
        return Page(say("Drills"), parts, tuple(hints), self.app.notice)

    def _row(self, game: str, drill: Drill, level: int) -> tuple[str, ...]:
        app, key = self.app, drill.key(level)
        best, latest = self._progress.best(key), self._progress.figures(key)[-1]
        return app.say(GAMES[game].title), drill_title(app, drill, level), str(best), str(latest)

    def _chart(self, drill: Drill, level: int) -> Chart:
        say, key = self.app.say, drill.key(level)
        figures, best = self._progress.figures(key), self._progress.best(key)
        title = say("Best {best}", best=say(drill.figure, count=best))
        across = Axis(0, len(figures) - 1, say("earlier"), say("latest"))
        curve = Curve("", tuple(enumerate(figures)))
        return Chart(title, (curve,), across, Axis(0, best, "0", str(best)), title)
