"""Filling the history from older games, while a screen that shows progress is open."""

from collections.abc import Callable, Iterator

from chagok.core.problem import Problem
from chagok.ui.app import App
from chagok.ui.stored.store import Store


class CatchUp:
    """A screen calls `work` and `deadline` from its own, so this stops while a game is on top."""

    def __init__(self, app: App, then: Callable[[], None]) -> None:
        """`then` is called after each tenth of the work, and at the end."""
        self._app, self._then, self._player = app, then, app.settings.name
        self._steps: Iterator[float] | None = None
        self._waiting = False  # for the store
        self.finished = False
        self.part_done = 0.0

    def deadline(self) -> float | None:
        return None if self.finished or self._waiting else self._app.now

    def work(self) -> None:
        if not (self.finished or self._waiting):
            self._waiting = True
            self._app.ask(self._step, self._stepped, self._failed)

    def _step(self, store: Store) -> float | None:
        self._steps = self._steps or store.catch_up(self._player)
        return next(self._steps, None)

    def _stepped(self, part_done: float | None) -> None:
        self._waiting, self.finished = False, part_done is None
        tenths_before = int(10 * self.part_done)
        self.part_done = 1.0 if part_done is None else part_done
        if int(10 * self.part_done) > tenths_before:
            self._then()

    def _failed(self, problem: Problem) -> None:
        self.finished = True
        self._app.complain(problem)
        self._then()
