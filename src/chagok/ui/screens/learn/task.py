"""A task being played: by the player, with or without outlines, or by its guide."""

from chagok.core.events import EventReader, Held
from chagok.core.inputs import Button, ButtonInput, Stroke
from chagok.core.problem import N_
from chagok.learn.task import Assist, Task, cells_of, is_solved, keys_for
from chagok.match.practice import PracticeMatch
from chagok.ui import routes
from chagok.ui.app import REST_SECONDS, App
from chagok.ui.input.keymap import KeyMap
from chagok.ui.input.keys import Key
from chagok.ui.input.pads import button_of, for_menus, pad_of
from chagok.ui.menus.menu import Cursor, Entry, link
from chagok.ui.menus.pause import PAUSE_KEYS, PauseMenu
from chagok.ui.scene.game import GameScene, PlayerArea, StillParts
from chagok.ui.scene.page import Fact, Hint, Text, Tone
from chagok.ui.screens.learn.outcome import OutcomeMenu
from chagok.ui.screens.play.controls import Controls, SeatInput
from chagok.ui.screens.play.hints import game_hints
from chagok.ui.screens.play.unrecorded import UnrecordedScreen
from chagok.ui.views.coach import key_caps
from chagok.ui.views.games import GAME_UIS
from chagok.ui.views.match import MatchView

# While the guide plays, in seconds.
FIRST_LOOK, NEXT_LOOK, BETWEEN_KEYS = 2.0, 0.5, 0.3
OUTCOME_AFTER = 0.6  # seconds, for a clear to be seen first
_UNUSED_ACTIONS = {"edit", "gravity", "target", "redo", "solve", "long_queue"}


