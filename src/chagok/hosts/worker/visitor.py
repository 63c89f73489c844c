"""The whole game for one SSH visitor. It is the usual terminal host, with its console on the pipe.

The process runs in the visitor's own folder and is told of no other, so none of its error messages
can reveal a path on the server.
"""

import contextlib
import os
import queue
import threading
from collections.abc import Callable
from functools import partial
from time import perf_counter

from chagok.core.problem import Problem, sentence
from chagok.hosts.course import course_files
from chagok.hosts.locales import translator
from chagok.hosts.terminal.console import ConsoleEvent
from chagok.hosts.terminal.host import TerminalHost
from chagok.hosts.today import today
from chagok.hosts.worker.packets import Packet, PacketKind, number_to_size
from chagok.hosts.worker.pipe import ServerPipe
from chagok.storage.folders import Folders
from chagok.storage.quota import QuotaStore
from chagok.storage.settings_file import load_settings
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.host import Host
from chagok.ui.router import new_app
from chagok.ui.scene.page import Tone
from chagok.ui.stored.settings import Settings
from chagok.vt import modes

DRAIN_SECONDS = 1.0  # how long to wait, on leaving, for keys that are still on their way
_EVENTS = {
    PacketKind.RESIZE: ConsoleEvent.RESIZED,
    PacketKind.RECONNECTED: ConsoleEvent.CONTINUED,
    PacketKind.QUIT: ConsoleEvent.TERMINATED,
}


class RemoteConsole:
    """A `Console` whose terminal is the visitor's. That protocol says what each method does."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.events: list[ConsoleEvent] = []
        self.backlog = b""
        self.on_warning: Callable[[bytes], None] = lambda message: None
        self._size = size
        # The pipe's thread fills these, and the game's thread reads them.
        self._packets: queue.SimpleQueue[Packet | None] = queue.SimpleQueue()  # None only wakes
        self._slot_answers: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self._must_quit = threading.Event()
        self.pipe = ServerPipe(self._queue_packet, self.wake)

    def _queue_packet(self, packet: Packet) -> None:
        if packet.kind is PacketKind.WORKER_SLOT:
            self._slot_answers.put(bool(packet.number))
        elif packet.kind is PacketKind.QUIT:
            self._slot_answers.put(False)  # in case `take_worker` is waiting
            self._must_quit.set()
        self._packets.put(packet)

    def take_worker(self, wanted: bool) -> bool:
        """Ask the server for a worker slot, or give ours up. Return whether we now have one."""
        self.pipe.send(Packet(PacketKind.WORKER_SLOT, int(wanted)))
        return not self._must_quit.is_set() and self._slot_answers.get()

    def enter(self) -> None:
        self.write(modes.ENTER.encode())

    def leave(self, drain: bool) -> None:
        if not drain:
            self.write(modes.LEAVE.encode())
            return
        # The terminal's answer to a question comes after any key reports that it had sent.
        self.write((modes.LEAVE + modes.WHO_ARE_YOU).encode())
        received, give_up = b"", perf_counter() + DRAIN_SECONDS
        while (
            not (modes.answered(received) or self._must_quit.is_set()) and perf_counter() < give_up
        ):
            received += self.wait(give_up - perf_counter())

    def close(self) -> None:
        pass

    def size(self) -> tuple[int, int]:
        return self._size

    def wait(self, seconds: float | None) -> bytes:
        keys = b""
        timeout = None if seconds is None else max(0.0, seconds)
        with contextlib.suppress(queue.Empty):
            keys += self._act_on(self._packets.get(timeout=timeout))
            for _ in range(self._packets.qsize()):
                keys += self._act_on(self._packets.get_nowait())
        return keys

    def _act_on(self, packet: Packet | None) -> bytes:
        """Return any keys that the packet holds."""
        if packet is None:
            self._report(ConsoleEvent.WOKEN)
            return b""
        if packet.kind is PacketKind.WARNING:
            self.on_warning(packet.data)
            return b""
        if packet.kind is PacketKind.BEHIND:
            # The real backlog is in the server. The host skips frames while this is not empty.
            self.backlog = b"?" if packet.number else b""
        elif packet.kind is PacketKind.RESIZE:
            self._size = number_to_size(packet.number)
        if packet.kind in _EVENTS:
            self._report(_EVENTS[packet.kind])
        return packet.data

    def _report(self, event: ConsoleEvent) -> None:
        if event not in self.events:
            self.events.append(event)

    def write(self, data: bytes) -> None:
        self.pipe.send(Packet(PacketKind.TERMINAL, data=data))

    def wake(self) -> None:
        self._packets.put(None)

    def suspend(self, whole_job: bool) -> None:
        """Do nothing, since a visitor has no shell to go back to."""


class SshDevice:
    """See `chagok.ui.host.Device`. The server knows a visitor by their SSH key, with no secret."""

    kind = "ssh"
    is_encrypted = True

    def secret_for(self, site: str) -> str:
        return ""

    def keep_key(self) -> None:
        """Do nothing, since the visitor keeps their own key."""


def _show_warning(app: App, message: bytes) -> None:
    from chagok.net.encoding import FROM_SERVER, decode
    from chagok.net.messages import problem_in

    app.advance(perf_counter())  # a notice's time counts from the app's, which has stood still
    app.notify(sentence(app.explain(problem_in(decode(message, FROM_SERVER)))), Tone.BAD)


def run_game(size: tuple[int, int], quota: int, guest: bool) -> None:
    """Run the game until the visitor quits. `quota` is how many bytes their folder may hold."""
    console = RemoteConsole(size)
    folders = Folders(os.curdir, os.curdir)
    trouble = None
    try:
        settings = load_settings(folders.settings_file)
    except Problem as problem:
        settings, trouble = Settings(), problem
    host = Host(
        int.from_bytes(os.urandom(8)),
        translator,
        files=False,
        device=SshDevice(),
        take_worker=console.take_worker,
        today=today,
        course=course_files,
    )
    host = host._replace(connect=console.pipe.connect, server=os.environ["CHAGOK_SITE"])
    app = new_app(settings, host, perf_counter())
    console.on_warning = partial(_show_warning, app)
    app.open(routes.Home())
    if trouble:
        app.complain(trouble)
    elif guest:
        app.notify(app.say("You are a guest: nothing is kept. With an SSH key, it would be."))
    TerminalHost(app, console, lambda: QuotaStore(folders, quota)).run()
    for text in app.copied:  # left on the screen, for a terminal that has no clipboard
        console.write(f"{text}\n".replace("\n", "\r\n").encode())
