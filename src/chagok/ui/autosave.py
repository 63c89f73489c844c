"""Keeping one game in the store while it is played, and when it ends."""

from chagok.core.problem import Problem
from chagok.core.ticks import SECOND
from chagok.match.ranking import Standing, score_of
from chagok.replay.recording import Recording
from chagok.ui.app import App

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
        self.problem: Problem | None = None  # why the game is not being kept
        # The store gives these once the game has ended.
        self.replay = ""  # its name
        self.standing: Standing | None = None

    def save(self) -> None:
        """Add what has happened since the last time to the game's replay."""
        match = self.match
        self.save_at = match.tick + SAVE_TICKS
        if match.tick >= match.setup.countdown or match.end:
            self.touched, data = True, self._recording.take()
            self._app.ask(
                lambda store: store.append(self._game_id, match.setup, data), failed=self._failed
            )

    def finish(self) -> None:
        """The game has ended. Enter its score."""
        self.save()
        self._closed, score = True, score_of(self.match)
        self._app.ask(
            lambda store: store.finish(self._game_id, score), self._finished, self._failed
        )

    def shelve(self) -> None:
        """Put the game away, to be continued."""
        begun = self.touched or self.match.games[0].pieces > self._pieces_at_start
        if begun and not self._closed:
            self.save()
            self._app.ask(lambda store: store.shelve(self._game_id))

    def discard(self) -> None:
        self._closed = True
        self._app.ask(lambda store: store.discard(self._game_id))

    def _finished(self, kept: tuple[str, Standing | None]) -> None:
        self.replay, self.standing = kept
        self.problem = None

    def _failed(self, problem: Problem) -> None:
        if not self.problem:  # once is enough
            self._app.complain(problem)
        self.problem = problem
