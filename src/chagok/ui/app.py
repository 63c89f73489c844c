"""One player's whole interface: a stack of screens, and the calls by which a host drives it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from chagok.core.prng import Prng
from chagok.core.problem import Phrase, Problem, Translate
from chagok.ui.input.keys import Key
from chagok.ui.input.pads import button_of, for_menus
from chagok.ui.scene.game import Scene
from chagok.ui.scene.page import Page, Text, Tone
from chagok.ui.stored.settings import Settings
from chagok.ui.stored.store import Request, Store

if TYPE_CHECKING:
    from chagok.bots.tbp.outside_bot import Program
    from chagok.net.client import Client
    from chagok.net.link import Connect
    from chagok.ui.browser import Browser
    from chagok.ui.screens.online.hosting import OwnServer

T = TypeVar("T")
NOTICE_SECONDS = 6.0
_WINDOW_KEYS = {"f10": "mute", "f11": "full_screen"}


class Host(NamedTuple):
    """What the host tells the screens about itself."""

    entropy: int
    translator: Callable[[str], Translate]  # for a language, or for "auto"
    programs: "Callable[[str], Program] | None" = None  # starts a command, if that is allowed
    graphics: bool = False  # it has a window, with sound, a mouse and gamepads
    files: bool = True  # the player can get at the files that the store writes
    connect: "Connect | None" = None  # reaches a server, if that is allowed
    server: str = ""  # the address of the only server that it reaches
    own_server: "Callable[[], OwnServer] | None" = None  # for hosting, if that is allowed
    take_worker: Callable[[bool], bool] | None = (
        None  # on a shared machine: take or give up a worker
    )
    browser: "Browser | None" = None  # it is a web page, which cannot be quit


class Screen:
    """Takes keys and time, and gives a scene. Only the top screen gets either."""

    needs_worker = False  # it thinks or seeks, which on a shared machine takes one of the workers

    def __init__(self, app: "App") -> None:
        self.app = app

    def scene(self) -> Scene:
        raise NotImplementedError

    def key(self, key: Key) -> None:
        raise NotImplementedError

    def takes_pads(self) -> bool:
        """If not, a gamepad's buttons come as the keys of a menu."""
        return False

    def type(self, text: str, composing: bool) -> None:
        """Text, while `app.typing`. What is still being composed replaces the last of its kind."""

    def point(self, row: int) -> bool:
        """Select this row of the list, or the nearest. False if the mouse cannot just now."""
        return False

    def touch(self, x: int, y: int, erase: bool) -> None:
        """The mouse is down on a cell of a well that has a cursor."""

    def show(self) -> None:
        """It has come to the top."""

    def advance(self) -> None:
        """`app.now` has moved on."""

    def work(self) -> None:
        """No key is waiting, so there is time for a millisecond of thought."""

    def deadline(self) -> float | None:
        """When the scene will next change by itself; now, if there is work to do."""
        return None

    def let_go(self) -> None:
        """No releases will come for the keys that are down."""

    def interrupt(self) -> None:
        """The player can no longer see the screen."""

    def look_away(self) -> None:
        """The window has lost the keyboard, though it may still be seen."""
        self.let_go()

    def close(self) -> None:
        """It is leaving the stack."""


