"""One puzzle being played. The next takes its place."""

from collections.abc import Callable

from chagok.core.problem import Problem
from chagok.learn.puzzle import DIFFICULTIES, THEMES
from chagok.learn.puzzle_file import puzzles_of
from chagok.learn.puzzle_progress import Standing
from chagok.learn.task import Assist
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry
from chagok.ui.menus.pause import PauseMenu
from chagok.ui.scene.page import Fact, Text, Tone
from chagok.ui.screens.learn.outcome import OutcomeMenu
from chagok.ui.screens.learn.task import TaskScreen
from chagok.ui.screens.puzzles.standing import StoredStanding
from chagok.ui.views.goals import goal_sentence


class PuzzleScreen(TaskScreen):
    def __init__(self, app: App, route: routes.PlayPuzzle) -> None:
        self._puzzle, self._later = route
        self._standing = StoredStanding(app, self._puzzle.game)
        self._tried = False  # it has been solved or missed, so the rating is settled
        self._notes: list[Text] = []  # what the store has made of that
        super().__init__(app, self._puzzle.task(), Assist.ALONE)
        self._standing.load()

    def caption(self) -> str:
        return self.app.say("Puzzle {number}", number=self._puzzle.number)

    def facts(self) -> tuple[Fact, ...]:
        puzzle = self._puzzle
        return (Fact(self.app.say(DIFFICULTIES[puzzle.difficulty]), str(puzzle.rating), Tone.DIM),)

    def words(self) -> str:
        app, puzzle = self.app, self._puzzle
        advice = app.say(THEMES[puzzle.game][puzzle.theme].advice)
        return f"{goal_sentence(puzzle.goal).render(app.translate)} {advice}"

    def no_hint(self) -> str:
        """The player may be on the way to another solution, so it does not say that they erred."""
        return self.app.say("No hint from here. Undo to get one.")

    # Progress

    def on_solved(self) -> None:
        if self._tried:
            self._save(lambda standing: standing.with_solved([self._puzzle.number]))
        else:
            self._end_the_try(solved=True)

    def on_failed(self) -> None:
        if not self._tried:
            self._end_the_try(solved=False)

    def on_helped(self) -> None:
        if not self._tried:
            self._notes.append(Text(self.app.say("Help is a miss."), Tone.DIM))
        self.on_failed()

    def _end_the_try(self, solved: bool) -> None:
        self._tried = True
        self._save(lambda standing: standing.after_try(self._puzzle, solved))

    def _save(self, change: Callable[[Standing], Standing]) -> None:
        self._standing.change(change, self._saved, self._not_saved)

    def _saved(self, before: Standing, after: Standing) -> None:
        if after.tries == before.tries:  # only the solved mark is new
            return
        say, change = self.app.say, after.rating - before.rating
        rating = say("Rating {rating}", rating=after.rating)
        if change:
            self._notes.append(
                Text(f"{rating} ({change:+})", Tone.GOOD if change > 0 else Tone.BAD)
            )
        else:
            self._notes.append(Text(rating, Tone.DIM))
        if after.has_missed(self._puzzle):
            self._notes.append(Text(say("It will come back."), Tone.DIM))

    def _not_saved(self, problem: Problem) -> None:
        note = Text(self.app.say("Not saved."), Tone.BAD)
        if note not in self._notes:
            self._notes.append(note)
        self.app.complain(problem)

    def open_menu(self, menu: PauseMenu) -> None:
        if isinstance(menu, OutcomeMenu):
            menu.notes = self._notes  # the same list, since the store may answer later
        super().open_menu(menu)

    # Going on

    def onward(self) -> list[Entry]:
        if self._later == ():
            return [Entry(self.app.say("Done"), self.app.pop)]
        return [Entry(self.app.say("Next puzzle"), self._next)]

    def ways_out(self) -> list[Entry]:
        return [*super().ways_out(), *self.onward()]

    def _next(self) -> None:
        app, standing = self.app, self._standing.now
        if self._later:
            unsolved = (
                n for n, each in enumerate(self._later) if each.number not in standing.solved
            )
            puzzle, *later = self._later[next(unsolved, 0) :]
            app.replace(routes.PlayPuzzle(puzzle, tuple(later)))
        else:
            puzzles = puzzles_of(self._puzzle.game, app.host.course("puzzles"))
            others = [puzzle for puzzle in puzzles if puzzle.number != self._puzzle.number]
            app.replace(routes.PlayPuzzle(standing.next_puzzle(others, app.random)))
