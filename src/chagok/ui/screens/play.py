"""A game being played: keys go in and time passes, or the pause menu is up."""

from chagok.core.inputs import HOLDABLE, Button, Input, Stroke
from chagok.core.ticks import MINUTE, SECOND
from chagok.match.ranking import Score, ladder_of
from chagok.match.setup import Setup
from chagok.replay.recording import Recording
from chagok.ui.app import App, Screen
from chagok.ui.controls import Controls, hints_for
from chagok.ui.keeper import Keeper
from chagok.ui.keys import Key, Motion
from chagok.ui.menu import Cursor, Entry
from chagok.ui.scene import Arena, Hint, Page, Stage, Station, Text, Tone
from chagok.ui.views.stage import MatchView

LINGER_SECONDS = 1.0  # on the final well, deaf to a late drop
STALL_TICKS = 3 * SECOND  # we wake every second, so a longer gap means that we were stopped
CONFIRM_RESTART_AFTER = MINUTE
# The pause menu's own keys come first, whatever they are bound to.
_PAUSE_KEYS = {"escape": "pause", "enter": "", "up": "", "down": ""}


class PlayScreen(Screen):
    def __init__(
        self,
        app: App,
        recording: Recording,
        ticket: str = "",
        paused: bool = False,
        same_seed: bool = False,
    ) -> None:
        super().__init__(app)
        self.recording = recording
        self.match = match = recording.match
        self.view = MatchView(app, match)
        self.keeper = Keeper(app, recording, ticket)
        self._same_seed = same_seed
        self._handling = None if paused else match.setup.seats[0].handling
        self._controls = Controls(app.settings, len(match.games))
        self._pause = Cursor() if paused else None
        self._confirming = False
        self._origin = app.now - match.tick / SECOND
        self._ended_at: float | None = None
        self._stage: Stage | None = None
        self._keys: list[tuple[Hint, ...]] = []
        if paused:  # the game was left, or taken over, perhaps with keys down
            for seat in range(len(match.games)):
                for button in HOLDABLE:
                    recording.apply(seat, Input(button, Stroke.RELEASE))
        if match.games[0].deal.mode.goal and match.games[0].deal.mode.race:
            app.ask(lambda store: store.best(ladder_of(match.setup)), self._race_against)

    @classmethod
    def begin(cls, app: App, setup: Setup, same_seed: bool = False) -> "PlayScreen":
        seats = tuple(seat._replace(handling=app.settings.handling) for seat in setup.seats)
        return cls(app, Recording.begin(setup._replace(seats=seats)), same_seed=same_seed)

    def again(self) -> "PlayScreen":
        setup = self.match.setup
        setup = setup if self._same_seed else setup.reseeded(self.app.random())
        return PlayScreen.begin(self.app, setup, self._same_seed)

    def show(self) -> None:
        """Take up the settings, which may have changed during a pause."""
        app = self.app
        self._controls = Controls(app.settings, len(self.match.games))
        pairs = zip(self._controls.layouts, self.view.views, strict=True)
        self._keys = [hints_for(layout, view.actions(), app.translate) for layout, view in pairs]
        if app.settings.handling != self._handling:
            self._handling = app.settings.handling
            for seat in range(len(self.match.games)):
                self.recording.apply(seat, self._handling)
        self._stage = None
        self._check_end()

    def close(self) -> None:
        self.let_go()
        if self.match.games[0].deal.mode.puzzle and not self.match.end:
            self.keeper.discard()  # three pairs are quicker to play again than to look up
        else:
            self.keeper.shelve()

    def _race_against(self, best: Score | None) -> None:
        self.view.views[0].best_splits = best.splits if best else ()
        self._stage = None

    # Time and keys

    def advance(self) -> None:
        match = self.match
        if self._ended_at is not None:
            if self.app.now >= self._ended_at + LINGER_SECONDS:
                from chagok.ui.screens.results import results_for

                self.app.replace(results_for(self))
            return
        ticks = int((self.app.now - self._origin) * SECOND) - match.tick
        if self._pause or ticks <= 0:
            return
        if ticks > STALL_TICKS:
            self.interrupt()
            return
        self.recording.advance(ticks)
        if match.end:
            self._check_end()
        elif match.tick >= self.keeper.save_at:
            self.keeper.save()

    def deadline(self) -> float | None:
        if self._ended_at is not None:
            return self._ended_at + LINGER_SECONDS
        if self._pause:
            return None
        # A little past the tick, so that rounding cannot wake us just before it.
        return (
            self._origin + (self.match.tick + min(self.view.next_frame(), SECOND) + 0.01) / SECOND
        )

    def key(self, key: Key) -> None:
        if self.match.end:
            return
        if self._pause:
            self._paused_key(key, self._pause)
        elif found := self._controls.input_for(key, self.app.now):
            self.recording.apply(*found)
            self.keeper.touched = True
            if self.match.end:
                self._check_end()
        elif command := self._controls.command_for(key):
            self._command(command)

    def _command(self, command: str) -> None:
        # With four hands on the keyboard, a stray Q or R only pauses, and nothing restarts.
        if command == "pause" or (self.match.versus and not (self._pause and command == "quit")):
            self.interrupt()
        elif command == "quit":
            self.app.pop()
        elif command == "restart":
            self._ask_restart()

    def let_go(self) -> None:
        for seat, release in self._controls.let_go():
            self.recording.apply(seat, release)

    def _check_end(self) -> None:
        if self.match.end and self._ended_at is None:
            self._ended_at, self._pause = self.app.now, None
            self.keeper.finish()

    # Pausing

    def interrupt(self) -> None:
        if not self._pause and not self.match.end:
            self.let_go()
            self._pause = Cursor()
            self.keeper.save()

    def _paused_key(self, key: Key, cursor: Cursor) -> None:
        command = _PAUSE_KEYS.get(key.name, self._controls.commands.get(key.name))
        if not command:
            cursor.key(key, self._pause_entries())
        elif not key.struck:
            return
        elif command == "pause":
            self._resume()
        else:
            self._command(command)

    def _resume(self) -> None:
        self._pause = self._stage = None
        self._confirming = False
        self._origin = self.app.now - self.match.tick / SECOND

    def _pause_entries(self) -> list[Entry]:
        from chagok.ui.screens.help import HelpScreen
        from chagok.ui.screens.settings import SettingsScreen

        app = self.app
        resume = Entry(app.say("Resume"), self._resume)
        if self._confirming:
            return [resume, Entry(app.say("Restart"), self._restart)]
        alone = not self.match.versus
        return [
            resume,
            *[Entry(app.say("Restart"), self._ask_restart)] * alone,
            Entry(app.say("Settings"), lambda: app.push(SettingsScreen(app))),
            Entry(app.say("Help"), lambda: app.push(HelpScreen(app))),
            *[Entry(app.say("End game"), self._retire)] * alone,
            Entry(app.say("Save and quit"), app.pop),
        ]

    def _retire(self) -> None:
        self._resume()
        self.recording.apply(0, Input(Button.RETIRE))
        self._check_end()

    def _ask_restart(self) -> None:
        brief = self.match.tick - self.match.setup.countdown < CONFIRM_RESTART_AFTER
        if brief or self.match.games[0].deal.mode.puzzle:
            self._restart()
        else:
            self.interrupt()
            self._pause, self._confirming = Cursor(), True

    def _restart(self) -> None:
        held = list(self._controls.down)
        self.keeper.discard()
        self.app.replace(fresh := self.again())
        for name in held:
            fresh.key(Key(name, Motion.DOWN))

    # The scene

    def scene(self) -> Arena:
        view, stage = self.view, self._stage
        if self._pause:
            stage = self._set_stage(hidden=True)._replace(dialog=self._dialog(self._pause))
            return Arena(stage, (None,) * len(stage.stations))
        if stage is None or stage.notice is not self.app.notice or view.stale():
            stage = self._stage = self._set_stage(hidden=False)
        return Arena(stage, view.movers())

    def _set_stage(self, hidden: bool) -> Stage:
        stations, notice = self.view.stations(hidden), self.app.notice
        if not self.match.versus:
            return Stage(stations, self._keys[0], notice, advice=self.view.views[0].advice())
        waiting = hidden or self.match.tick < self.match.setup.countdown
        return Stage(tuple(map(self._for_two, stations, self._keys, [waiting] * 2)), (), notice)

    def _for_two(self, station: Station, keys: tuple[Hint, ...], waiting: bool) -> Station:
        if not self.app.releases and not station.callouts:
            walls = "".join(hint.keys for hint in keys if hint.action == self.app.say("wall"))
            note = Text(self.app.say("Taps only. To wall: {keys}", keys=walls), Tone.DIM)
            station = station._replace(callouts=(note,))
        return station._replace(keys=(*keys, Hint("Esc", self.app.say("pause"))), show_keys=waiting)

    def _dialog(self, cursor: Cursor) -> Page:
        say = self.app.say
        warning = Text(say("Restarting deletes this game."), Tone.BAD)
        menu = cursor.menu(self._pause_entries())
        hints = Hint("↑ ↓", say("choose")), Hint("Enter", say("select")), Hint("Esc", say("resume"))
        return Page(say("PAUSED"), (warning, menu) if self._confirming else (menu,), hints)
