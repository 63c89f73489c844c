"""The server's child processes, and the cap on how many of them may think at once."""

import asyncio
import contextlib
import logging
import os
import sys
from time import monotonic
from typing import TYPE_CHECKING

from chagok.hosts.worker.pipe import HEADER, Note, pack
from chagok.net.limits import MAX_BACKLOG
from chagok.net.reasons import Refusal
from chagok.server.call import Call

if TYPE_CHECKING:
    from chagok.server.node import Node

log = logging.getLogger("chagok")
FAREWELL_SECONDS = 3.0
_INHERITED = ("PATH", "PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "SYSTEMROOT", "TZ")


class Workers:
    def __init__(self, node: "Node") -> None:
        self.children: set[Child] = set()
        self._node = node

    @property
    def hired(self) -> int:
        return sum(child.hired for child in self.children)

    @property
    def visitors(self) -> int:
        return sum(not isinstance(child, _Bot) for child in self.children)

    @property
    def any_free(self) -> bool:
        return self.hired < self._node.limits.workers

    def start_bot(self, code: str, token: str, level: int) -> None:
        if not self.any_free:
            refusal = Refusal("workers", self._node.limits.workers)
            self._node.count_refusal(refusal, "a bot")
            raise refusal
        _Bot(self._node, code, token, level)

    async def close(self) -> None:
        """Each gets a moment to save its game and put its terminal back."""
        for child in self.children:
            child.end()
        if self.children:
            await asyncio.wait([child.task for child in self.children])


class Child:
    """It is a client like any other, whose links are carried by its pipes."""

    def __init__(
        self,
        node: "Node",
        address: str,
        words: list[str],
        environment: dict[str, str],
        folder: str | None = None,
    ) -> None:
        self.node, self.address = node, address
        self.hired = False
        self.calls: dict[int, Call] = {}
        self._process: asyncio.subprocess.Process | None = None
        self._early = bytearray()  # what it is told before it has started
        self.ending = False
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        node.workers.children.add(self)
        self.task = node.spawn(self._run(words, inherited | environment, folder))

    def tell(self, note: Note, number: int = 0, data: bytes = b"") -> None:
        if not self._process:
            self._early += pack(note, number, data)
        elif (pipe := self._process.stdin) and not pipe.is_closing():
            pipe.write(pack(note, number, data))
            if pipe.transport.get_write_buffer_size() > MAX_BACKLOG:
                self._kill()

    def end(self) -> None:
        if not self.ending:
            self.ending = True
            self.tell(Note.END)
            asyncio.get_running_loop().call_later(FAREWELL_SECONDS, self._kill)

    def _kill(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            if self._process and self._process.returncode is None:
                self._process.kill()

    async def _run(self, words: list[str], environment: dict[str, str], folder: str | None) -> None:
        status = 1
        try:
            self._process = process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "chagok.hosts.worker", *words),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env=environment,
                cwd=folder,
            )
            assert process.stdin and process.stdout
            process.stdin.write(self._early)
            with contextlib.suppress(asyncio.IncompleteReadError):
                while True:
                    note, number, size = HEADER.unpack(
                        await process.stdout.readexactly(HEADER.size)
                    )
                    self.hear(Note(note), number, await process.stdout.readexactly(size))
            status = await process.wait()
        except OSError as error:
            log.error("cannot start a process: %s", error)
        finally:
            self._kill()
            self.node.workers.children.discard(self)
            self.hang_up()
            self.exited(status)

    def hear(self, note: Note, number: int, data: bytes) -> None:
        if note is Note.OPEN:
            self.calls[number] = Call(self.node, _PipeWire(self, number), self.address)
        elif note is Note.MESSAGE and number in self.calls:
            self.calls[number].hear(data)
        elif note is Note.CLOSE:
            self.cut(number)
        elif note is Note.HIRE:
            self.hired = bool(number) and (self.hired or self.node.workers.any_free)
            self.tell(Note.HIRE, self.hired)
            if number and not self.hired:
                self.node.count_refusal(Refusal("workers"), self.address)

    def cut(self, number: int) -> None:
        if call := self.calls.pop(number, None):
            self.tell(Note.CLOSE, number)
            asyncio.get_running_loop().call_soon(call.hang_up)

    def hang_up(self) -> None:
        for number in list(self.calls):
            self.cut(number)

    def exited(self, status: int) -> None:
        raise NotImplementedError


class _Bot(Child):
    def __init__(self, node: "Node", code: str, token: str, level: int) -> None:
        place = {"CHAGOK_ROOM": code, "CHAGOK_TOKEN": token}  # not arguments, which anyone can see
        super().__init__(node, "a bot", ["bot", str(level)], place)
        self.hired, self._code, self._token = True, code, token

    def exited(self, status: int) -> None:
        """If it has crashed, nobody need wait for it."""
        room = self.node.room_manager.rooms.get(self._code)
        if room and (member := room.member_with_token(self._token)):
            room.remove(member, Refusal("fault"), monotonic())


class _PipeWire:
    def __init__(self, child: Child, number: int) -> None:
        self._child, self._number = child, number

    def send(self, message: bytes) -> None:
        self._child.tell(Note.MESSAGE, self._number, message)

    def close(self) -> None:
        self._child.cut(self._number)
