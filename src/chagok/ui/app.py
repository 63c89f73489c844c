"""One player's whole interface: a stack of screens, and the calls by which a host drives it.

Every host runs the same loop:

    app.advance(now)                  time has passed
    app.key(key) or app.act(action)   the player has done something; or else app.work()
    draw(app.scene())                 and, with graphics, play app.take_cues()
    sleep until app.deadline(), or until the next key

No module holds any of a player's state. It is all here, so one process can have many players.
"""

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from chagok.core.prng import Prng
from chagok.core.problem import Phrase, Problem, sentence
from chagok.ui.host import Host
from chagok.ui.input.keymap import MENU_KEYS, KeyMap
from chagok.ui.input.keys import Chord, Key, Motion
from chagok.ui.input.pads import PADS, for_menus, pad_of
from chagok.ui.input.touch import TOUCH
from chagok.ui.scene.game import Cue, Scene
from chagok.ui.scene.page import Hint, Page, Shortcut, Text, Tone
from chagok.ui.stored.settings import Settings
from chagok.ui.stored.store import Request, Store

if TYPE_CHECKING:
    from chagok.match.rule_files import RuleFile
    from chagok.net.client import Client

T = TypeVar("T")
Route = object  # any of the classes in `routes.py` and `online_routes.py`

NOTICE_SECONDS = 6.0
REST_SECONDS = 0.5  # a gap this long between two presses shows that the second is meant
_WINDOW_KEYS = {"f10": "mute", "f11": "full_screen"}


class Screen:
    """Takes actions and time, and gives a scene. Only the top screen gets any of them.

    Most screens need only `scene` and `act`.
    """

    keys: KeyMap = MENU_KEYS
    needs_worker = False  # it thinks or seeks; see `Host.take_worker`

    def __init__(self, app: "App") -> None:
        self.app = app
        self.number = next(app.screen_numbers)

    def scene(self) -> Scene:
        """What is on screen now. Asking changes nothing, so a host may ask as often as it likes."""
        raise NotImplementedError

    def take_cues(self) -> list[Cue]:
        """What has happened since the last call, to be sounded or animated."""
        return []

    def hint(self, label: str, *actions: str) -> Hint:
        """A hint for some of this screen's actions, with the keys that they have."""
        return self.app.hint(self.keys, label, *actions)

    # What the player does

    def key(self, key: Key) -> None:
        if action := self.keys.action_for(key):
            self.act(action)

    def act(self, action: str) -> None:
        """Do what a key, a click or a tap has asked for."""
        raise NotImplementedError

    def hold(self, action: str, down: bool) -> None:
        """One of a game's buttons on the screen has been pressed, or let go."""

    def takes_pads(self) -> bool:
        """If not, a gamepad's buttons come as the keys of a menu."""
        return False

    def in_play(self) -> bool:
        """Whether the player has a game in front of them, and may be pressing its keys."""
        return False

    def binds(self, name: str) -> bool:
        """Whether the player has given this key something to do in this screen's game."""
        return False

    def type(self, text: str, composing: bool) -> None:
        """Text, while `app.typing`. What is still being composed replaces the last of its kind."""

    def point(self, row: int) -> bool:
        """Select this row of the list, or the nearest. False if the mouse cannot just now."""
        return False

    def touch(self, x: int, y: int, erase: bool) -> None:
        """The mouse or a finger is down on a cell of a well that has a cursor."""

    # Time

    def advance(self) -> None:
        """`app.now` has moved on."""

    def work(self) -> None:
        """No key is waiting, so there is time for a millisecond of thought."""

    def deadline(self) -> float | None:
        """When the scene will next change by itself; now, if there is work to do."""
        return None

    def needs_the_player(self) -> bool:
        """Asked while it lies beneath other screens. If so, those are closed."""
        return False

    # Coming and going

    def show(self) -> None:
        """It has come to the top of the stack."""

    def let_go(self) -> None:
        """No releases will come for the keys that are down."""

    def interrupt(self) -> None:
        """The player can no longer see the screen."""

    def look_away(self) -> None:
        """The window has lost the keyboard, though it may still be seen."""
        self.let_go()

    def relabel_keys(self) -> None:
        """`app.key_labels` has changed, so any hints that have been kept are out of date."""

    def close(self) -> None:
        """It is leaving the stack."""


