"""Keeping one game in the store while it is played, and when it ends."""

from chagok.core.problem import Problem
from chagok.core.ticks import SECOND
from chagok.match.ranking import Standing, score_of
from chagok.replay.recording import Recording
from chagok.ui.app import App
from chagok.ui.stored.store import Store

SAVE_TICKS = 5 * SECOND


class Autosave:
    """The screen calls `save` every few seconds, and at last `finish`, `shelve` or `discard`."""

    def __init__(self, app: App, recording: Recording, saved_as: str) -> None:
        """`saved_as` is the name of a game that is in the store already."""
        self._app, self._recording = app, recording
        self.match = recording.match
        self._game_id = saved_as or f"{app.random():08x}"
        self._closed = False
        self._pieces_at_start = self.match.games[0].pieces
        self.save_at = self.match.tick + SAVE_TICKS
        self.touched = bool(saved_as)  # until it is, there is nothing to come back to
        self.written = bytearray()  # all that has been sent to the store: a new game's whole replay
        self.pages = b""  # for practice from a fumen; see `stored/pages.py`
        self._pages_kept = b""
        self.problem: Problem | None = None  # why the game is not being kept
        self.uncounted: Problem | None = None  # why it is not in the history
        # The store gives these once the game has ended.
        self.replay = ""  # its name
        self.standing: Standing | None = None

    @property
    def begun(self) -> bool:
        """Whether there is anything to come back to."""
        match = self.match
        played = self.touched or match.games[0].pieces > self._pieces_at_start
        return played and match.tick >= match.setup.countdown

    def save(self) -> None:
        """Add what has happened since the last time to the game's replay."""
        match = self.match
        self.save_at = match.tick + SAVE_TICKS
        # Time alone changes any other game, but practice that was only looked at is not saved.
        running = match.tick >= match.setup.countdown and not match.setup.mode.can_undo
        if match.end or running or self.begun:
            self.touched, data = True, self._recording.take()
            self.written += data
            self._app.ask(
                lambda store: store.append(self._game_id, match.setup, data), failed=self._failed
            )
            if self.pages != self._pages_kept and not match.end:
                self._save_pages(self.pages)

    def _save_pages(self, pages: bytes) -> None:
        self._pages_kept = pages
        self._app.ask(lambda store: store.keep_pages(self._game_id, pages), failed=self._failed)

    def finish(self) -> None:
        """The game has ended. Enter its score."""
        self.save()
        self._closed, score = True, score_of(self.match)
        stored_as: list[str] = []

        def finish(store: Store) -> tuple[str, Standing | None]:
            name, standing = store.finish(self._game_id, score)
            stored_as.append(name)
            return name, standing

        self._app.ask(finish, self._finished, self._failed)
        self._count(stored_as)

    def _count(self, stored_as: list[str]) -> None:
        """This is a request of its own, so that a score is kept even if the history cannot be."""
        from chagok.progress.attempt import attempt_of

        attempt = attempt_of(self.match)

        def count(store: Store) -> None:
            if attempt and stored_as:
                dated = attempt.played_at(store.now())
                store.history.add({stored_as[0]: dated}, to_study=True)

        self._app.ask(count, failed=self._not_counted)

    def shelve(self) -> None:
        """Put the game away, to be continued."""
        if self.begun and not self._closed:
            self.save()
            self._app.ask(lambda store: store.shelve(self._game_id))

    def discard(self) -> None:
        """The game was restarted, or left for good. It still counts as an attempt."""
        self._closed = True
        self._app.ask(lambda store: store.discard(self._game_id))
        if self.begun:
            self._app.ask(self._count_restarted, failed=self._not_counted)

    def _count_restarted(self, store: Store) -> None:
        from chagok.progress.attempt import attempt_of

        if attempt := attempt_of(self.match):  # which nobody is playing any more
            store.history.add_restarted(attempt.played_at(store.now()), self._game_id)

    def _not_counted(self, problem: Problem) -> None:
        if not self.problem:
            self._app.complain(problem)
        self.uncounted = problem

    def _finished(self, kept: tuple[str, Standing | None]) -> None:
        self.replay, self.standing = kept
        self.problem = None

    def _failed(self, problem: Problem) -> None:
        if not self.problem:  # once is enough
            self._app.complain(problem)
        self.problem = problem
        self._pages_kept = b""  # so that the next save tries them again
