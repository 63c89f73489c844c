"""A puzzle from a link being played. It is not rated, and its hints have to be searched for."""

from chagok.chains.rules import TSU
from chagok.core.problem import N_
from chagok.core.slices import Sliced, do_a_slice
from chagok.learn.linked_puzzle import MOST_PREVIEWS, LinkedPuzzle, SearchingGuide, Verdict
from chagok.learn.task import Assist
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry
from chagok.ui.screens.learn.task import TaskScreen
from chagok.ui.views.goals import nazo_sentence

_NO_SOLUTION = {
    Verdict.NO_WAY: N_("The search found no solution."),
    Verdict.TOO_LONG: N_("No hint: there are too many pairs left to search."),
}


class LinkedPuzzleScreen(TaskScreen):
    def __init__(self, app: App, puzzle: LinkedPuzzle) -> None:
        self._puzzle, self._guide = puzzle, SearchingGuide(puzzle)
        self._thinking: Sliced[None] | None = None
        self._thinking_for = 0  # the match's count of moves
        self._verdict: Verdict | None = None
        super().__init__(app, puzzle.task(self._guide), Assist.ALONE)

    def begin(self, watching: bool = False) -> None:
        self._stop_thinking()
        super().begin(watching)

    def caption(self) -> str:
        return self.app.say("Puzzle from a link")

    def words(self) -> str:
        task = nazo_sentence(self._puzzle.nazo).render(self.app.translate)
        pairs = self._puzzle.pairs[self.match.game.pieces :]
        if len(pairs) <= 1 + MOST_PREVIEWS:
            return task
        return f"{task} {self.app.say('Pairs: {pairs}', pairs=' '.join(pairs))}"

    def no_hint(self) -> str:
        if self._thinking:
            return self.app.say("Thinking...")
        if self._verdict is Verdict.NO_WAY and not self.match.game.pieces:
            return self.app.say("No move will help.")
        return self.app.say("No hint.") if self._verdict is Verdict.TOO_LONG else super().no_hint()

    def onward(self) -> list[Entry]:
        return [Entry(self.app.say("Done"), self.app.pop)]

    def ways_out(self) -> list[Entry]:
        say = self.app.say
        return [Entry(say("Show me"), self._find_solution), Entry(say("Practice"), self._practise)]

    def _practise(self) -> None:
        self.app.replace(routes.practice_from(TSU, self.app.random(), self._puzzle.start))

    # Searching

    def on_helped(self) -> None:
        self._start_thinking(then_watch=False)

    def _find_solution(self) -> None:
        self.begin()
        self.command("hint")  # which shows that it is thinking
        self._start_thinking(then_watch=True)

    def _start_thinking(self, then_watch: bool) -> None:
        if self.match.game.in_hand and self.app.take_worker():
            self.needs_worker = True
            self._thinking, self._thinking_for = self._think(then_watch), self.match.moves

    def _think(self, then_watch: bool) -> Sliced[None]:
        self._verdict = verdict = yield from self._guide.search(self.match)
        if verdict is Verdict.FOUND:
            if then_watch:
                self.begin(watching=True)
        elif verdict is Verdict.TOO_LONG or not self.match.game.pieces:
            self.app.notify(self.app.say(_NO_SOLUTION[verdict]))

    def _stop_thinking(self) -> None:
        self._thinking, self.needs_worker = None, False
        self.app.release_worker()

    def work(self) -> None:
        if not self._thinking:
            return
        moved_on = self._thinking_for != self.match.moves or not self.match.game.in_hand
        if moved_on or do_a_slice(self._thinking):
            self._stop_thinking()
            self.view.refresh()

    def deadline(self) -> float | None:
        return self.app.now if self._thinking else super().deadline()
