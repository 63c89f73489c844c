"""A game being played: keys go in, time passes, and the replay is kept as it goes."""

from chagok.core.inputs import HOLDABLE, Button, Input, Stroke
from chagok.core.problem import Problem
from chagok.core.ticks import MINUTE, SECOND
from chagok.match.ranking import Score, Standing, ladder_of, score_of
from chagok.match.setup import Setup
from chagok.replay.recording import Recording
from chagok.ui.app import App, Screen
from chagok.ui.controls import Controls, hints_for
from chagok.ui.keys import Key, Motion
from chagok.ui.menu import Cursor, Entry
from chagok.ui.scene import Arena, Hint, Page, Stage, Text, Tone
from chagok.ui.views.stage import MatchView

SAVE_TICKS = 5 * SECOND
LINGER_SECONDS = 1.0  # on the final well, deaf to a late drop
STALL_TICKS = 3 * SECOND  # no wait is this long unless the program was stopped
CONFIRM_RESTART_AFTER = MINUTE


class PlayScreen(Screen):
    def __init__(
        self, app: App, recording: Recording, ticket: str = "", same_seed: bool = False
    ) -> None:
        """A game with a ticket is being continued, and starts paused."""
        super().__init__(app)
        self.recording = recording
        self.match = recording.match
        self.view = MatchView(app, self.match)
        self.standing: Standing | None = None
        self.trouble: Problem | None = None  # why the game is not being kept
        self._ticket = ticket or f"{app.random():08x}"
        self._same_seed = same_seed
        self._handling = self.match.setup.seats[0].handling if not ticket else None
        self._controls = Controls(())
        self._pause = Cursor() if ticket else None
        self._confirming = False
        self._origin = app.now - self.match.tick / SECOND
        self._save_at = self.match.tick + SAVE_TICKS
        self._ended_at: float | None = None
        self._kept = False
        self._worth_keeping = bool(ticket)
        self._stage: Stage | None = None
        if ticket:
            self._release_all()
        if self.match.games[0].deal.mode.race:
            app.ask(lambda store: store.best(ladder_of(self.match.setup)), self._race_against)

    @classmethod
    def begin(cls, app: App, setup: Setup, same_seed: bool = False) -> "PlayScreen":
        seats = tuple(seat._replace(handling=app.settings.handling) for seat in setup.seats)
        return cls(app, Recording.begin(setup._replace(seats=seats)), same_seed=same_seed)

    def again(self) -> "PlayScreen":
        setup = self.match.setup
        setup = setup if self._same_seed else setup.reseeded(self.app.random())
        return PlayScreen.begin(self.app, setup, self._same_seed)

    def show(self) -> None:
        settings = self.app.settings
        self._controls = Controls([settings.keys.layout()])
        if settings.handling != self._handling:
            self._handling = settings.handling
            for seat in range(len(self.match.games)):
                self.recording.apply(seat, settings.handling)
        self._stage = None
        self._check_end()

    # Time and keys

    def advance(self) -> None:
        match = self.match
        if self._ended_at is not None:
            if self.app.now >= self._ended_at + LINGER_SECONDS:
                from chagok.ui.screens.results import ResultsScreen

                self.app.replace(ResultsScreen(self.app, self))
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
        elif match.tick >= self._save_at:
            self._save()

    def deadline(self) -> float | None:
        if self._ended_at is not None:
            return self._ended_at + LINGER_SECONDS
        if self._pause:
            return None
        # A little past the tick, so that rounding cannot wake us just before it.
        return self._origin + (self.match.tick + self.view.next_frame() + 0.01) / SECOND

    def key(self, key: Key) -> None:
        if self.match.end:
            return
        if self._pause:
            self._paused_key(key, self._pause)
        elif found := self._controls.input_for(key, self.app.now):
            self.recording.apply(*found)
            self._worth_keeping = True
            if self.match.end:
                self._check_end()
        elif key.motion in (Motion.DOWN, Motion.TAP):
            # Esc pauses even if it is unbound, so that there is always a way out.
            self._command(self._controls.commands.get(key.name, key.name == "escape" and "pause"))

    def _command(self, command: str | bool) -> None:
        if command == "pause":
            self.interrupt()
        elif command == "quit":
            self.app.pop()
        elif command == "restart":
            self._ask_restart()

    def let_go(self) -> None:
        for seat, release in self._controls.let_go():
            self.recording.apply(seat, release)

    def _release_all(self) -> None:
        """A game that was killed may have had keys down."""
        for seat in range(len(self.match.games)):
            for button in HOLDABLE:
                self.recording.apply(seat, Input(button, Stroke.RELEASE))

    # Pausing

    def interrupt(self) -> None:
        if not self._pause and not self.match.end:
            self.let_go()
            self._pause = Cursor()
            self._save()

    def _paused_key(self, key: Key, cursor: Cursor) -> None:
        # The menu's own keys come first, whatever they are bound to.
        command = {"escape": "pause", "enter": None, "up": None, "down": None}.get(
            key.name, self._controls.commands.get(key.name)
        )
        if not command:
            cursor.key(key, self._pause_entries())
        elif key.motion in (Motion.REPEAT, Motion.UP):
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
        if self._confirming:
            return [
                Entry(app.say("Resume"), self._resume),
                Entry(app.say("Restart"), self._restart),
            ]
        return [
            Entry(app.say("Resume"), self._resume),
            Entry(app.say("Restart"), self._ask_restart),
            Entry(app.say("Settings"), lambda: app.push(SettingsScreen(app))),
            Entry(app.say("Help"), lambda: app.push(HelpScreen(app))),
            Entry(app.say("End game"), self._retire),
            Entry(app.say("Save and quit"), app.pop),
        ]

    def _retire(self) -> None:
        self._resume()
        self.recording.apply(0, Input(Button.RETIRE))
        self._check_end()

    def _ask_restart(self) -> None:
        if self.match.tick - self.match.setup.countdown < CONFIRM_RESTART_AFTER:
            self._restart()
        else:
            self.interrupt()
            self._pause, self._confirming = Cursor(), True

    def _restart(self) -> None:
        self._kept = True
        self.app.ask(lambda store: store.discard(self._ticket))
        self.app.replace(fresh := self.again())
        for name in self._controls.down:
            fresh.key(Key(name, Motion.DOWN))

    # Keeping the game

    def _save(self) -> None:
        self._save_at = self.match.tick + SAVE_TICKS
        if self.match.tick >= self.match.setup.countdown or self.match.end:
            self._worth_keeping = True
            data, setup = self.recording.take(), self.match.setup
            self.app.ask(lambda store: store.append(self._ticket, setup, data), failed=self._failed)

    def _check_end(self) -> None:
        if self.match.end and self._ended_at is None:
            self._ended_at, self._kept, self._pause = self.app.now, True, None
            self._save()
            self.app.ask(
                lambda store: store.finish(self._ticket, score_of(self.match)),
                self._ranked,
                self._failed,
            )

    def close(self) -> None:
        # A game that was never touched, nor yet saved, is nothing to come back to.
        if not self._kept and (self._worth_keeping or self.match.games[0].pieces):
            self.let_go()
            self._save()
            self.app.ask(lambda store: store.shelve(self._ticket))

    def _ranked(self, standing: Standing | None) -> None:
        self.standing, self.trouble = standing, None

    def _failed(self, problem: Problem) -> None:
        if not self.trouble:
            self.app.complain(problem)
        self.trouble = problem

    def _race_against(self, best: Score | None) -> None:
        self.view.views[0].best_splits = best.splits if best else ()
        self._stage = None

    # The scene

    def scene(self) -> Arena:
        view, stage, notice = self.view, self._stage, self.app.notice
        if self._pause:
            stage = Stage(view.stations(True), self._hints(), notice, self._dialog(self._pause))
            return Arena(stage, (None,) * len(stage.stations))
        if stage is None or stage.notice is not notice or view.stale():
            hints = stage.hints if stage else self._hints()
            stage = self._stage = Stage(view.stations(), hints, notice)
        return Arena(stage, view.movers())

    def _hints(self) -> tuple[Hint, ...]:
        layout, actions = self._controls.layouts[0], self.view.views[0].actions()
        return hints_for(layout, actions, self.app.translate)

    def _dialog(self, cursor: Cursor) -> Page:
        say = self.app.say
        warning = Text(say("Restarting deletes this game."), Tone.BAD)
        menu = cursor.menu(self._pause_entries())
        hints = Hint("↑ ↓", say("choose")), Hint("Enter", say("select")), Hint("Esc", say("resume"))
        return Page(say("PAUSED"), (warning, menu) if self._confirming else (menu,), hints)
