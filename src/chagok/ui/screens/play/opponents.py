"""The bots of a match that is on screen, who think between the player's keys."""

from collections.abc import Mapping

from chagok.bots.match_bots import MatchBots
from chagok.core.problem import Problem
from chagok.replay.recording import Recording
from chagok.ui.app import App
from chagok.ui.views.match import MatchView
from chagok.ui.views.words import forfeit_of

SLICES_WHEN_SKIPPING = 40


class BotOpponents:
    def __init__(
        self, app: App, recording: Recording, view: MatchView, commands: Mapping[int, str]
    ) -> None:
        self._app, self._view, self._match = app, view, recording.match
        self._people = self._match.setup.people
        self._has_outside_bots = bool(commands)
        self._skipping = False
        self.bots = MatchBots(recording, commands, app.host.programs)
        self.forfeits: dict[int, Problem] = {}
        if not commands and any(seat.bot and seat.name for seat in self._match.setup.seats):
            app.notify(app.say("A built-in bot stands in for the outside one."))

    def ticks_to_wait(self) -> int:
        """Negative if work is already due."""
        wait = self.bots.wake - self._match.tick
        return wait if wait > 0 and not self._skipping_now else -1

    def work(self) -> None:
        if not self.can_skip:
            self._skipping = False
        if not self._skipping_now:
            self.bots.work()
        for _ in range(SLICES_WHEN_SKIPPING):
            if self._skipping_now:
                self.bots.work_or_skip()
        if self._has_outside_bots:
            self._show_news()

    def skip(self) -> None:
        """Play the rest of the round as fast as it will go."""
        self._skipping = self.can_skip

    @property
    def can_skip(self) -> bool:
        """Whether the people are all out of a round that the bots are still playing."""
        match = self._match
        out = bool(self._people) and all(match.games[seat].end for seat in self._people)
        return out and match.winners is None and not match.round_is_over

    @property
    def _skipping_now(self) -> bool:
        return self._skipping and self.can_skip and not self.bots.waiting_for_outside_bot

    def _show_news(self) -> None:
        """An outside bot may have given its name, or given up."""
        view = self._view
        if (names := self.bots.names()) != view.names:
            view.names = names
            view.refresh()
        for seat, cause in self.bots.forfeits():
            if seat not in self.forfeits:
                self.forfeits[seat] = forfeit_of(view.name(seat), cause)
                self._app.complain(self.forfeits[seat])
