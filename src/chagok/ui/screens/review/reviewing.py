"""Reviewing one player's game between keys, and keeping what is found. Two screens share this."""

from functools import partial

from chagok.bots.advisers import adviser_for
from chagok.core.problem import Problem
from chagok.core.ticks import SECOND
from chagok.review.keeping import own_attempt
from chagok.review.puzzle_file import MISTAKES, puzzles_from
from chagok.review.puzzles import MistakePuzzle
from chagok.review.review import Review
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.scene.page import Tone
from chagok.ui.scene.pictures import Chart
from chagok.ui.stored.store import Store
from chagok.ui.views.review import chart_of, failure_of

SLICES_AT_ONCE = 8
PER_CENT_A_PICTURE = 4  # to draw after every move would take longer than the review


class Reviewing:
    """A screen calls `work` and `deadline` from its own."""

    def __init__(self, app: App, route: routes.Review, seat: int) -> None:
        self._app, self._name = app, route.name
        self.review = Review(route.timeline, seat, partial(adviser_for, app.host.engine))
        self._work = self.review.work()
        self._work_at = app.now
        self.chart: Chart | None = None  # once the moves are known
        self.per_cent = 0
        self.changes = 0  # this rises whenever there is something new to show
        self.puzzles: list[MistakePuzzle] = []  # once it has finished
        self.is_own: bool | None = None  # whether it is in the profile; None until that is known
        self.has_kept_puzzles = False

    def deadline(self) -> float | None:
        return None if self.review.finished else max(self._work_at, self._app.now)

    def work(self) -> None:
        app, review = self._app, self.review
        if review.finished or app.now < self._work_at:
            return
        had_failed = review.problem
        for _ in range(SLICES_AT_ONCE):
            if ticks := next(self._work, None):
                self._work_at = app.now + ticks / SECOND
                break
        if not had_failed and (failure := failure_of(review)):
            app.notify(failure.render(app.translate), Tone.BAD)
        if review.compiling is not None:
            app.notify(app.say("Compiling the engine, once only: {done}%", done=review.compiling))
        per_cent = int(100 * review.part_done) // PER_CENT_A_PICTURE * PER_CENT_A_PICTURE
        if per_cent != self.per_cent:
            self.per_cent, self.changes = per_cent, self.changes + 1
            self.chart = chart_of(review, app.translate) if review.turns else None
        if review.finished:
            self.puzzles = puzzles_from(review)
            app.ask(self._add_to_profile, self._added, self._not_added)

    def close(self) -> None:
        self._work.close()  # and so the adviser

    def _add_to_profile(self, store: Store) -> bool:
        review, player = self.review, self._app.settings.name
        attempt = own_attempt(store.history, self._name, review, player, store.now())
        if not attempt or review.accuracy is None:
            return False
        store.history.add_review(self._name, attempt, len(review.turns), review.accuracy)
        return True

    def _added(self, is_own: bool) -> None:
        self.is_own, self.changes = is_own, self.changes + 1
        if is_own and self.puzzles:
            self.keep_puzzles()

    def _not_added(self, problem: Problem) -> None:
        self._added(False)
        self._app.complain(problem)

    def keep_puzzles(self) -> None:
        game, puzzles = self.review.rules.game, self.puzzles
        self._app.ask(
            lambda store: store.change_learning(MISTAKES, lambda now: now.with_new(game, puzzles)),
            lambda _: self._kept(),
        )

    def _kept(self) -> None:
        self.has_kept_puzzles, self.changes = True, self.changes + 1
