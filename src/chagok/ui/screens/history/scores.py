"""The score tables, one at a time."""

from chagok.core.problem import Phrase, Problem, Translate
from chagok.core.ticks import clock
from chagok.match.games import GAMES
from chagok.match.ranking import Score
from chagok.progress.daily import challenge_day
from chagok.ui.app import App, Screen
from chagok.ui.menus.deleting import ask_to_delete
from chagok.ui.menus.menu import moved, nearest
from chagok.ui.scene.page import Page, Part, Table, Text, Tone
from chagok.ui.screens.loading import open_replay
from chagok.ui.views.figures import headline_of
from chagok.ui.views.words import day_and_time, per_second, unusual_rules

SHOWN = 10


def table_title(score: Score, say: Translate) -> str:
    game = Phrase(GAMES[score.table.game].title)
    title = score.mode.table_title(game, unusual_rules(score.label, say), score.table.level)
    if day := challenge_day(score.table):
        played = score.mode.game_title(game, "")
        title = Phrase("{title}, daily challenge of {day}", title=played, day=day)
    elif score.table.seed is not None:
        title = Phrase("{title}, seed {seed}", title=title, seed=score.table.seed)
    return title.render(say)


def scores_table(scores: list[Score], say: Translate) -> Table:
    columns = {
        say("Score"): [f"{score.score:,}" for score in scores],
        say("Time"): [clock(score.ticks, 2) for score in scores],
        say("Pieces"): [str(score.pieces) for score in scores],
        say("Pieces/s"): [per_second(score.pieces, score.ticks) for score in scores],
        say("Played"): [day_and_time(score.played) for score in scores],
    }
    # What a table is ranked by comes first.
    ranked_by = say("Time") if scores[0].mode.ranked_by_time else say("Score")
    ranks = [str(rank) for rank in range(1, len(scores) + 1)]
    columns = {"#": ranks, ranked_by: columns.pop(ranked_by), **columns}
    return Table(tuple(columns), tuple(zip(*columns.values(), strict=True)), ">>>>><")


class ScoresScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._tables: list[list[Score]] = []
        self._status = Text(app.say("Loading..."), Tone.DIM)
        self._table = self._row = 0
        self._load()

    def _load(self) -> None:
        self.app.ask(lambda store: store.tables(SHOWN), self._loaded, self._failed)

    def _loaded(self, tables: list[list[Score]]) -> None:
        showing = self._tables[self._table][0].table if self._tables else None
        # Puzzles have a list of their own.
        self._tables = [top for top in tables if not top[0].mode.task_parameter]
        self._status = Text(self.app.say("No scores yet. Finish a game to set one."))
        # Deleting a score can change the order of the tables, or take one away.
        keys = [top[0].table for top in self._tables]
        if showing in keys:
            self._table = keys.index(showing)
            self._row = nearest(self._row, len(self._tables[self._table]))
        else:
            self._table, self._row = nearest(self._table, len(keys)), 0

    def _failed(self, problem: Problem) -> None:
        self._status = Text(self.app.explain(problem), Tone.BAD)

    def act(self, action: str) -> None:
        if action == "back":
            self.app.pop()
        elif not self._tables:
            return
        elif action == "select":
            open_replay(self.app, self._tables[self._table][self._row].replay)
        elif action == "delete":
            self._ask_delete(self._tables[self._table][self._row])
        elif action in ("left", "right"):
            self._table = (self._table + (1 if action == "right" else -1)) % len(self._tables)
            self._row = 0
        else:
            self._row = moved(self._row, len(self._tables[self._table]), action)

    def _ask_delete(self, score: Score) -> None:
        say = self.app.say
        row = f"#{self._row + 1}  {headline_of(score)}  {day_and_time(score.played)}"
        ask_to_delete(
            self.app,
            say("Delete this score?"),
            [table_title(score, say), row],
            say("This does not delete its replay."),
            lambda store: store.delete_score(score.replay),
            self._load,
        )

    def close(self) -> None:
        self.app.notice = None  # on another list, "Deleted." would seem to be about that one

    def point(self, row: int) -> bool:
        self._row = nearest(row, len(self._tables[self._table]))
        return True

    def scene(self) -> Page:
        say = self.app.say
        parts: tuple[Part, ...] = (self._status,)
        hints = [self.hint(say("back"), "back")]
        if self._tables:
            scores = self._tables[self._table]
            title = table_title(scores[0], say)
            delete = self.hint(say("delete"), "delete")
            parts = (
                Text(f"{title}  ({self._table + 1}/{len(self._tables)})", Tone.STRONG),
                scores_table(scores, say)._replace(selected=self._row, buttons=(delete,)),
            )
            hints[:0] = (
                self.hint(say("other tables"), "left", "right"),
                self.hint(say("choose"), "up", "down"),
                self.hint(say("watch"), "select"),
                delete,
            )
        return Page(say("Scores"), parts, tuple(hints), self.app.notice)
