"""The score tables, one ladder at a time."""

from chagok.core.problem import Problem, Translate
from chagok.core.ticks import clock
from chagok.match.ranking import Score
from chagok.ui.app import App, Screen
from chagok.ui.input.keys import Key
from chagok.ui.menus.menu import meaning, moved, nearest
from chagok.ui.scene.page import Hint, Page, Part, Table, Text, Tone
from chagok.ui.screens.history.watch import open_replay
from chagok.ui.views.words import day_and_time, game_title, per_second

SHOWN = 10


def ladder_title(score: Score, say: Translate) -> str:
    game, mode, level, _ = score.ladder
    if score.puzzle:
        return f"{say('Puzzle')} {level}"
    title = game_title(game, mode, score.label, say)
    return say("{title}, level {level}").format(title=title, level=level)


def ladder_table(scores: list[Score], say: Translate) -> Table:
    head = "#", say("Score"), say("Time"), say("Pieces"), say("Pieces/s"), say("Played")
    rows = tuple(
        (
            str(rank),
            f"{score.score:,}",
            clock(score.ticks, 2),
            str(score.pieces),
            per_second(score.pieces, score.ticks),
            day_and_time(score.played),
        )
        for rank, score in enumerate(scores, 1)
    )
    if scores[0].race:  # what a ladder is ranked by comes first
        head, *swapped = ((row[0], row[2], row[1], *row[3:]) for row in (head, *rows))
        rows = tuple(swapped)
    return Table(head, rows, ">>>>><")


class ScoresScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._ladders: list[list[Score]] = []
        self._status = Text(app.say("Loading..."), Tone.DIM)
        self._ladder = self._row = 0
        app.ask(lambda store: store.ladders(SHOWN), self._loaded, self._failed)

    def _loaded(self, ladders: list[list[Score]]) -> None:
        self._ladders = [top for top in ladders if not top[0].puzzle]  # those have their own list
        self._status = Text(self.app.say("No scores yet. Finish a game to set one."))

    def _failed(self, problem: Problem) -> None:
        self._status = Text(self.app.explain(problem), Tone.BAD)

    def key(self, key: Key) -> None:
        meant = meaning(key)
        if meant == "back":
            self.app.pop()
        elif not self._ladders:
            return
        elif meant == "pick":
            open_replay(self.app, self._ladders[self._ladder][self._row].replay)
        elif meant in ("left", "right"):
            self._ladder = (self._ladder + (1 if meant == "right" else -1)) % len(self._ladders)
            self._row = 0
        else:
            self._row = moved(self._row, len(self._ladders[self._ladder]), meant)

    def point(self, row: int) -> bool:
        self._row = nearest(row, len(self._ladders[self._ladder]))
        return True

    def scene(self) -> Page:
        say = self.app.say
        parts: tuple[Part, ...] = (self._status,)
        hints = [Hint("Esc", say("back"))]
        if self._ladders:
            scores = self._ladders[self._ladder]
            title = ladder_title(scores[0], say)
            parts = (
                Text(f"{title}  ({self._ladder + 1}/{len(self._ladders)})", Tone.STRONG),
                ladder_table(scores, say)._replace(selected=self._row),
            )
            hints[:0] = (
                Hint("← →", say("other tables")),
                Hint("↑ ↓", say("choose")),
                Hint("Enter", say("watch")),
            )
        return Page(say("Scores"), parts, tuple(hints), self.app.notice)
