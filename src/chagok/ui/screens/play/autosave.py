"""Keeping one game in the store while it is played, and when it ends."""

from chagok.core.problem import Problem
from chagok.core.ticks import SECOND
from chagok.match.ranking import Standing, score_of
from chagok.replay.recording import Recording
from chagok.ui.app import App

SAVE_TICKS = 5 * SECOND


class Autosave:
    def __init__(self, app: App, recording: Recording, ticket: str) -> None:
        """A game with a ticket is in the store already."""
        self._app, self._recording, self._match = app, recording, recording.match
        self._ticket = ticket or f"{app.random():08x}"
        self._closed = False
        self._pieces = self._match.games[0].pieces
        self.save_at = self._match.tick + SAVE_TICKS
        self.touched = bool(ticket)  # until it is, there is nothing to come back to
        self.trouble: Problem | None = None  # why the game is not being kept
        self.replay = ""  # its name, once the game has ended
        self.standing: Standing | None = None

    def save(self) -> None:
        match = self._match
        self.save_at = match.tick + SAVE_TICKS
        if match.tick >= match.setup.countdown or match.end:
            self.touched, data = True, self._recording.take()
            self._app.ask(
                lambda store: store.append(self._ticket, match.setup, data), failed=self._failed
            )

    def finish(self) -> None:
        self.save()
        self._closed, score = True, score_of(self._match)
        self._app.ask(lambda store: store.finish(self._ticket, score), self._finished, self._failed)

    def shelve(self) -> None:
        if not self._closed and (self.touched or self._match.games[0].pieces > self._pieces):
            self.save()
            self._app.ask(lambda store: store.shelve(self._ticket))

    def discard(self) -> None:
        self._closed = True
        self._app.ask(lambda store: store.discard(self._ticket))

    def _finished(self, kept: tuple[str, Standing | None]) -> None:
        (self.replay, self.standing), self.trouble = kept, None

    def _failed(self, problem: Problem) -> None:
        if not self.trouble:
            self._app.complain(problem)
        self.trouble = problem
