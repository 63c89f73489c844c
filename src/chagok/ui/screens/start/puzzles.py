"""Choosing a puzzle. A solved one is a score in a table of its own."""

from chagok.chains.game_type import CHAINS
from chagok.chains.puzzles import LESSONS, PUZZLES
from chagok.core.ticks import clock
from chagok.match.ranking import Score
from chagok.match.setup import task_setup
from chagok.modes.puzzle import Puzzle
from chagok.ui import routes
from chagok.ui.app import App, Screen
from chagok.ui.menus.menu import moved, nearest
from chagok.ui.scene.page import Page, Row, Table, Text, Tone
from chagok.ui.scene.pictures import Board


class PuzzlesScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._solved: dict[int, Score] = {}
        self._at = 0

    def show(self) -> None:
        self.app.ask(lambda store: store.tables(1), self._loaded)

    def _loaded(self, tables: list[list[Score]]) -> None:
        self._solved = {
            best.table.level: best for best, *_ in tables if best.table.mode == Puzzle.name
        }
        # Move on to the first one from here that is still to do.
        waiting = [at for at in range(self._at, len(PUZZLES)) if at + 1 not in self._solved]
        self._at = waiting[0] if waiting else self._at

    def act(self, action: str) -> None:
        self._at = moved(self._at, len(PUZZLES), action)
        if action == "back":
            self.app.pop()
        elif action == "select":
            self.app.open(routes.Play(task_setup(CHAINS.name, Puzzle(number=self._at + 1))))

    def point(self, row: int) -> bool:
        self._at = nearest(row, len(PUZZLES))
        return True

    def scene(self) -> Page:
        say = self.app.say
        rows = tuple(
            (
                str(number),
                say(LESSONS[puzzle.lesson].title),
                say("{count}-chain", count=puzzle.goal),
                str(len(puzzle.pairs.split())),
                clock(self._solved[number].ticks, 1) if number in self._solved else "-",
            )
            for number, puzzle in enumerate(PUZZLES, 1)
        )
        head = "#", say("Lesson"), say("Goal"), say("Pairs"), say("Solved in")
        title = say(
            "Puzzles: {solved} of {count} solved", solved=len(self._solved), count=len(rows)
        )
        advice = Text(say(LESSONS[PUZZLES[self._at].lesson].advice), Tone.DIM, 3)
        hints = (
            self.hint(say("choose"), "up", "down"),
            self.hint(say("start"), "select"),
            self.hint(say("back"), "back"),
        )
        board = Board(*CHAINS.default_rules.size, PUZZLES[self._at].start.rows, round=True)
        listed = Row((board, Table(head, rows, "><>>>", self._at)))
        return Page(title, (listed, advice), hints, self.app.notice)