class App:
    """Hosts make one with `ui.router.new_app`."""

    def __init__(
        self, settings: Settings, host: Host, router: Callable[["App", Route], Screen], now: float
    ) -> None:
        self.settings = settings
        self.host = host
        self.now = now  # seconds, on any steady clock
        self.screens: list[Screen] = []
        self.screen_numbers = count(1)
        self.overrides: dict[str, str] = {}  # settings from the command line, never saved
        self.notice: Text | None = None
        self.client: Client | None = None  # kept going, whichever screen is on top
        self.rule_files: dict[str, RuleFile] = {}  # by key, as last read; see `rule_choices.py`
        self.translate = host.translator(settings.language)
        # What the host has found out
        self.releases = False  # whether the keyboard reports them
        self.key_labels: dict[str, str] = {}  # by name, for keys with something else on them
        self.pad = ""  # the gamepad that was used last, or TOUCH, or nothing for the keyboard
        self.pads_used: set[str] = set()
        self.wake: Callable[[], None] = lambda: None  # ends the host's sleep, from any thread
        # What the host is to do
        self.requests: list[Request] = []
        self.typing = False  # send text as well as keys
        self.clipboard = ""
        self.copied: list[str] = []  # all that has been, for a host that has no clipboard
        self.problem: Problem | None = None  # the latest, to be printed on the way out
        self.failed = False  # whether the command as a whole has come to nothing
        self._router = router
        self._has_worker = False
        self._notice_until = 0.0
        self._random = Prng(host.entropy)
        self._too_small: Phrase | None = None
        self.game_keys: set[str] = set()  # that have been played with; see `_is_stray`
        self.knows_the_keys = False  # the player has shown it, so a game's hints have faded
        self._stray_until = 0.0

    # For the host

    def advance(self, now: float) -> None:
        self.now = now
        if self.notice and now >= self._notice_until:
            self.notice = None
        if self.client:
            self.client.advance(now)
            self._announce(self.client)
            while any(screen.needs_the_player() for screen in self.screens[:-1]):
                self.pop()
        if self.screens:
            if self.screens[-1].in_play():  # the game may be about to give way to something else
                self.expect_stray_keys()
            self.screens[-1].advance()

    def _announce(self, client: "Client") -> None:
        """Show what the server has refused, and the chat, unless the player's hands are busy."""
        while client.refusals:
            self.notify(sentence(self.explain(client.refusals.pop(0))), Tone.BAD)
        said, client.heard = client.heard, None
        if said and self.screens and not (self.screens[-1].in_play() or self.typing):
            self.notify(f"{said.name}: {said.text}", Tone.PLAIN)

    def key(self, key: Key) -> None:
        if not self._is_stray(key):
            self._pass_on(key)

    def expect_stray_keys(self) -> None:
        """Ignore the game's keys outside the game, until the player has stopped pressing them."""
        self._stray_until = self.now + REST_SECONDS

    def _is_stray(self, key: Key) -> bool:
        """Whether this key was meant for a game that is no longer in front of the player.

        Hands go on playing for a moment after a game has ended, paused or lost its connection,
        and must not dismiss whatever has taken its place.
        """
        if key.name not in self.game_keys:
            if key.struck:  # such as Esc: the player knows what they are doing
                self._stray_until = 0.0
            return False
        if not self.screens or self.screens[-1].in_play() or key.motion is Motion.UP:
            return False
        if key.motion is Motion.REPEAT:  # it has been down since the game
            return True
        if self.now < self._stray_until:
            self.expect_stray_keys()
            return True
        self.game_keys.remove(key.name)
        return False

    def shortcut_modifiers(self, chord: Chord) -> set[str]:
        """The modifiers that make this key a shortcut, such as Ctrl-C, and not a key of ours.

        A modifier that the player is playing with makes none: somebody who drops with Ctrl must
        be able to hold with C meanwhile. But Alt-Tab changes windows, whatever we do.
        """
        name = chord.key.name
        if name == "tab" and "alt" in chord.modifiers:
            return {"alt"}
        return {each for each in chord.modifiers if each != name and not self._plays_with(each)}

    def _plays_with(self, modifier: str) -> bool:
        if self.screens and self.screens[-1].in_play():
            return self.screens[-1].binds(modifier)
        # It has been down since the game, or is stray. A press that is meant takes it off the list.
        return modifier in self.game_keys

    def _pass_on(self, key: Key) -> None:
        if self.client:
            self.client.note_activity()
        if self._too_small:
            if key.name == "q" and key.struck:
                self.pop()
        elif self.screens:
            if key.hangul:
                self.notify(self.say("Korean input is on. Switch to English for instant keys."))
            self.screens[-1].key(key)

    def window_key(self, key: Key) -> None:
        """A key from a host that has gamepads, and a window to make full or mute."""
        if key.struck:
            self.pad = pad_of(key)
            self.pads_used.add(self.pad)
        if switch := _WINDOW_KEYS.get(key.name):
            if key.struck:
                self._flip(switch)
        elif self.screens and not self._is_stray(key):
            top = self.screens[-1]
            key = top.keys.as_meant(key, self.key_labels)
            self._pass_on(key if top.takes_pads() else for_menus(key))

    def label_keys(self, labels: dict[str, str]) -> None:
        """The host has found out what is printed on the keys. See `input/labels.py`."""
        if labels != self.key_labels:
            self.key_labels = labels
            for screen in self.screens:
                screen.relabel_keys()

    def _flip(self, switch: str) -> None:
        turned_on = not getattr(self.settings.window, switch)
        self.change(self.settings.with_window(**{switch: turned_on}))
        if switch == "mute":
            self.notify(self.say("Sound is off.") if turned_on else self.say("Sound is on."))

    def act(self, action: str) -> None:
        """The player has clicked or tapped something that has this action."""
        self._stray_until = 0.0
        if self.client:
            self.client.note_activity()
        if self.screens:
            self.screens[-1].act(action)

    def hold(self, action: str, down: bool) -> None:
        """The player has pressed, or let go of, one of a game's buttons on the screen."""
        if self.client:
            self.client.note_activity()
        if self.screens:
            self.screens[-1].hold(action, down)

    def work(self) -> None:
        if self.client:
            self.client.work()
        if self.screens:
            self.screens[-1].work()

    def scene(self) -> Scene:
        if self._too_small:
            return Page("", (Text(self._too_small.render(self.translate)),))
        top = self.screens[-1]
        scene = top.scene()
        return scene._replace(screen=top.number) if isinstance(scene, Page) else scene

    def take_cues(self) -> list[Cue]:
        return self.screens[-1].take_cues()

    def deadline(self) -> float | None:
        """When to call `advance` again, if no key comes first. None if there is no need."""
        due = self.screens[-1].deadline()
        if self.client and (wanted := self.client.deadline()) is not None:
            due = wanted if due is None else min(due, wanted)
        if self.notice:
            return self._notice_until if due is None else min(due, self._notice_until)
        return due

    def let_go(self) -> None:
        if self.screens:
            self.screens[-1].let_go()

    def interrupt(self) -> None:
        if self.screens:
            self.screens[-1].interrupt()

    def too_small(self, needed: tuple[int, int], found: tuple[int, int]) -> None:
        """The scene does not fit. A page says so instead, until `resized` is called."""
        self.interrupt()
        self._too_small = Phrase(
            "Too small: this needs {needed} and has {found}. Enlarge the window, or press Q.",
            needed="{}x{}".format(*needed),
            found="{}x{}".format(*found),
        )

    def resized(self) -> None:
        self._too_small = None

    # Going from screen to screen

    def open(self, route: Route) -> None:
        """Put a new screen on top. Closing it comes back to this one."""
        self.push(self.build(route))

    def replace(self, route: Route) -> None:
        """Put a new screen in place of the top one, which stays if that raises a Problem."""
        screen = self.build(route)
        self.screens.pop().close()
        self.push(screen)

    def start_over(self, route: Route) -> None:
        """Close every screen, and open this one."""
        self.quit()
        self.open(route)

    def build(self, route: Route) -> Screen:
        return self._router(self, route)

    def push(self, screen: Screen) -> None:
        self._too_small = None
        if screen.needs_worker and not self.take_worker():
            screen.close()
        else:
            self.screens.append(screen)
        self.release_worker()
        self.screens[-1].show()

    def pop(self) -> None:
        """Close the top screen. With none left, the program ends."""
        self._too_small = None
        self.screens.pop().close()
        self.release_worker()
        if self.screens:
            self.screens[-1].show()

    def quit(self) -> None:
        while self.screens:
            self.screens.pop().close()

    def close(self) -> None:
        """The window or the terminal is closing. A place in a room waits for the player."""
        if self.client and self.client.has_place and self.client.can_return:
            self.client.step_out()
        self.quit()

    def showing(self, screen: Screen) -> bool:
        return self.screens[-1:] == [screen]

    # Words

    def say(self, message: str, /, **values: object) -> str:
        """A message in the player's language, with its {values} filled in."""
        text = self.translate(message)
        return text.format_map(values) if values else text

    def explain(self, problem: Problem) -> str:
        return problem.phrase.render(self.translate)

    def notify(self, text: str, tone: Tone = Tone.ACCENT) -> None:
        """Show a line of text for a few seconds, whichever screen is on top."""
        self.notice = Text(text, tone)
        self._notice_until = self.now + NOTICE_SECONDS

    def complain(self, problem: Problem) -> None:
        self.problem = problem
        self.notify(self.explain(problem), Tone.BAD)

    @property
    def by_touch(self) -> bool:
        return self.pad == TOUCH

    def hint(self, keys: KeyMap, label: str, *actions: str) -> Hint:
        """With a gamepad in use, the hint shows its buttons."""
        on_a_pad = self.pad in PADS
        shortcuts = (Shortcut(each, keys.cap(each, on_a_pad, self.key_labels)) for each in actions)
        return Hint(label, tuple(shortcuts))

    # What screens ask of the host

    def ask(
        self,
        work: Callable[[Store], T],
        then: Callable[[T], None] = lambda _: None,
        failed: Callable[[Problem], None] | None = None,
    ) -> None:
        """Have the store do something, without waiting for it. Requests are answered in order."""
        self.requests.append(Request(work, then, failed or self.complain))

    def copy(self, text: str) -> None:
        """Put text on the clipboard, and tell the player."""
        self.clipboard = text
        if text not in self.copied:
            self.copied.append(text)
        unsure = self.say("Copied, if the terminal allows it. It is printed when you quit.")
        self.notify(self.say("Copied.") if self.host.graphics else unsure)

    def random(self, limit: int = 2**32) -> int:
        return self._random.below(limit)

    def take_worker(self) -> bool:
        """Keep one of a shared machine's workers. If none is free, the player is told."""
        if not self._has_worker:
            self._has_worker = self.host.take_worker(True) if self.host.take_worker else True
        if not self._has_worker:
            self.notify(self.say("All the server's workers are busy. Try again soon."), Tone.BAD)
        return self._has_worker

    def release_worker(self) -> None:
        """Give the worker back, unless a screen still needs it."""
        needed = any(screen.needs_worker for screen in self.screens)
        if self._has_worker and self.host.take_worker and not needed:
            self._has_worker = self.host.take_worker(False)

    # Settings

    def chosen(self, name: str) -> str:
        """A setting that the command line can override."""
        return self.overrides.get(name) or str(getattr(self.settings, name))

    def override(self, name: str, value: str) -> None:
        self.overrides[name] = value
        self.translate = self.host.translator(self.chosen("language"))

    def change(self, after: Settings) -> None:
        """Use these settings from now on, and save them."""
        before, self.settings = self.settings, after
        self.translate = self.host.translator(self.chosen("language"))
        if after != before:
            self.ask(lambda store: store.save_settings(before, after))
