"""What every screen on which a match is played has in common, online or not."""

from abc import ABC, abstractmethod

from chagok.core.inputs import Button
from chagok.match.match import Match
from chagok.ui.app import App, Screen
from chagok.ui.input.bindings import BUTTONS
from chagok.ui.input.keymap import KeyMap
from chagok.ui.input.keys import Key
from chagok.ui.input.pads import for_menus, is_escape
from chagok.ui.menus.pause import PAUSE_KEYS, PauseMenu
from chagok.ui.scene.game import Cue, StillParts
from chagok.ui.screens.play.controls import Controls, SeatInput
from chagok.ui.screens.play.hints import PIECES_TO_LEARN, lasting_hints, shows_skill
from chagok.ui.views.match import MatchView

LINGER_SECONDS = 1.0  # on the final well, during which a late drop does nothing
# In the pause menu these keys are the menu's, whatever the player has bound them to.
_MENUS_OWN_KEYS = ("escape", "enter", "up", "down")


class MatchScreen(Screen, ABC):
    """It sends each key to the pause menu, to a well or to `command`, and caches the scene."""

    keys = KeyMap(once={})  # for keys that the player has not bound
    commands_when_paused: tuple[str, ...] = ()  # whose keys work in the pause menu too
    hints_fade = True

    def __init__(self, app: App, match: Match, seats: list[int]) -> None:
        """`seats` are those that are played at this screen."""
        super().__init__(app)
        self.match = match
        self.view = MatchView(app, match)
        self.controls = Controls(app.settings, seats)
        self.menu: PauseMenu | None = None
        self.ended_at: float | None = None
        self._buttons_used: dict[int, set[Button]] = {seat: set() for seat in seats}
        self._still: StillParts | None = None
        self._still_for: object = None

    @abstractmethod
    def give(self, pressed: SeatInput) -> None:
        """Send an input to a well."""

    @abstractmethod
    def command(self, action: str) -> None:
        """Do an action that is for the screen, such as "pause"."""

    @abstractmethod
    def make_still_parts(self) -> StillParts:
        """Everything in the scene but the falling pieces and the pause menu."""

    # Keys

    def key(self, key: Key) -> None:
        if self.match.end and not self.menu:
            return
        if self.menu:
            if release := self.controls.follow_in_menu(key):
                self.give(release)
            elif action := self._menu_action(key):
                self.act(action)
        elif key.name == "enter" and not self.in_play() and (action := self.keys.action_for(key)):
            self.act(action)  # the player is out, so what they have bound to Enter can wait
        elif pressed := self.controls.input_for(key, self.app.now):
            self.app.game_keys.add(key.name)
            self._buttons_used[pressed.seat].add(pressed.given.button)
            self.give(pressed)
        elif action := self.controls.command_for(key) or self.keys.action_for(for_menus(key)):
            self.act(action)

    def _menu_action(self, key: Key) -> str:
        key = key._replace(name="escape") if is_escape(key) else for_menus(key)
        command = self.controls.commands.get(key.name, "")
        if command in self.commands_when_paused and key.name not in _MENUS_OWN_KEYS:
            return command if key.struck else ""
        return PAUSE_KEYS.action_for(key)

    def act(self, action: str) -> None:
        if self.match.end and not self.menu:
            return
        if not self.menu:
            self.command("pause" if action == "back" else action)
        elif action in ("back", "pause"):
            self.close_menu()
        elif action in self.commands_when_paused:
            self.command(action)
        else:
            self.menu.act(action)

    def hold(self, action: str, down: bool) -> None:
        if self.match.end or self.menu:
            return
        if pressed := self.controls.input_for_button(action, down):
            self.give(pressed)
        elif down and action not in BUTTONS:
            self.command(action)

    def takes_pads(self) -> bool:
        return True

    def in_play(self) -> bool:
        return not self.menu

    def binds(self, name: str) -> bool:
        layouts = self.controls.layouts.values()
        in_a_layout = any(name in keys for layout in layouts for keys in layout.values())
        return in_a_layout or name in self.controls.commands

    def let_go(self) -> None:
        for release in self.controls.let_go():
            self.give(release)

    # The pause menu

    def open_menu(self, menu: PauseMenu) -> None:
        """Keys that are held stay held, with their charge."""
        for release in self.controls.let_go_of_screen():
            self.give(release)
        self.menu = menu
        self.view.refresh()

    def close_menu(self) -> None:
        self.menu = None
        for press in self.controls.resume():
            self.give(press)
        self.view.refresh()

    def point(self, row: int) -> bool:
        if self.menu:
            self.menu.point(row)
        return bool(self.menu)

    # The end

    def notice_the_end(self) -> bool:
        """True once only: the first time that it is called after the match has ended."""
        if not self.match.end or self.ended_at is not None:
            return False
        self.ended_at = self.app.now
        self.close_menu()
        return True

    @property
    def results_at(self) -> float | None:
        """When to go on to the results, once the match has ended."""
        return None if self.ended_at is None else self.ended_at + LINGER_SECONDS

    # The scene

    def still_parts(self, *news: object) -> StillParts:
        """The same object as last time, unless the match or any of `news` has changed.

        A host that is given the same object redraws only the falling pieces, which is what makes
        a key quick.
        """
        depends_on = self.app.notice, self.app.pad, news
        if self._still is None or depends_on != self._still_for or self.view.stale():
            still = self.make_still_parts()
            if self._hints_have_faded():
                still = still._replace(
                    lasting_hints=lasting_hints(still.hints or still.players[0].keys)
                )
            self._still, self._still_for = still, depends_on
        return self._still._replace(dialog=self.menu.page()) if self.menu else self._still

    def _hints_have_faded(self) -> bool:
        """A pause brings them back. A lone player need show their skill only once in a sitting."""
        app, used = self.app, self._buttons_used
        if not (self.hints_fade and used and self.in_play()) or app.by_touch:
            return False
        if len(used) == 1 and app.knows_the_keys:
            return True
        skilled = all(shows_skill(used[seat], self._pieces_of(seat)) for seat in used)
        if len(used) == 1:
            app.knows_the_keys = skilled
        return skilled

    def _pieces_of(self, seat: int) -> int:
        """In a later round, the pieces of the earlier ones have been enough."""
        return PIECES_TO_LEARN if self.match.round else self.match.games[seat].pieces

    def relabel_keys(self) -> None:
        self.view.refresh()

    def take_cues(self) -> list[Cue]:
        return self.view.take_cues()
