"""The bots of a match that is on screen, who think between the player's keys."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from chagok.bots.match_bots import MatchBots
from chagok.bots.program import Command
from chagok.core.problem import Problem
from chagok.match.setup import ENGINE_LEVEL
from chagok.replay.recording import Recording
from chagok.ui.app import App
from chagok.ui.engine_offer import why_no_engine
from chagok.ui.scene.page import Tone
from chagok.ui.views.match import MatchView
from chagok.ui.views.words import forfeit_of

if TYPE_CHECKING:
    from chagok.bots.engine.client import Engine

SLICES_WHEN_SKIPPING = 40
PREPARING_TICKS = 6  # between looks at whether the bots are ready


class BotOpponents:
    def __init__(
        self, app: App, recording: Recording, view: MatchView, commands: Mapping[int, Command]
    ) -> None:
        self._app, self._view, self._match = app, view, recording.match
        self._people = self._match.setup.people
        self._has_outside_bots = bool(commands)
        self._skipping = False
        self._engine: Engine | None = None
        engine = self._start_engine()
        try:
            self.bots = MatchBots(recording, commands, app.host.programs, engine=engine)
        except Problem:  # an outside bot did not start, so nobody will call `close`
            if engine:
                engine.close()
            raise
        # The engine or a bot's file may not be ready yet, and then the game must not begin.
        self.is_preparing = bool(self._engine) or self.bots.are_loading
        self.forfeits: dict[int, Problem] = {}
        if not commands and any(seat.bot and seat.name for seat in self._match.setup.seats):
            app.notify(app.say("A built-in bot stands in for the outside one."))

    def _start_engine(self) -> "Engine | None":
        app, seats = self._app, self._match.setup.seats
        all_rules = [seat.rules for seat in seats if seat.bot == ENGINE_LEVEL]
        if not all_rules:
            return None
        if why_no_engine(app, all_rules) or not app.host.engine:
            app.notify(app.say("Level 11 cannot play here, so level 10 stands in."))
            return None
        from chagok.bots.engine.client import Engine

        self._engine = Engine(app.host.engine(), [rules.game for rules in all_rules])
        return self._engine

    def prepare(self) -> None:
        if self.bots.are_loading:
            self._app.notify(self._app.say("Loading the bot..."), Tone.DIM)
        elif self._engine:
            self._wait_for_engine(self._engine)
        else:
            self.is_preparing, self._app.notice = False, None

    def _wait_for_engine(self, engine: "Engine") -> None:
        app = self._app
        try:
            self.is_preparing = not engine.is_ready()
        except Problem:  # it forfeits, with the reason, when it is asked for a move
            self.is_preparing = False
        if not self.is_preparing:
            app.notice = None
        elif engine.compiling is None:
            app.notify(app.say("Starting the engine..."), Tone.DIM)
        else:
            app.notify(app.say("Compiling the engine, once only: {done}%", done=engine.compiling))

    def close(self) -> None:
        self.bots.close()
        if self._engine:
            self._engine.close()

    def ticks_to_wait(self) -> int:
        """Negative if work is already due."""
        if self.is_preparing:
            return PREPARING_TICKS
        wait = self.bots.wake - self._match.tick
        return wait if wait > 0 and not self._skipping_now else -1

    def work(self) -> None:
        if self.is_preparing:
            return
        if not self.can_skip:
            self._skipping = False
        if not self._skipping_now:
            self.bots.work()
        for _ in range(SLICES_WHEN_SKIPPING):
            if self._skipping_now:
                self.bots.work_or_skip()
        if self._has_outside_bots or self._engine:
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
        waiting = self.bots.waiting_for_outside_bot or (self._engine and self._engine.is_thinking)
        return self._skipping and self.can_skip and not waiting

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
