"""One of the player's mistakes being played as a puzzle. It is not rated."""

from chagok.core.problem import Problem
from chagok.learn.task import Assist
from chagok.review.puzzle_file import MISTAKES
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry
from chagok.ui.scene.page import Text, Tone
from chagok.ui.screens.learn.task import TaskScreen


class MistakeScreen(TaskScreen):
    def __init__(self, app: App, route: routes.PlayMistake) -> None:
        self._puzzle, self._later = route
        super().__init__(app, self._puzzle.task(), Assist.ALONE)

    def caption(self) -> str:
        return self.app.say("From your game")

    def remarks(self) -> tuple[Text, ...]:
        """A well of full height leaves no room for words below it."""
        say, kind = self.app.say, self._puzzle.kind
        task = Text(say("Find a better move."), Tone.ACCENT)
        return (Text(say(kind.title), Tone.DIM), task) if kind else (task,)

    def on_solved(self) -> None:
        puzzle = self._puzzle
        self.app.ask(
            lambda store: store.change_learning(MISTAKES, lambda now: now.with_solved(puzzle))
        )

    def onward(self) -> list[Entry]:
        if not self._later:
            return [Entry(self.app.say("Done"), self.app.pop)]
        return [Entry(self.app.say("Next puzzle"), self._next)]

    def ways_out(self) -> list[Entry]:
        return [*super().ways_out(), *self.onward()]

    def _next(self) -> None:
        try:
            self.app.replace(routes.PlayMistake(self._later[0], self._later[1:]))
        except Problem as problem:  # its file has been edited
            self._later = self._later[1:]
            self.app.complain(problem.at(MISTAKES.name))