class App:
    def __init__(self, settings: Settings, host: Host, now: float = 0.0) -> None:
        self.settings = settings
        self.host = host
        self.now = now  # seconds, on any steady clock
        self.releases = False  # whether the keyboard has shown that it reports them
        self.screens: list[Screen] = []
        self.requests: list[Request] = []  # for the host to take
        self.overrides: dict[str, str] = {}  # settings from the command line, never saved
        self.notice: Text | None = None
        self.problem: Problem | None = None  # the latest that was shown as a notice
        self.typing = False  # the host is to send text
        self.pad = ""  # the gamepad that was used last, or TOUCH, unless the keyboard was
        self.pads_used: set[str] = set()
        self.clipboard = ""  # for the host to take
        self.copied: list[str] = []  # all that has been, for a host that has no clipboard
        self.client: Client | None = None  # kept going, whichever screen is on top
        self.wake: Callable[[], None] = lambda: None  # the host's, for a link's thread to call
        self._has_worker = False
        self._notice_until = 0.0
        self._random = Prng(host.entropy)
        self._too_small: Phrase | None = None
        self.translate = host.translator(settings.language)

    # For the host

    def advance(self, now: float) -> None:
        self.now = now
        if self.notice and now >= self._notice_until:
            self.notice = None
        if self.client:
            self.client.advance(now)
        if self.screens:
            self.screens[-1].advance()

    def key(self, key: Key) -> None:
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
        button = button_of(key)
        if key.struck:
            self.pad = key.name[:4] if button else ""
            self.pads_used |= {self.pad}
        if switch := _WINDOW_KEYS.get(key.name):
            if key.struck:
                turned = not getattr(self.settings.window, switch)
                self.change(self.settings.with_window(**{switch: turned}))
                if switch == "mute":
                    self.notify(self.say("Sound is off.") if turned else self.say("Sound is on."))
        elif self.screens:
            self.key(key if self.screens[-1].takes_pads() else for_menus(key))

    def work(self) -> None:
        if self.client:
            self.client.work()
        if self.screens:
            self.screens[-1].work()

    def scene(self) -> Scene:
        if self._too_small:
            return Page("", (Text(self._too_small.render(self.translate)),))
        return self.screens[-1].scene()

    def deadline(self) -> float | None:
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
        self.interrupt()
        self._too_small = Phrase(
            "Too small: this needs {needed} and has {found}. Enlarge the window, or press Q.",
            needed="{}x{}".format(*needed),
            found="{}x{}".format(*found),
        )

    def resized(self) -> None:
        self._too_small = None

    def quit(self) -> None:
        while self.screens:
            self.screens.pop().close()

    # For screens

    def say(self, message: str, /, **values: object) -> str:
        text = self.translate(message)
        return text.format_map(values) if values else text

    def explain(self, problem: Problem) -> str:
        return problem.phrase.render(self.translate)

    def notify(self, text: str, tone: Tone = Tone.ACCENT) -> None:
        self.notice = Text(text, tone)
        self._notice_until = self.now + NOTICE_SECONDS

    def complain(self, problem: Problem) -> None:
        self.problem = problem
        self.notify(self.explain(problem), Tone.BAD)

    def ask(
        self,
        work: Callable[[Store], T],
        then: Callable[[T], None] = lambda _: None,
        failed: Callable[[Problem], None] | None = None,
    ) -> None:
        """Have the store do something. Requests are answered in order."""
        self.requests.append(Request(work, then, failed or self.complain))

    def copy(self, text: str) -> None:
        self.clipboard = text
        self.copied = [*dict.fromkeys([*self.copied, text])]

    def copy_and_tell(self, text: str) -> None:
        self.copy(text)
        unsure = self.say("Copied, if the terminal allows it. It is printed when you quit.")
        self.notify(self.say("Copied.") if self.host.graphics else unsure)

    def random(self, limit: int = 2**32) -> int:
        return self._random.below(limit)

    def chosen(self, name: str) -> str:
        """A setting that the command line can override."""
        return self.overrides.get(name) or str(getattr(self.settings, name))

    def override(self, name: str, value: str) -> None:
        self.overrides[name] = value
        self.translate = self.host.translator(self.chosen("language"))

    def change(self, after: Settings) -> None:
        before, self.settings = self.settings, after
        self.translate = self.host.translator(self.chosen("language"))
        if after != before:
            self.ask(lambda store: store.save_settings(before, after))

    def take_worker(self) -> bool:
        """Have a worker until no screen is heavy. If none is free, the player is told."""
        self._has_worker = (
            self._has_worker or not self.host.take_worker or self.host.take_worker(True)
        )
        if not self._has_worker:
            self.notify(self.say("All the server's workers are busy. Try again soon."), Tone.BAD)
        return self._has_worker

    def release_worker(self) -> None:
        if (
            self._has_worker
            and self.host.take_worker
            and not any(screen.needs_worker for screen in self.screens)
        ):
            self._has_worker = self.host.take_worker(False)

    def push(self, screen: Screen) -> None:
        self._too_small = None
        if screen.needs_worker and not self.take_worker():
            screen.close()
        else:
            self.screens.append(screen)
        self.release_worker()
        self.screens[-1].show()

    def pop(self) -> None:
        self._too_small = None
        self.screens.pop().close()
        self.release_worker()
        if self.screens:
            self.screens[-1].show()

    def replace(self, screen: Screen) -> None:
        self.screens.pop().close()
        self.push(screen)

    def showing(self, screen: Screen) -> bool:
        return self.screens[-1:] == [screen]
