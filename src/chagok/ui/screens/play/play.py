"""A game being played: keys go in and time passes, or the pause menu is up."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from chagok.core.inputs import HOLDABLE, Button, ButtonInput, Stroke
from chagok.core.problem import Problem
from chagok.core.ticks import MINUTE, SECOND
from chagok.match.ranking import Score, table_of
from chagok.match.setup import Setup
from chagok.replay.recording import Recording
from chagok.ui.app import App, Screen
from chagok.ui.input.keys import Key, Motion
from chagok.ui.input.pads import PADS, TOUCH, for_menus, is_escape, touch_hints
from chagok.ui.menus.menu import Entry
from chagok.ui.menus.pause import COMMANDS, Pause
from chagok.ui.scene.game import GameScene, PlayerArea, StillParts
from chagok.ui.scene.page import Hint, Text, Tone
from chagok.ui.screens.play.autosave import Autosave
from chagok.ui.screens.play.controls import Controls, hints_for
from chagok.ui.views.match import MatchView

if TYPE_CHECKING:
    from chagok.ui.screens.play.opponents import BotOpponents

LINGER_SECONDS = 1.0  # on the final well, deaf to a late drop
STALL_TICKS = 3 * SECOND  # we wake every second, so a longer gap means that we were stopped
CONFIRM_RESTART_AFTER = MINUTE


def screen_to_play(
    app: App,
    recording: Recording,
    ticket: str = "",
    paused: bool = False,
    same_seed: bool = False,
    commands: Mapping[int, str] | None = None,
) -> "PlayScreen":
    kind: type[PlayScreen] = PlayScreen
    if recording.match.games[0].deal.mode.practice:
        from chagok.ui.screens.play.practice import PracticeScreen

        kind = PracticeScreen
    return kind(app, recording, ticket, paused, same_seed, commands)


class PlayScreen(Screen):
    def __init__(
        self,
        app: App,
        recording: Recording,
        ticket: str = "",
        paused: bool = False,
        same_seed: bool = False,
        commands: Mapping[int, str] | None = None,
    ) -> None:
        """`commands` start the outside bots, by seat. No file ever holds them."""
        super().__init__(app)
        self.recording = recording
        self.match = match = recording.match
        self.view = MatchView(app, match)
        self.autosave = Autosave(app, recording, ticket)
        self._people = people = match.setup.people
        # Three pairs are quicker to play again than to look up, and bots need no second chance.
        self.worth_continuing = bool(people) and not match.games[0].deal.mode.puzzle
        self.rivals: BotOpponents | None = None
        if len(people) < len(match.games):
            from chagok.ui.screens.play import opponents

            self.rivals = opponents.BotOpponents(app, recording, self.view, commands or {})
            self.needs_worker = True
        self._same_seed, self._commands = same_seed, commands
        self._handling = None if paused else app.settings.handling
        self._controls = Controls(app.settings, people)
        self._pause = Pause(app, self._pause_entries) if paused else None
        self._origin = app.now - match.tick / SECOND
        self._ended_at: float | None = None
        self._still: StillParts | None = None
        self._notice: Text | None = None  # the app's, when the stage was set
        self._pad = app.pad  # that the hints are for
        self._keys: dict[int, tuple[Hint, ...]] = {}
        if paused:  # the game was left, or taken over, perhaps with keys down
            for seat in people:
                for button in HOLDABLE:
                    recording.apply(seat, ButtonInput(button, Stroke.RELEASE))
        if match.games[0].deal.mode.goal and match.games[0].deal.mode.race:
            app.ask(lambda store: store.best(table_of(match.setup)), self._race_against)

    @staticmethod
    def begin(
        app: App, setup: Setup, same_seed: bool = False, commands: Mapping[int, str] | None = None
    ) -> "PlayScreen":
        settings, seats = app.settings, list(setup.seats)
        for seat, name in zip(setup.people, (settings.name, settings.name2), strict=False):
            seats[seat] = seats[seat]._replace(handling=settings.handling, name=name)
        recording = Recording.begin(setup._replace(seats=tuple(seats)))
        return screen_to_play(app, recording, same_seed=same_seed, commands=commands)

    def again(self) -> "PlayScreen":
        setup = self.match.setup
        setup = setup if self._same_seed else setup.reseeded(self.app.random())
        return PlayScreen.begin(self.app, setup, self._same_seed, self._commands)

    def try_again(self) -> "PlayScreen | None":
        try:
            return self.again()
        except Problem as problem:  # an outside bot's program has gone
            self.app.complain(problem)
            return None

    def show(self) -> None:
        """Take up the settings, which may have changed during a pause."""
        app = self.app
        self._controls = Controls(app.settings, self._people)
        self._choose_hints()
        if not self.match.tick:  # a window may have taken a while to open
            self._origin = app.now
        if app.settings.handling != self._handling:
            self._handling = app.settings.handling
            for seat in self._people:
                self.recording.apply(seat, self._handling)
        self._still = None
        self._check_end()

    def _choose_hints(self) -> None:
        app, view, layouts = self.app, self.view, self._controls.layouts
        unused, self._pad = set() if view.aims else {"target"}, app.pad
        if app.pad == TOUCH:
            seat = next(iter(layouts), 0)
            actions = view.views[seat].actions() - unused if layouts else {"pause"}
            self._keys = {seat: touch_hints(actions, app.translate)}
            return
        pairs = zip(layouts, PADS, strict=False)
        layouts = layouts | {
            n: getattr(app.settings, p).layout() for n, p in pairs if p in app.pads_used
        }
        alone = getattr(app.settings, app.pad or "keys").layout()
        self._keys = {
            seat: hints_for(
                layout if len(layouts) > 1 else alone,
                view.views[seat].actions() - unused,
                app.translate,
            )
            for seat, layout in layouts.items()
        } or {0: hints_for(alone, {"pause", "restart", "quit"}, app.translate)}

    def close(self) -> None:
        self.let_go()
        if self.rivals:
            self.rivals.bots.close()
        if self.worth_continuing or self.match.end:
            self.autosave.shelve()
        else:
            self.autosave.discard()

    def _race_against(self, best: Score | None) -> None:
        self.view.views[0].best_splits = best.splits if best else ()
        self._still = None

    # Time and keys

    def advance(self) -> None:
        match = self.match
        if self._ended_at is not None:
            if self.app.now >= self._ended_at + LINGER_SECONDS:
                from chagok.ui.screens.play.results import results_for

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
        elif match.tick >= self.autosave.save_at:
            self.autosave.save()

    def work(self) -> None:
        if self.rivals and not self._pause:
            tick = self.match.tick
            self.rivals.work()
            self._origin -= (self.match.tick - tick) / SECOND  # they may have skipped ahead
            self._check_end()

    def deadline(self) -> float | None:
        if self._ended_at is not None:
            return self._ended_at + LINGER_SECONDS
        if self._pause:
            return None
        wait = min(self.view.next_frame(), SECOND)
        if self.rivals:
            wait = min(wait, self.rivals.ticks_to_wait())
        # A little past the tick, so that rounding cannot wake us just before it.
        return self._origin + (self.match.tick + wait + 0.01) / SECOND

    def key(self, key: Key) -> None:
        if self.match.end:
            return
        if self._pause:
            self._paused_key(key, self._pause)
        elif found := self._controls.input_for(key, self.app.now):
            self.recording.apply(*found)
            self.autosave.touched = True
            if self.match.end:
                self._check_end()
        elif command := self._controls.command_for(key):
            self._command(command)
        elif self.rivals and key.name == "enter":
            self.rivals.skip()

    def takes_pads(self) -> bool:
        return bool(self._pause) or not (self.rivals and self.rivals.offer())

    def point(self, row: int) -> bool:
        if self._pause:
            self._pause.point(row)
        return bool(self._pause)

    def look_away(self) -> None:
        if self._people:
            self.interrupt()

    def _command(self, command: str) -> None:
        if command not in COMMANDS:
            return
        # With four hands on the keyboard, a stray Q or R only pauses, and nothing restarts.
        crowded = len(self._people) > 1 and not (self._pause and command == "quit")
        if command == "pause" or crowded:
            self.interrupt()
        elif command == "quit":
            self.app.pop()
        else:
            self._ask_restart()

    def let_go(self) -> None:
        for seat, release in self._controls.let_go():
            self.recording.apply(seat, release)

    def _check_end(self) -> None:
        if self.match.end and self._ended_at is None:
            self._ended_at, self._pause = self.app.now, None
            self.autosave.finish()

    # Pausing

    def interrupt(self) -> None:
        if not self._pause and not self.match.end:
            self.let_go()
            self._pause = Pause(self.app, self._pause_entries)
            self.autosave.save()

    def _paused_key(self, key: Key, pause: Pause) -> None:
        key = key._replace(name="escape") if is_escape(key) else for_menus(key)
        command = pause.key(key, self._controls.commands)
        self._resume() if command == "pause" else self._command(command)

    def _resume(self) -> None:
        self._pause = self._still = None
        self._origin = self.app.now - self.match.tick / SECOND

    def _pause_entries(self) -> list[Entry]:
        from chagok.ui.screens.help import HelpScreen
        from chagok.ui.screens.settings.main import SettingsScreen

        app = self.app
        return [
            Entry(app.say("Resume"), self._resume),
            *[Entry(app.say("Restart"), self._ask_restart)] * (len(self._people) < 2),
            Entry(app.say("Settings"), lambda: app.push(SettingsScreen(app))),
            Entry(app.say("Help"), lambda: app.push(HelpScreen(app))),
            *[Entry(app.say("End game"), self._retire)] * (not self.match.versus),
            Entry(app.say("Save and quit") if self.worth_continuing else app.say("Quit"), app.pop),
        ]

    def _retire(self) -> None:
        self._resume()
        self.recording.apply(0, ButtonInput(Button.RETIRE))
        self._check_end()

    def _ask_restart(self) -> None:
        if not self._worth_asking():
            self._restart()
            return
        say = self.app.say
        entries = [Entry(say("Resume"), self._resume), Entry(say("Restart"), self._restart)]
        self.interrupt()
        self._pause = Pause(self.app, lambda: entries, say("Restarting deletes this game."))

    def _worth_asking(self) -> bool:
        played = self.match.tick - self.match.setup.countdown
        return self.worth_continuing and played >= CONFIRM_RESTART_AFTER

    def _restart(self) -> None:
        held = list(self._controls.down)
        if fresh := self.try_again():
            self.autosave.discard()
            self.app.replace(fresh)
            for name in held:
                fresh.key(Key(name, Motion.DOWN))

    # The scene

    def scene(self) -> GameScene:
        view, still = self.view, self._still
        if self._pause:
            still = self._still_parts(hidden=True)._replace(dialog=self._pause.page())
            return GameScene(still, (None,) * len(still.players))
        app = self.app
        if still is None or self._notice is not app.notice or self._pad != app.pad or view.stale():
            still = self._still = self._still_parts(hidden=False)
        return view.scene(still)

    def _still_parts(self, hidden: bool) -> StillParts:
        players, notice = self.view.players(hidden), self.app.notice
        self._notice = notice
        if self._pad != self.app.pad:
            self._choose_hints()
        if len(self._keys) == 1:
            (keys,) = self._keys.values()
            offer = self.rivals.offer() if self.rivals and not hidden else None
            if offer and self._pad == TOUCH:
                skip = Hint("Enter", self.app.say("skip to the end of the round"))
                keys, offer = (*touch_hints({"pause"}, self.app.translate), skip), None
            notice = notice or offer
            return StillParts(players, keys, notice, advice=self.view.views[0].advice())
        waiting = hidden or self.match.tick < self.match.setup.countdown
        seated = [self._for_two(s, self._keys.get(n, ()), waiting) for n, s in enumerate(players)]
        return StillParts(tuple(seated), (), notice)

    def _for_two(self, player: PlayerArea, keys: tuple[Hint, ...], waiting: bool) -> PlayerArea:
        if not self.app.releases and not player.callouts:
            walls = "".join(hint.keys for hint in keys if hint.action == self.app.say("wall"))
            note = Text(self.app.say("Taps only. To wall: {keys}", keys=walls), Tone.DIM)
            player = player._replace(callouts=(note,))
        return player._replace(keys=(*keys, Hint("Esc", self.app.say("pause"))), show_keys=waiting)
