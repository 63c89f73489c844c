"""Choosing a puzzle. A solved one is a score on a ladder of its own."""

from chagok.chains.puzzles import PUZZLES
from chagok.core.ticks import clock
from chagok.match.ranking import Score
from chagok.match.setup import puzzle_setup
from chagok.ui.app import App, Screen
from chagok.ui.input.keys import Key
from chagok.ui.menus.menu import meaning, moved, nearest
from chagok.ui.scene.page import Hint, Page, Table, Text, Tone
from chagok.ui.screens.play.play import PlayScreen
from chagok.ui.views.words import LESSONS


class PuzzlesScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._solved: dict[int, Score] = {}
        self._at = 0

    def show(self) -> None:
        self.app.ask(lambda store: store.ladders(1), self._loaded)

    def _loaded(self, ladders: list[list[Score]]) -> None:
        self._solved = {top[0].ladder.level: top[0] for top in ladders if top[0].puzzle}
        # Move on to the first one from here that is still to do.
        waiting = [at for at in range(self._at, len(PUZZLES)) if at + 1 not in self._solved]
        self._at = waiting[0] if waiting else self._at

    def key(self, key: Key) -> None:
        meant = meaning(key)
        self._at = moved(self._at, len(PUZZLES), meant)
        if meant == "back":
            self.app.pop()
        elif meant == "pick":
            self.app.push(PlayScreen.begin(self.app, puzzle_setup(self._at + 1)))

    def point(self, row: int) -> bool:
        self._at = nearest(row, len(PUZZLES))
        return True

    def scene(self) -> Page:
        say = self.app.say
        rows = tuple(
            (
                str(number),
                say(LESSONS[puzzle.lesson][0]),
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
        advice = Text(say(LESSONS[PUZZLES[self._at].lesson][1]), Tone.DIM, 3)
        hints = Hint("↑ ↓", say("choose")), Hint("Enter", say("start")), Hint("Esc", say("back"))
        return Page(title, (Table(head, rows, "><>>>", self._at), advice), hints, self.app.notice)
