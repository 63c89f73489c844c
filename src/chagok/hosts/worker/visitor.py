"""The whole game for one SSH visitor: the terminal host, on a console at the far end of a pipe.

It runs in the visitor's own folder and knows no other, so no message can name a server's path.
"""

import contextlib
import os
import queue
import threading
from time import monotonic

from chagok.core.problem import Problem
from chagok.hosts.locales import translator
from chagok.hosts.terminal.console import ConsoleEvent
from chagok.hosts.terminal.host import TerminalHost
from chagok.hosts.worker.pipe import Note, Pipe
from chagok.storage.folders import Folders
from chagok.storage.quota import QuotaStore
from chagok.storage.settings_file import load_settings
from chagok.ui import routes
from chagok.ui.host import Host
from chagok.ui.router import new_app
from chagok.ui.stored.settings import Settings
from chagok.vt import modes

DRAIN_SECONDS = 1.0
_EVENTS = {
    Note.SIZE: ConsoleEvent.RESIZED,
    Note.BACK: ConsoleEvent.CONTINUED,
    Note.END: ConsoleEvent.TERMINATED,
}


class RemoteConsole:
    """See `chagok.hosts.terminal.console.Console`."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.events: list[ConsoleEvent] = []
        self.backlog = b""
        self._size = size
        self._notes: queue.SimpleQueue[tuple[Note | None, int, bytes]] = queue.SimpleQueue()
        self._has_worker: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self._ended = threading.Event()
        self.pipe = Pipe(self._hear, self.wake)

    def _hear(self, note: Note, number: int, data: bytes) -> None:
        if note in (Note.HIRE, Note.END):
            self._has_worker.put(bool(number))
        if note is Note.END:
            self._ended.set()
        self._notes.put((note, number, data))

    def take_worker(self, wanted: bool) -> bool:
        self.pipe.tell(Note.HIRE, wanted)
        return not self._ended.is_set() and self._has_worker.get()

    def enter(self) -> None:
        self.write(modes.ENTER.encode())

    def leave(self, drain: bool) -> None:
        self.write((modes.LEAVE + modes.WHO_ARE_YOU * drain).encode())
        heard, give_up = b"", monotonic() + DRAIN_SECONDS * drain
        while not (modes.answered(heard) or self._ended.is_set()) and monotonic() < give_up:
            heard += self.wait(give_up - monotonic())

    def close(self) -> None:
        pass

    def size(self) -> tuple[int, int]:
        return self._size

    def wait(self, seconds: float | None) -> bytes:
        keys = b""
        with contextlib.suppress(queue.Empty):
            keys += self._take(*self._notes.get(timeout=seconds and max(0.0, seconds)))
            for _ in range(self._notes.qsize()):
                keys += self._take(*self._notes.get_nowait())
        return keys

    def _take(self, note: Note | None, number: int, data: bytes) -> bytes:
        if note is Note.HOLD:
            self.backlog = b"?" * number
        elif note is Note.SIZE:
            self._size = divmod(number, 1 << 16)
        event = _EVENTS.get(note) if note else ConsoleEvent.WOKEN
        if event and event not in self.events:
            self.events.append(event)
        return data

    def write(self, data: bytes) -> None:
        self.pipe.tell(Note.TERMINAL, 0, data)

    def wake(self) -> None:
        self._notes.put((None, 0, b""))

    def suspend(self, whole_job: bool) -> None:
        """There is no shell to go back to."""


def entertain(size: tuple[int, int], quota: int, guest: bool) -> None:
    console, folders, trouble = RemoteConsole(size), Folders(os.curdir, os.curdir), None
    try:
        settings = load_settings(folders.settings_file)
    except Problem as problem:
        settings, trouble = Settings(), problem
    host = Host(
        int.from_bytes(os.urandom(8)), translator, files=False, take_worker=console.take_worker
    )
    host = host._replace(connect=console.pipe.connect, server=os.environ["CHAGOK_SITE"])
    app = new_app(settings, host, monotonic())
    app.open(routes.Home())
    if trouble:
        app.complain(trouble)
    elif guest:
        app.notify(app.say("You are a guest: nothing is kept. With an SSH key, it would be."))
    TerminalHost(app, console, lambda: QuotaStore(folders, quota)).run()
    for text in app.copied:
        console.write(f"{text}\n".replace("\n", "\r\n").encode())
