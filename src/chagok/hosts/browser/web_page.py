"""The page, as Python sees it. `site/static/types.d.ts` is the other side's view of us."""

from collections.abc import Iterable
from typing import Protocol

from chagok.audio.player import Speaker


class Bytes(Protocol):
    """A `Uint8Array`."""

    def to_bytes(self) -> bytes: ...


class Shelf(Protocol):
    """Records by key. It answers from memory, and writes to IndexedDB behind."""

    fault: str  # why nothing can be kept, if so

    def keys(self, prefix: str) -> Iterable[str]: ...

    def get(self, key: str) -> Bytes | None: ...

    def put(self, key: str, value: bytes) -> None: ...

    def remove(self, key: str) -> None: ...


class Canvas(Protocol):
    def measure(self, text: str, size: int) -> int: ...

    def learn(self, images: str, afresh: bool) -> None:
        """More images as JSON, to be numbered in order. `afresh` forgets the old ones first."""

    def draw(self, stamps: bytes) -> None:
        """Five 32-bit integers each, as in a `Stamp`."""


class Field(Protocol):
    """A real input, which lies over the picture of one."""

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
    touch: bool  # as far as can be told before anything is pressed
    calm: bool  # the system asks for reduced motion
    hasFullScreen: bool
    shelf: Shelf
    canvas: Canvas
    speaker: Speaker
    field: Field

    def connect(self, url: str) -> Socket: ...

    def copy(self, text: str) -> None: ...

    def download(self, name: str, data: bytes) -> None: ...

    def chooseFile(self) -> None: ...

    def toggleFullScreen(self) -> None: ...

    def showLink(self, fragment: str, inside: bool) -> None:
        """Put this after the `#` of the address. If `inside`, Back is to be passed on to us."""

    def keepPlace(self, place: str) -> None:
        """Hold this for the same tab, after a reload."""

    def takePlace(self) -> str: ...

    def describe(self, language: str, text: str) -> None:
        """Put what is showing into words, for a screen reader."""
