"""The player's standing in one game's puzzles, as the store last gave it."""

from collections.abc import Callable

from chagok.core.problem import Problem
from chagok.learn.puzzle_progress import PUZZLE_PROGRESS, PuzzleProgress, Standing
from chagok.match.ranking import Score
from chagok.modes.puzzle import Puzzle as PuzzleMode
from chagok.ui.app import App
from chagok.ui.stored.store import Store


class StoredStanding:
    def __init__(self, app: App, game: str) -> None:
        self._app, self._game = app, game
        self._saved = Standing()
        self._scored: list[int] = []  # solved in `--mode puzzle`, which keeps a score for each

    @property
    def now(self) -> Standing:
        return self._saved.with_solved(self._scored)

    def load(self, then: Callable[[], None] = lambda: None) -> None:
        """In two requests, so that one damaged file does not hide what the other has."""

        def take_scores(tables: list[list[Score]]) -> None:
            solved = [best.table for best, *_ in tables if best.table.mode == PuzzleMode.name]
            self._scored = [table.level for table in solved if table.game == self._game]
            then()

        def take_progress(progress: PuzzleProgress) -> None:
            self._saved = progress.of(self._game)
            then()

        self._app.ask(lambda store: store.learning(PUZZLE_PROGRESS), take_progress)
        self._app.ask(lambda store: store.tables(1), take_scores)

    def change(
        self,
        change: Callable[[Standing], Standing],
        then: Callable[[Standing, Standing], None],
        failed: Callable[[Problem], None],
    ) -> None:
        """Once it is saved, `then` is given the standing before and after."""
        game = self._game

        def save(store: Store) -> tuple[Standing, Standing]:
            before = []

            def changed(progress: PuzzleProgress) -> PuzzleProgress:
                before.append(progress.of(game))  # another window may have moved it on
                return progress.with_standing(game, change(progress.of(game)))

            after = store.change_learning(PUZZLE_PROGRESS, changed).of(game)
            return before[-1], after

        def saved(standings: tuple[Standing, Standing]) -> None:
            before, self._saved = standings
            then(before, self._saved)

        self._app.ask(save, saved, failed)
