"""A game being played on this machine: keys go in and time passes, or it is paused."""

from typing import TYPE_CHECKING

from chagok.core.inputs import HOLDABLE, Button, ButtonInput, Stroke
from chagok.core.problem import N_, Problem
from chagok.core.ticks import MINUTE, SECOND, clock
from chagok.match.ranking import Score, table_of
from chagok.match.setup import Setup
from chagok.replay.recording import Recording
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.autosave import Autosave
from chagok.ui.input.keymap import KeyMap
from chagok.ui.input.pads import PADS
from chagok.ui.menus.menu import Entry, link
from chagok.ui.menus.pause import PauseMenu
from chagok.ui.scene.game import GameScene, PlayerArea, StillParts
from chagok.ui.scene.page import Hint, Shortcut, Text, Tone
from chagok.ui.screens.play.controls import Controls, SeatInput
from chagok.ui.screens.play.hints import WALL_ACTIONS, game_hints
from chagok.ui.screens.play.match_screen import MatchScreen
from chagok.ui.stored.settings import COUNTDOWNS
from chagok.ui.views.words import describe

if TYPE_CHECKING:
    from chagok.ui.screens.play.opponents import BotOpponents

STALL_TICKS = 3 * SECOND  # we wake every second, so a longer gap means that we were stopped
CONFIRM_RESTART_AFTER = MINUTE


