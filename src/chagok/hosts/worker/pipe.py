"""What passes between a server and a child process, and the child's end of it."""

import contextlib
import os
import struct
import threading
from collections.abc import Callable
from enum import IntEnum

from chagok.core.problem import MachineProblem
from chagok.net.link import QueuedLink

HEADER = struct.Struct(">BII")  # what it is, a number, and how many bytes follow


class Note(IntEnum):
    OPEN = 0  # the number of these three is a link's
    MESSAGE = 1
    CLOSE = 2
    TERMINAL = 3  # keys one way, and the screen the other
    SIZE = 4  # columns × 65,536 + rows
    HOLD = 5  # 1 while the terminal is behind
    BACK = 6  # the visitor has a new connection
    HIRE = 7  # 1 to ask for a worker, or to grant one; 0 to give it up, or to refuse
    END = 8


def pack(note: Note, number: int = 0, data: bytes = b"") -> bytes:
    return HEADER.pack(note, number, len(data)) + data


class Pipe:
    """Standard input and output. `hear` and `wake` are called on the reading thread."""

    def __init__(self, hear: Callable[[Note, int, bytes], None], wake: Callable[[], None]) -> None:
        self._hear, self._wake = hear, wake
        self._links: dict[int, PipeLink] = {}
        self._opened = 0
        threading.Thread(target=self._read, name="pipe", daemon=True).start()

    def tell(self, note: Note, number: int = 0, data: bytes = b"") -> None:
        data = pack(note, number, data)
        with contextlib.suppress(OSError):  # the server has gone, which the reader will see
            while data:
                data = data[os.write(1, data) :]

    def connect(self, url: str) -> "PipeLink":
        """Wherever it was meant to lead, it leads to our own server."""
        self._opened += 1
        link = self._links[self._opened] = PipeLink(self, self._opened, self._wake)
        self.tell(Note.OPEN, self._opened)
        return link

    def _read(self) -> None:
        with open(0, "rb", closefd=False) as source:
            while len(header := source.read(HEADER.size)) == HEADER.size:
                note, number, size = HEADER.unpack(header)
                data = source.read(size)
                if note not in (Note.MESSAGE, Note.CLOSE):
                    self._hear(Note(note), number, data)
                elif note == Note.MESSAGE and number in self._links:
                    self._links[number].put(data)
                elif link := self._links.pop(number, None):
                    link.fail(MachineProblem("the server closed the connection"))
        self._hear(Note.END, 0, b"")


class PipeLink(QueuedLink):
    def __init__(self, pipe: Pipe, number: int, wake: Callable[[], None]) -> None:
        super().__init__(wake)
        self._pipe, self._number = pipe, number

    def send(self, message: bytes) -> None:
        self._pipe.tell(Note.MESSAGE, self._number, message)

    def close(self) -> None:
        self._pipe.tell(Note.CLOSE, self._number)
