"""What the program around the screens can do for them.

A screen never asks which host it is in. It asks whether the host can do what it needs.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from chagok.core.problem import Translate

if TYPE_CHECKING:
    from chagok.bots.program import Command, Program
    from chagok.net.link import Address, Connect

    StartProgram = Callable[[Command], Program]
    StartEngine = Callable[[], Program]
    ReadFile = Callable[[str], bytes]
else:
    # To import the real types, or even to name them in quotes in a named tuple, slows the launch.
    StartProgram = StartEngine = ReadFile = Connect = Callable


class Browser(Protocol):
    """What only a web page can do."""

    address: str  # of the page, ending in a slash
    has_full_screen: bool

    def download_replay(self, name: str) -> None: ...

    def choose_file(self) -> None:
        """Let the player pick a replay, a rule file or a TETR.IO config, which is then opened."""

    def toggle_full_screen(self) -> None: ...

    def go_to(self, url: str) -> None:
        """Leave the game, for another page."""


class OwnServer(Protocol):
    """A server that the player hosts. Both calls are slow, so they go through `App.ask`."""

    def start(self, local_network: bool) -> "Address":
        """Gives the address to share, or raises a Problem."""

    def stop(self) -> None: ...


class Device(Protocol):
    """What a server knows the player by, so that they can have an account there."""

    kind: str  # "computer", "browser", "ssh" or "program"
    is_encrypted: bool  # its links always are, whatever the server's address says

    def secret_for(self, site: str) -> str:
        """For the server at this URL alone. It never fails: a guest needs no key that is kept."""

    def keep_key(self) -> None:
        """Raise a Problem unless those secrets will be the same next time. Use `App.ask`."""


class Host(NamedTuple):
    """Whatever is None, the host cannot do or does not allow."""

    entropy: int  # a random number, from which all seeds come
    translator: Callable[[str], Translate]  # for a language, or for "auto"
    programs: StartProgram | None = None  # starts an outside bot. No server's host has this
    graphics: bool = False  # it has a window, with sound, a mouse and gamepads
    files: bool = True  # the player can get at the files that the store writes
    read_file: ReadFile | None = None  # of the player's own, by its path. Use `App.ask`
    connect: Connect | None = None  # reaches a server
    server: str = ""  # the address of the only server that it reaches
    device: Device | None = None
    engine: StartEngine | None = None  # starts level 11's process, where the extra is installed
    own_server: Callable[[], OwnServer] | None = None
    # A shared machine lets only so many players use bots at once. True asks for one of its
    # workers, and False gives it back. The answer is whether the player now has one.
    take_worker: Callable[[bool], bool] | None = None
    browser: Browser | None = None  # it is a web page, which cannot be quit
    today: Callable[[], str] = lambda: "2000-01-01"  # the local date. Every real host gives its own
    course: Callable[[str], dict[str, bytes]] = lambda folder: {}  # see `hosts/course.py`
