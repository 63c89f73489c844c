"""The page, as Python sees it: everything that the JavaScript in `site/static` does for the host.

These classes only describe. The real objects are JavaScript's, which Pyodide lets Python call, and
that is why some of the names are in camelCase. `site/static/types.d.ts` describes the host to the
page in the same way.
"""

from collections.abc import Iterable
from typing import Protocol

from chagok.audio.player import Speaker


class Bytes(Protocol):
    """JavaScript's `Uint8Array`."""

    def to_bytes(self) -> bytes: ...


class RecordStore(Protocol):
    """Bytes by key. It answers at once from memory, and writes to IndexedDB afterwards.

    Then it calls the host's `write_ended`. If the write has failed, its changes have been undone.
    """

    fault: str  # why nothing can be stored; empty if all is well
    writing: bool  # there are changes that IndexedDB has yet to answer for
    changeCount: int  # goes up with each `put` and `remove`
    outsideChanges: int  # goes up when records change in any other way, as by another tab

    def joinedNames(self, prefix: str) -> str:
        """What follows the prefix in each key that has it, one to a line.

        One long string comes over from JavaScript far sooner than many short ones.
        """

    def get(self, key: str) -> Bytes | None: ...

    def put(self, key: str, value: bytes) -> None: ...

    def remove(self, key: str) -> None: ...


class Canvas(Protocol):
    def measure(self, text: str, size: int) -> int:
        """Give the width of some text, in pixels."""

    def addImages(self, images: str, forget_old: bool) -> None:
        """Take more images, as JSON. They are numbered from 0, in the order that they come."""

    def draw(self, stamps: bytes) -> None:
        """Show a picture. A stamp is five 32-bit integers: x, y, image number, alpha and crop."""


class TextField(Protocol):
    """A real `<input>`, which lies over the picture of one on the canvas."""

    def show(self, text: str) -> None: ...

    def place(self, x: int, y: int, width: int, height: int) -> None: ...

    def hide(self) -> None: ...


class Socket(Protocol):
    closed: bool

    def send(self, message: bytes) -> None: ...

    def take(self) -> Iterable[Bytes]: ...

    def close(self) -> None: ...


class WebPage(Protocol):
    address: str
    online: bool  # it came from a server that has matches
    language: str
    touch: bool  # it is a touch screen, as far as can be told before anything is pressed
    reducedMotion: bool  # the system asks for reduced motion
    hasFullScreen: bool
    records: RecordStore
    canvas: Canvas
    speaker: Speaker
    textField: TextField

    def connect(self, url: str) -> Socket: ...

    def copy(self, text: str) -> None: ...

    def download(self, name: str, data: bytes) -> None: ...

    def chooseFile(self) -> None: ...

    def toggleFullScreen(self) -> None: ...

    def goTo(self, url: str) -> None: ...

    def showLink(self, fragment: str, past_main_menu: bool) -> None:
        """Put this after the `#` of the address. Past the main menu, Back is passed on to us."""

    def saveSeat(self, seat: str) -> None:
        """Keep the message that will reclaim a seat in a match, in case this tab is reloaded."""

    def takeSavedSeat(self) -> str:
        """Give that message, or "" if there is none, and forget it."""

    def describe(self, language: str, text: str) -> None:
        """Put what is showing into words, for a screen reader."""