class PlayScreen(MatchScreen):
    keys = KeyMap(once={"skip": "enter"})
    commands_when_paused = ("pause", "quit", "restart")

    def __init__(self, app: App, route: routes.Play) -> None:
        game = route.game
        continued = isinstance(game, Recording)
        self.recording = game if isinstance(game, Recording) else _begin(app, game)
        match = self.recording.match
        self._people = match.setup.people
        super().__init__(app, match, self._people)
        self._route = route
        self.autosave = Autosave(app, self.recording, route.saved_as)
        self.worth_continuing = (
            route.worth_continuing and match.setup.mode.worth_continuing and bool(self._people)
        )
        self.opponents: BotOpponents | None = None
        if len(self._people) < len(match.games):
            self._start_bots()
        # As the wells have it, by seat. A saved game may have changed it since its start.
        self._handling = (
            {} if continued else {n: match.setup.seats[n].handling for n in self._people}
        )
        self._tick_zero_at = app.now - match.tick / SECOND
        self._paused_at = 0.0  # how far into its tick
        self._restarting = False
        self._hints: dict[int, tuple[Hint, ...]] = {}  # by seat
        self._hints_for = ""  # the pad
        if continued:
            self._wait_for_the_player()
        if self.view.views[0].shows_pace:
            app.ask(lambda store: store.best(table_of(match.setup)), self._race_against)

    @property
    def _own_game(self) -> str:
        return self.match.setup.seats[self._people[0] if self._people else 0].rules.game

    def _start_bots(self) -> None:
        from chagok.ui.screens.play.opponents import BotOpponents

        commands = self._route.commands or {}
        self.opponents = BotOpponents(self.app, self.recording, self.view, commands)
        self.needs_worker = True

    def _wait_for_the_player(self) -> None:
        """The game was left, or taken over, perhaps with keys down."""
        self.menu = self._pause_menu()
        for seat in self._people:
            for button in HOLDABLE:
                self.recording.apply(seat, ButtonInput(button, Stroke.RELEASE))

    def _race_against(self, best: Score | None) -> None:
        self.view.views[0].best_splits = best.splits if best else ()
        self.view.refresh()

    def show(self) -> None:
        """Take up the settings, which may have changed during a pause."""
        app = self.app
        self.let_go()  # any releases have gone to the screen that was on top
        self.controls = Controls(app.settings, self._people)
        self._choose_hints()
        if not self.match.tick:  # a window may have taken a while to open
            self._tick_zero_at = app.now
        self.take_up_handling()
        self._check_end()

    def take_up_handling(self) -> None:
        for seat in self._people:
            handling = self.app.settings.handling_for(self.match.setup.seats[seat].rules.game)
            if handling != self._handling.get(seat):
                self._handling[seat] = handling
                self.recording.apply(seat, handling)
        self.view.refresh()

    def close(self) -> None:
        self.let_go()
        if self.opponents:
            self.opponents.close()
        if self.match.end or (self.worth_continuing and not self._restarting):
            self.autosave.shelve()
        else:
            self.autosave.discard()

    def again(self) -> routes.Play:
        """A new game like this one."""
        # The countdown is the one that was asked for, before the settings changed its length.
        setup = self.match.setup.renewed()._replace(countdown=self._route.setup.countdown)
        setup = setup._replace(mode=setup.mode.for_new_game())
        if not (self._route.same_seed or setup.chosen_seed):
            setup = setup.reseeded(self.app.random())
        return self._route._replace(game=setup, saved_as="")

    # Time

    def advance(self) -> None:
        match, now = self.match, self.app.now
        if self.ended_at is not None:
            if self.results_at is not None and now >= self.results_at:
                self._show_results()
            return
        if self.opponents and self.opponents.is_preparing:
            self.opponents.prepare()
            self._tick_zero_at = now - match.tick / SECOND
        ticks = int((now - self._tick_zero_at) * SECOND) - match.tick
        if self.menu or ticks <= 0:
            return
        if ticks > STALL_TICKS:
            self.interrupt()
            return
        self.recording.advance(ticks)
        if match.end:
            self._check_end()
        elif match.tick >= self.autosave.save_at:
            self.autosave.save()

    def _part_of_tick(self) -> float:
        """How far into the match's tick it now is, from 0 to 1."""
        if self.menu:
            return self._paused_at
        return (self.app.now - self._tick_zero_at) * SECOND - self.match.tick

    def work(self) -> None:
        if self.opponents and not self.menu:
            before = self.match.tick
            self.opponents.work()
            self._tick_zero_at -= (self.match.tick - before) / SECOND  # they may have skipped ahead
            self._check_end()

    def deadline(self) -> float | None:
        if self.ended_at is not None or self.menu:
            return self.results_at
        wait = min(self.view.next_frame(), SECOND)
        if self.opponents:
            wait = min(wait, self.opponents.ticks_to_wait())
        # A little past the tick, so that rounding cannot wake us just before it.
        return self._tick_zero_at + (self.match.tick + wait + 0.01) / SECOND

    def _check_end(self) -> None:
        if self.notice_the_end():
            self.autosave.finish()
            if self._route.run:
                self._route.run.ended(self.match, bytes(self.autosave.written))

    def _show_results(self) -> None:
        names = [self.view.name(seat) for seat in range(len(self.match.games))]
        forfeits = list(self.opponents.forfeits.values()) if self.opponents else []
        self.app.replace(routes.Results(self.autosave, names, forfeits, self.again()))

    # Keys

    def give(self, pressed: SeatInput) -> None:
        if pressed.given.stroke is not Stroke.TAP or self.controls.down:
            pressed = self.controls.timed(pressed, self._part_of_tick())
        self.recording.apply(pressed.seat, pressed.given)
        self.autosave.touched = True
        if self.match.end:
            self._check_end()

    def command(self, action: str) -> None:
        if action == "skip" and self.opponents:
            self.opponents.skip()
        if action not in ("pause", "quit", "restart"):
            return
        # With four hands on the keyboard, a stray Q or R only pauses, and nothing restarts.
        may_be_stray = len(self._people) > 1 and not (self.menu and action == "quit")
        if action == "pause" or may_be_stray:
            self.pause()
            if may_be_stray:  # the other player has yet to notice
                self.app.expect_stray_keys()
        elif action == "quit":
            self.app.pop()
        else:
            self._ask_restart()

    def takes_pads(self) -> bool:
        """A player who is out of the round has a menu's buttons, so that A can skip."""
        return bool(self.menu) or not (self.opponents and self.opponents.can_skip)

    def in_play(self) -> bool:
        return not (self.menu or (self.opponents and self.opponents.can_skip))

    def look_away(self) -> None:
        if self._people:
            self.interrupt()

    # Pausing

    def interrupt(self) -> None:
        self.pause()
        self.let_go()

    def pause(self) -> None:
        if not self.menu and not self.match.end:
            self._paused_at = self._part_of_tick() % 1
            self.open_menu(self._pause_menu())
            self.autosave.save()

    def close_menu(self) -> None:
        self._tick_zero_at = self.app.now - (self.match.tick + self._paused_at) / SECOND
        super().close_menu()

    def _pause_menu(self) -> PauseMenu:
        return PauseMenu(self.app, N_("PAUSED"), self._pause_entries)

    def _pause_entries(self) -> list[Entry]:
        app, say = self.app, self.app.say
        entries = [Entry(say("Resume"), self.close_menu)]
        if len(self._people) < 2:
            entries.append(Entry(say("Restart"), self._ask_restart))
        entries.append(link(app, say("Settings"), routes.Settings(self._own_game)))
        entries.append(link(app, say("Help"), routes.Help()))
        if not self.match.versus:
            entries.append(Entry(say("End game"), self._ask_retire))
        saves = self.worth_continuing and self.autosave.begun
        leave = say("Save and quit") if saves else say("Quit")
        return [*entries, Entry(leave, app.pop)]

    def _confirm(self, warning: str, go_ahead: Entry) -> None:
        """Pause, and ask. Resume comes first, so that one Enter too many loses nothing."""
        app, setup = self.app, self.match.setup
        entries = [Entry(app.say("Resume"), self.close_menu), go_ahead]
        played = clock(max(0, self.match.tick - setup.countdown))
        game = f"{describe(setup, app.translate)} ({played})"
        self.pause()
        self.open_menu(PauseMenu(app, N_("PAUSED"), lambda: entries, warning, game))

    def _ask_retire(self) -> None:
        """A Marathon that is ended early keeps its score, but a Sprint has nothing to show."""
        say, setup = self.app.say, self.match.setup
        keeps_a_score = setup.mode.scored and setup.mode.merit(self.match.games[0]) is not None
        if self.worth_continuing and not (setup.scored and keeps_a_score):
            warning = say("If you end this game now, it has no score and cannot be continued.")
            self._confirm(warning, Entry(say("End game"), self._retire))
        else:
            self._retire()

    def _retire(self) -> None:
        self.close_menu()
        self.recording.apply(0, ButtonInput(Button.RETIRE))
        self._check_end()

    def _ask_restart(self) -> None:
        say = self.app.say
        if self._worth_asking():
            self._confirm(
                say("Restarting deletes this game."), Entry(say("Restart"), self._restart)
            )
        else:
            self._restart()

    def _worth_asking(self) -> bool:
        played = self.match.tick - self.match.setup.countdown
        resumed = bool(self._route.saved_as)  # the player has come back for it, however short it is
        return self.worth_continuing and (resumed or played >= CONFIRM_RESTART_AFTER)

    def _restart(self) -> None:
        held = dict(self.controls.down)
        self._restarting = True
        if self._route.run:
            self._route.run.again()
            return
        try:
            self.app.replace(self.again())
        except Problem as problem:  # an outside bot's program has gone
            self._restarting = False
            self.app.complain(problem)
            return
        fresh = self.app.screens[-1]
        if isinstance(fresh, PlayScreen):  # keys that are still down count in the new game
            fresh.controls.down = held
            for tap in held.values():
                fresh.give(tap.with_stroke(Stroke.PRESS))

    # The scene

    def scene(self) -> GameScene:
        still = self.still_parts()
        if self.menu:  # a pause is no time to study the well
            return GameScene(still, tuple(None for _ in still.players))
        return self.view.scene(still)

    def make_still_parts(self) -> StillParts:
        players, notice = self.view.players(hidden=bool(self.menu)), self.app.notice
        if self._hints_for != self.app.pad:
            self._choose_hints()
        if len(self._hints) > 1:
            seated = [self._with_own_keys(player, seat) for seat, player in enumerate(players)]
            return StillParts(tuple(seated), (), notice)
        say = self.app.say
        if status := self._status():
            players = (players[0]._replace(status=status),)
        hints = next(iter(self._hints.values()))  # there is only one player's
        if self.opponents and self.opponents.can_skip and not self.menu:
            if self.app.by_touch:
                skip = self.hint(say("skip to the end of the round"), "skip")
                hints = *game_hints(self.app, {"pause"}), skip
            elif not notice:
                notice = Text(say("You are out. Enter skips to the end of the round."), Tone.ACCENT)
        return StillParts(players, hints, notice, advice=say(self.match.setup.mode.advice()))

    def _status(self) -> str:
        """What a player should know before they have spent a whole game on a record."""
        setup = self.match.setup
        if self.match.versus:
            return ""
        if self._route.run:
            return self.app.say("Leaderboard: no pausing")
        if not (setup.scored and setup.mode.scored):
            return self.app.say("Not scored")
        return self.app.say("Chosen seed: ranked apart") if setup.chosen_seed else ""

    def relabel_keys(self) -> None:
        super().relabel_keys()
        self._choose_hints()

    def _choose_hints(self) -> None:
        app, layouts = self.app, self.controls.layouts
        self._hints_for = app.pad
        if not layouts:  # bots are being watched
            self._hints = {0: game_hints(app, {"pause", "restart", "quit"})}
        elif len(layouts) == 1 or app.by_touch:
            seat = self._people[0]
            self._hints = {seat: game_hints(app, self._actions(seat))}
        else:
            self._hints = {}
            for (seat, layout), pad in zip(layouts.items(), PADS, strict=True):
                if pad in app.pads_used:
                    layout = getattr(app.settings, pad).layout()
                self._hints[seat] = game_hints(
                    app, self._actions(seat), layout, pad in app.pads_used
                )

    def _actions(self, seat: int) -> set[str]:
        actions = self.view.views[seat].actions()
        return actions if self.view.aims else actions - {"target"}

    def _with_own_keys(self, player: PlayerArea, seat: int) -> PlayerArea:
        """For two at one keyboard. Their keys are shown over their wells until play begins."""
        say, hints = self.app.say, self._hints.get(seat, ())
        if not self.app.releases and not player.callouts:
            walls = "".join(hint.keys for hint in hints if hint.actions[0] in WALL_ACTIONS)
            notes = say("Taps only"), say("To wall: {keys}", keys=walls)
            player = player._replace(callouts=tuple(Text(note, Tone.DIM) for note in notes))
        pause = Hint(say("pause"), (Shortcut("pause", "Esc"),))
        waiting = bool(self.menu) or self.match.tick < self.match.setup.countdown
        return player._replace(keys=(*hints, pause), show_keys=waiting)


def _begin(app: App, setup: Setup) -> Recording:
    """A new game, in which the people have their names, their handling and their countdown."""
    settings, seats = app.settings, list(setup.seats)
    for seat, name in zip(setup.people, (settings.name, settings.name2), strict=False):
        handling = settings.handling_for(seats[seat].rules.game)
        seats[seat] = seats[seat]._replace(handling=handling, name=name)
    # Two at one keyboard keep the whole countdown, in which they are shown their keys.
    if setup.countdown and len(setup.people) < 2 and settings.play.countdown != "usual":
        share = COUNTDOWNS[settings.play.countdown]
        setup = setup._replace(countdown=setup.mode.countdown * share // 100)
    return Recording.begin(setup._replace(seats=tuple(seats)))