class TaskScreen(UnrecordedScreen):
    """A subclass gives the words, and says what comes after the task."""

    keys = KeyMap(once={"skip": "enter"})
    commands_when_paused = ("pause", "quit", "restart")
    match: PracticeMatch

    def __init__(self, app: App, task: Task, assist: Assist, finesse: bool = False) -> None:
        """With `finesse`, a piece that takes more keys than it needs comes back."""
        self.task, self.assist, self._finesse = task, assist, finesse
        super().__init__(app, task.begin())
        self.begin(watching=assist is Assist.WATCH)

    # What a subclass gives

    def caption(self) -> str:
        """Under the well."""
        raise NotImplementedError

    def words(self) -> str:
        """Up to three lines below that. Only a low well leaves room for them."""
        return ""

    def facts(self) -> tuple[Fact, ...]:
        return ()

    def remarks(self) -> tuple[Text, ...]:
        """Beside the well, while there is a piece in hand and it has not been sent back."""
        return ()

    def no_hint(self) -> str:
        """What is said in place of a hint, where the guide knows no way on."""
        return self.app.say("Undo, and try another way.")

    def onward(self) -> list[Entry]:
        """Where the player can go once the task is solved. Enter takes the first."""
        raise NotImplementedError

    def on_solved(self) -> None:
        """By the player. It is called again each time that they solve it again."""

    def on_failed(self) -> None:
        """The pieces have run out, or the stack has reached the top."""

    def on_mistake(self) -> None:
        """A piece has been sent back."""

    def on_helped(self) -> None:
        """The player has asked for a hint or for the solution."""

    # Starting, and starting again

    def begin(self, watching: bool = False) -> None:
        app = self.app
        self.match = self.task.begin(app.settings.handling_for(self.task.rules.game))
        self.view, self.controls = MatchView(app, self.match), Controls(app.settings, [0])
        self.menu = self.ended_at = None
        self.watching = watching
        self._next_key_at = app.now + FIRST_LOOK
        self._skippable_at = app.now + REST_SECONDS  # so that one Enter too many does not skip it
        self._events = EventReader(self.match.game.events)
        self._coach = GAME_UIS[self.task.rules.game].coach(app, self.match.game)
        self._faults = 0  # of the coach's, those that have been dealt with
        self._hint_for = -1  # the match's count of moves when a hint was asked for
        self._mistake = ""
        self.reset_clock()

    def restart(self) -> None:
        self.begin(watching=self.assist is Assist.WATCH)

    def _show_solution(self) -> None:
        self.on_helped()
        self.begin(watching=True)

    def show(self) -> None:
        """Take up the settings, which may have changed during a pause."""
        self.let_go()
        self.controls = Controls(self.app.settings, [0])
        self.match.apply(0, self.app.settings.handling_for(self.task.rules.game))
        self.view.refresh()

    # Time

    def advance(self) -> None:
        super().advance()
        if self.watching and self._guide_has_the_piece and self.app.now >= self._next_key_at:
            self._press_a_key()
        self._follow()
        if (
            self.ended_at is not None
            and not self.menu
            and self.app.now >= self.ended_at + OUTCOME_AFTER
        ):
            self.open_menu(self._outcome())

    def deadline(self) -> float | None:
        if self.ended_at is not None and not self.menu:
            return self.ended_at + OUTCOME_AFTER
        due = super().deadline()
        if due is not None and self.watching and self._guide_has_the_piece:
            return min(due, self._next_key_at)
        return due

    @property
    def _guide_has_the_piece(self) -> bool:
        return self.match.game.in_hand and not self.menu

    def _press_a_key(self) -> None:
        keys = self._guides_keys()
        self.match.apply(0, ButtonInput(keys[0] if keys else Button.HARD_DROP))
        self._next_key_at = self.app.now + (BETWEEN_KEYS if keys else NEXT_LOOK)
        self.view.refresh()

    # Keys

    def key(self, key: Key) -> None:
        if self._has_failed and self._is_for_undo(key):
            self.undo()
        else:
            super().key(key)

    def _is_for_undo(self, key: Key) -> bool:
        """On the keyboard or a gamepad. A key that the menu needs is left to the menu."""
        menu_action = PAUSE_KEYS.action_for(for_menus(key))
        if not key.struck or menu_action in ("up", "down", "select", "back"):
            return False
        layout = getattr(self.app.settings, pad_of(key) or "keys").layout()
        return (button_of(key) or key.name) in layout["undo"]

    def give(self, pressed: SeatInput) -> None:
        button, stroke, _ = pressed.given
        if self.watching or button in (Button.REDO, Button.GRAVITY):
            return
        if button is Button.UNDO:
            self.undo()
            return
        if button is Button.HARD_DROP and stroke is not Stroke.RELEASE:
            self._mistake = ""
        self._coach.on_key(pressed.given)
        super().give(pressed)
        self._follow()
        self.view.refresh()  # a hint's keys change with every move

    def command(self, action: str) -> None:
        if action == "pause":
            self.open_menu(PauseMenu(self.app, N_("PAUSED"), self._pause_entries))
        elif action == "quit":
            self.app.pop()
        elif action == "restart":
            self.restart()
        elif action == "skip" and self.watching and self.app.now >= self._skippable_at:
            Cursor().act("select", self._after_watching())
        elif action == "hint" and self.match.setup.mode.can_undo and not self.watching:
            self._hint_for = self.match.moves
            self.on_helped()
            self.view.refresh()

    def close_menu(self) -> None:
        if isinstance(self.menu, OutcomeMenu):
            self.app.pop()
        else:
            self.reset_clock()
            super().close_menu()

    def in_play(self) -> bool:
        return not (self.menu or self.watching)

    def takes_pads(self) -> bool:
        return bool(self.menu) or not self.watching

    def interrupt(self) -> None:
        if not (self.match.game.floating or self.menu or self.match.end):
            self.command("pause")
        self.let_go()

    # Judging the player's moves

    def _follow(self) -> None:
        events = self._events.take()
        for event in events:
            self._coach.on_event(event)
        if not self.watching and self.ended_at is None:
            self._judge(just_held=any(isinstance(event, Held) for event in events))
        if self.notice_the_end() and not self.watching:
            if is_solved(self.match):
                self.on_solved()
            else:
                self.on_failed()

    def _judge(self, just_held: bool) -> None:
        """Send back a piece that the player has got wrong."""
        say, has_outlines = self.app.say, self.assist is Assist.OUTLINES
        wasted_keys = self._finesse and self._coach.faults > self._faults
        self._faults = self._coach.faults
        if has_outlines and just_held and self._guides_keys() is None:
            self.match.restart_turn()
            self._mistake = say("Keep this piece.")
        elif has_outlines and self._has_left_the_outlines():
            self._take_back(say("Not there. Try again."))
            self.on_mistake()
        elif wasted_keys:
            self._take_back("")  # the coach says what was wrong
            self.on_mistake()

    def _has_left_the_outlines(self) -> bool:
        match = self.match
        if match.end:
            return not is_solved(match)
        return match.game.in_hand and not self.task.guide.allows(match)

    def _guides_keys(self) -> list[Button] | None:
        """From where the piece is now. None if the guide knows no way on."""
        move = self.task.guide.next_move(self.match) if self.match.game.in_hand else None
        return keys_for(self.match, move) if move else None

    def _take_back(self, why: str) -> None:
        self.match.take_back()
        self._mistake = why
        self.reset_clock()
        self.view.refresh()

    def undo(self) -> None:
        if not self.match.setup.mode.can_undo:
            return
        self.menu = self.ended_at = None
        self._take_back("")

    @property
    def _has_failed(self) -> bool:
        return bool(self.match.end) and not (self.watching or is_solved(self.match))

    # Menus

    def _outcome(self) -> OutcomeMenu:
        if self.watching:
            return OutcomeMenu(self.app, N_("That is how"), self._after_watching)
        return self.solved_menu() if is_solved(self.match) else self.failed_menu()

    def failed_menu(self) -> OutcomeMenu:
        say = self.app.say
        entries = [Entry(say("Try again"), self.begin), Entry(say("Undo"), self.undo)]
        return OutcomeMenu(self.app, N_("NOT YET"), lambda: [*entries, *self.ways_out()])

    def solved_menu(self) -> OutcomeMenu:
        again = Entry(self.app.say("Play again"), self.begin)
        return OutcomeMenu(self.app, N_("SOLVED!"), lambda: [*self.onward(), again])

    def _after_watching(self) -> list[Entry]:
        say = self.app.say
        again = Entry(say("Watch again"), lambda: self.begin(watching=True))
        if self.assist is Assist.WATCH:
            return [*self.onward(), again]
        return [Entry(say("Try it"), self.begin), again, *self.ways_out()[1:]]

    def ways_out(self) -> list[Entry]:
        """For a player who is stuck. A subclass may add to them."""
        return [Entry(self.app.say("Show me"), self._show_solution)]

    def _pause_entries(self) -> list[Entry]:
        app, say = self.app, self.app.say
        restart, leave = Entry(say("Restart"), self.restart), Entry(say("Quit"), app.pop)
        settings = link(app, say("Settings"), routes.Settings(self.task.rules.game))
        if app.by_touch:  # a phone shows only four entries at once, above its own Resume button
            return [restart, leave, *self.ways_out(), settings]
        return [Entry(say("Resume"), self.close_menu), restart, *self.ways_out(), settings, leave]

    # The scene

    def scene(self) -> GameScene:
        scene = self.view.scene(self.still_parts(self.match, self.menu))
        (piece,), outlines = scene.moving_pieces, scene.still.players[0].well.outlines
        if not piece or self.app.host.graphics:
            return scene
        # A terminal can show only one of the two in a cell, and the outline must stay whole.
        outlined = {(x, y) for x, y, _ in outlines}
        ghost = tuple((x, y, letter) for x, y, letter in piece.ghost if (x, y) not in outlined)
        return scene._replace(moving_pieces=(piece._replace(ghost=ghost),))

    def make_still_parts(self) -> StillParts:
        (player,) = self.view.players()
        player = player._replace(caption=self.caption(), facts=self._figures(player), banner=None)
        if self._finesse and not self.watching:
            coached = self._coach.annotate(player)
            # The shortest way to a wrong place is not worth knowing.
            player = coached._replace(callouts=player.callouts) if self._mistake else coached
        if self.match.game.in_hand:
            player = self._with_help(player)
        still = StillParts((player,), self._hints(), self.app.notice, advice=self.words())
        return still._replace(hints_take_clicks=True)

    def _figures(self, player: PlayerArea) -> tuple[Fact, ...]:
        """The goal comes first. The streaks that a game always shows would only distract."""
        shown = len(self.match.setup.mode.figures(self.match.game, 0))
        return *player.facts[:shown], *self.facts()

    def _with_help(self, player: PlayerArea) -> PlayerArea:
        match, guide, say = self.match, self.task.guide, self.app.say
        hinted = self._hint_for == match.moves
        callouts = [Text(self._mistake, Tone.BAD)] if self._mistake else [*self.remarks()]
        outlines = guide.outlines(match) if self.watching or self.assist is Assist.OUTLINES else ()
        if hinted or self._mistake or self.watching:
            move, keys = guide.next_move(match), self._guides_keys()
            if move and hinted:
                outlines = cells_of(match, move)
            if keys is None:
                callouts.append(Text(self.no_hint(), Tone.ACCENT))
            else:
                caps = key_caps(self.app, keys)
                callouts.append(Text(caps or say("just drop"), Tone.ACCENT))
                if "DAS" in caps:
                    callouts.append(Text(say("DAS: keep the key down"), Tone.DIM))
        well = player.well._replace(outlines=outlines)
        return player._replace(well=well, callouts=(*callouts, *player.callouts))

    def _hints(self) -> tuple[Hint, ...]:
        if self.watching:
            onward = self.hint(self._after_watching()[0].label.lower(), "skip")
            return onward, *game_hints(self.app, {"pause"})
        return game_hints(self.app, self.view.views[0].actions() - _UNUSED_ACTIONS)
