"""The server's child processes: one for each of its bots, and one for each SSH visitor.

`chagok.hosts.worker` is the program that they run, and its `packets.py` has a picture of the pipe.

A child needs a *worker slot* to do heavy work, and the `workers` limit says how many slots there
are. A bot holds one for its whole life. A visitor asks for one while using a bot, a hint, a review
or the replay viewer. An address gets another slot only while it holds fewer than are free. So of
sixteen, the first address can take eight, the next four, and the ones after that two, one and one.
"""

import asyncio
import contextlib
import logging
import os
import sys
from collections.abc import Callable
from functools import partial
from time import monotonic

from chagok.hosts.worker.packets import HEADER, Packet, PacketKind
from chagok.net.address_limiter import AddressLimiter
from chagok.net.connection import Sender
from chagok.net.limits import MAX_BACKLOG
from chagok.net.reasons import Refusal
from chagok.server.incoming import IncomingConnection
from chagok.server.monitoring import Monitor
from chagok.server.priority import lower_priority
from chagok.server.tasks import Tasks
from chagok.server.turns import Turns

log = logging.getLogger("chagok")
QUIT_SECONDS = 3.0  # for a child to save its game and put its terminal back, before it is killed
START_SECONDS = 0.005  # about how long it holds us up to start one
NICENESS = 19  # from 0, the usual priority, to 19, the lowest
# A child gets no more of our environment than this, since the rest may hold secrets.
_INHERITED = ("PATH", "PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "SYSTEMROOT", "TZ")

Accept = Callable[[Sender, str], IncomingConnection]  # this is `ServerProcess.accept`


class Children:
    """All the child processes, and what they share."""

    def __init__(
        self,
        slots: int,
        tasks: Tasks,
        monitor: Monitor,
        limiter: AddressLimiter,
        turns: Turns,
        accept: Accept,
    ) -> None:
        self.running: set[ChildProcess] = set()
        self.tasks = tasks
        self.monitor = monitor
        self.accept = accept
        self.turns = turns
        self._limiter = limiter
        self._slots = slots

    @property
    def slots_in_use(self) -> int:
        """How many children hold a worker slot."""
        return len([child for child in self.running if child.has_slot])

    def require_slot(self, address: str) -> None:
        """Raise a `Refusal` unless this address may have another worker slot."""
        free = self._slots - self.slots_in_use
        held = len([child for child in self.running if child.has_slot and child.address == address])
        if not free:
            raise Refusal("workers", self._slots)
        if held >= free:
            raise Refusal("worker_share", held)

    def start_bot(
        self, code: str, token: str, level: int, address: str, on_exit: Callable[[], None]
    ) -> None:
        """Start a bot for somebody at this address, or raise a `Refusal`."""
        try:
            self.require_slot(address)
            self._limiter.count_bot(address, monotonic())
        except Refusal as refusal:
            self.monitor.record_refusal(refusal, address)
            raise
        BotProcess(self, code, token, level, address, on_exit)

    @property
    def visitor_count(self) -> int:
        """How many children are running a game for an SSH visitor."""
        return len([child for child in self.running if not isinstance(child, BotProcess)])

    async def close(self) -> None:
        """Have every child quit, and wait until they have."""
        for child in self.running:
            child.quit()
        if self.running:
            await asyncio.wait([child.task for child in self.running])


class ChildProcess:
    """The server's end of one child. Making one starts the process, and adds it to `children`.

    To the rooms, each link that the child opens is a connection like any other.
    """

    def __init__(
        self,
        children: Children,
        address: str,
        arguments: list[str],
        environment: dict[str, str],
        folder: str | None = None,
    ) -> None:
        self.address = address  # whose limits it counts against: a bot's is that of who added it
        self.has_slot = False
        self.quitting = False
        self.links: dict[int, IncomingConnection] = {}  # by the child's number for each
        self._children = children
        self._line = children.turns.line_for(address)
        self._process: asyncio.subprocess.Process | None = None
        self._unsent = bytearray()  # packets from before the process had started
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        children.running.add(self)
        self.task = children.tasks.start(self._run(arguments, inherited | environment, folder))

    def send(self, packet: Packet) -> None:
        """Send a packet without blocking. A child that has stopped reading is killed."""
        if not self._process:
            self._unsent += packet.to_bytes()
            return
        pipe = self._process.stdin
        if pipe and not pipe.is_closing():
            pipe.write(packet.to_bytes())
            if pipe.transport.get_write_buffer_size() > MAX_BACKLOG:
                self._kill()

    def receive(self, packet: Packet) -> None:
        """Act on a packet from the child."""
        if packet.kind is PacketKind.OPEN:
            sender = _PipeSender(self, packet.number)
            self.links[packet.number] = self._children.accept(sender, self.address)
        elif packet.kind is PacketKind.MESSAGE and packet.number in self.links:
            self.links[packet.number].receive(packet.data)
        elif packet.kind is PacketKind.CLOSE:
            self.close_link(packet.number)
        elif packet.kind is PacketKind.WORKER_SLOT:
            self._answer_slot_request(wanted=bool(packet.number))

    def _answer_slot_request(self, wanted: bool) -> None:
        try:
            if wanted and not self.has_slot:
                self._children.require_slot(self.address)
            self.has_slot = wanted
        except Refusal as refusal:
            self._children.monitor.record_refusal(refusal, self.address)
        self.send(Packet(PacketKind.WORKER_SLOT, int(self.has_slot)))

    def close_link(self, number: int) -> None:
        """Close one link, at both ends."""
        if link := self.links.pop(number, None):
            self.send(Packet(PacketKind.CLOSE, number))
            # A room may be the caller, and a `Sender` must not call back into it.
            asyncio.get_running_loop().call_soon(link.connection_lost)

    def close_links(self) -> None:
        """Close every link, as if the child's network had gone down."""
        for number in list(self.links):
            self.close_link(number)

    # The process

    def quit(self) -> None:
        """Ask the child to exit, and kill it if it takes too long."""
        if not self.quitting:
            self.quitting = True
            self.send(Packet(PacketKind.QUIT))
            asyncio.get_running_loop().call_later(QUIT_SECONDS, self._kill)

    def exited(self, status: int) -> None:
        """Called when the process has ended. Each subclass says what happens then."""
        raise NotImplementedError

    def _kill(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            if self._process and self._process.returncode is None:
                self._process.kill()

    async def _run(
        self, arguments: list[str], environment: dict[str, str], folder: str | None
    ) -> None:
        status = 1
        try:
            await self._line.wait(START_SECONDS)
            # -P stops Python from importing anything out of the folder, which a visitor writes to.
            command = [sys.executable, "-P", "-m", "chagok.hosts.worker", *arguments]
            self._process = process = await asyncio.create_subprocess_exec(
                *command,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env=environment,
                cwd=folder,
            )
            lower_priority(process.pid, NICENESS)
            assert process.stdin and process.stdout
            process.stdin.write(self._unsent)
            await self._read_packets(process.stdout)
            status = await process.wait()
        except OSError as error:
            log.error("cannot start a process: %s", error)
        finally:
            self._kill()
            self._children.running.discard(self)
            self.close_links()
            self.exited(status)

    async def _read_packets(self, pipe: asyncio.StreamReader) -> None:
        with contextlib.suppress(asyncio.IncompleteReadError):  # which is how the pipe ends
            while True:
                kind, number, size = HEADER.unpack(await pipe.readexactly(HEADER.size))
                packet = Packet(PacketKind(kind), number, await pipe.readexactly(size))
                self._line.do(partial(self.receive, packet))
                if self._line.waiting:
                    await self._line.wait()


class BotProcess(ChildProcess):
    """A bot, which takes the place that a room has made for its token."""

    def __init__(
        self,
        children: Children,
        code: str,
        token: str,
        level: int,
        address: str,
        on_exit: Callable[[], None],
    ) -> None:
        # Anybody on the machine can see a process's arguments, so the secret is not one of them.
        environment = {"CHAGOK_ROOM": code, "CHAGOK_TOKEN": token}
        super().__init__(children, address, ["bot", str(level)], environment)
        self.has_slot = True
        self._on_exit = on_exit

    def exited(self, status: int) -> None:
        self._on_exit()


class _PipeSender:
    """The `Sender` for one of a child's links."""

    def __init__(self, child: ChildProcess, number: int) -> None:
        self._child = child
        self._number = number

    def send(self, message: bytes) -> None:
        self._child.send(Packet(PacketKind.MESSAGE, self._number, message))

    def close(self) -> None:
        self._child.close_link(self._number)
