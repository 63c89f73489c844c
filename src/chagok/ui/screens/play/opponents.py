"""The bots of a match that is on screen, who think between the player's keys."""

from collections.abc import Mapping

from chagok.bots.match_bots import MatchBots
from chagok.core.problem import Problem
from chagok.replay.recording import Recording
from chagok.ui.app import App
from chagok.ui.scene.page import Text, Tone
from chagok.ui.views.match import MatchView
from chagok.ui.views.words import forfeit_of

SLICES_WHEN_SKIPPING = 40


class BotOpponents:
    def __init__(
        self, app: App, recording: Recording, view: MatchView, commands: Mapping[int, str]
    ) -> None:
        self._app, self._view, self._match = app, view, recording.match
        self._people = self._match.setup.people
        self._outsiders = bool(commands)
        self._skipping = False
        self.bots = MatchBots(recording, commands, app.host.programs)
        self.forfeits: dict[int, Problem] = {}
        if not commands and any(seat.bot and seat.name for seat in self._match.setup.seats):
            app.notify(app.say("A built-in bot stands in for the outside one."))

    def ticks_to_wait(self) -> int:
        """Less than none, if there is work to do now."""
        wait = self.bots.wake - self._match.tick
        return wait if wait > 0 and not self._hurrying else -1

    def work(self) -> None:
        self._skipping &= self._sitting_out
        if not self._hurrying:
            self.bots.work()
        for _ in range(SLICES_WHEN_SKIPPING):
            if self._hurrying:
                self.bots.hurry()
        if self._outsiders:
            self._hear_news()

    def offer(self) -> Text | None:
        if not self._sitting_out:
            return None
        return Text(self._app.say("You are out. Enter skips to the end of the round."), Tone.ACCENT)

    def skip(self) -> None:
        self._skipping = self._sitting_out

    @property
    def _sitting_out(self) -> bool:
        match = self._match
        out = bool(self._people) and all(match.games[seat].end for seat in self._people)
        return out and match.winners is None and len(match.router.standing()) > 1

    @property
    def _hurrying(self) -> bool:
        return self._skipping and self._sitting_out and not self.bots.listening

    def _hear_news(self) -> None:
        view = self._view
        if (names := self.bots.names()) != view.names:
            view.names = names
            view.refresh()
        for seat, cause in self.bots.forfeits():
            if seat not in self.forfeits:
                self.forfeits[seat] = forfeit_of(view.name(seat), cause)
                self._app.complain(self.forfeits[seat])
