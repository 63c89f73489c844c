"""Studying a replay for a results screen, between the player's keys."""

from collections.abc import Callable

from chagok.core.problem import Problem
from chagok.core.slices import Sliced, do_a_slice
from chagok.progress.study import Study
from chagok.replay.format import Replay
from chagok.ui.app import App


class Studying:
    """A screen calls `work` and `deadline` from its own. `study` is None until it is whole."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._work: Sliced[None] | None = None
        self.study: Study | None = None
        self.failed = False  # the replay has been deleted, or is damaged

    def load(
        self, name: str, seat: int | None, then: Callable[[Study], None] | None = None
    ) -> None:
        """Study one of the store's replays, judging the finesse of one seat."""
        self._app.ask(
            lambda store: store.replay(name),
            lambda replay: self.begin(replay, seat, then),
            self._give_up,
        )

    def begin(
        self, replay: Replay, seat: int | None, then: Callable[[Study], None] | None = None
    ) -> None:
        self._work = self._go_through(Study(replay, seat), then)

    def _go_through(self, study: Study, then: Callable[[Study], None] | None) -> Sliced[None]:
        try:
            yield from study.work()
        except Problem as problem:
            self._give_up(problem)
            return
        self.study = study
        if then:
            then(study)

    def _give_up(self, _: Problem) -> None:
        """The results do without what it would have shown."""
        self.failed = True

    def work(self) -> None:
        if self._work and do_a_slice(self._work):
            self._work = None

    def deadline(self) -> float | None:
        return self._app.now if self._work else None


def keep_key_counts(app: App, name: str, seat: int, study: Study) -> None:
    """Put a game's keys and finesse in the history. If that fails, `CatchUp` will try again."""
    counts = study.seats[seat].key_counts
    app.ask(lambda store: store.history.add_keys(name, counts), failed=lambda _: None)
