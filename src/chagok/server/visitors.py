"""The games of SSH visitors: a process and a folder for each."""

import asyncio
import os
import re
import shutil
import tempfile
from collections.abc import Mapping
from time import monotonic
from typing import Protocol

from chagok.hosts.worker.pipe import Note
from chagok.net.limits import AWAY_SECONDS, SILENCE_IN_PLAY
from chagok.net.reasons import Refusal
from chagok.server.node import Node, until
from chagok.server.workers import Child
from chagok.vt import modes

QUIET_SECONDS = SILENCE_IN_PLAY + 0.5
_PASSED_ON = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE")
_PLAIN_VALUE = re.compile(r"[\w@:+-][\w.@:+-]{0,60}", re.ASCII)


class Terminal(Protocol):
    size: tuple[int, int]

    @property
    def heard_at(self) -> float: ...

    def write(self, data: bytes) -> None: ...

    def finish(self, status: int, farewell: str) -> None: ...


class Visitors:
    def __init__(self, node: Node, folder: str, site: str) -> None:
        self._node, self._folder, self._site = node, folder, site

    async def receive(
        self, terminal: Terminal, key: str, address: str, environment: Mapping[str, str]
    ) -> "Visitor":
        """`key` is the hash of a public key, or nothing. Raises a Refusal."""
        node = self._node
        if abandoned := await self._abandoned_game(key):
            abandoned.attach(terminal)
            return abandoned
        if node.stopping:
            raise Refusal("stopping")
        if node.workers.visitors >= node.limits.ssh:
            raise Refusal("ssh", node.limits.ssh)
        passed = {
            name: environment[name]
            for name in _PASSED_ON
            if _PLAIN_VALUE.fullmatch(environment.get(name, ""))
        }
        # Many clients send no locale, and nearly all of those show Unicode.
        passed = {"LANG": "C.UTF-8", "CHAGOK_SITE": self._site} | passed
        return Visitor(node, terminal, key, address, passed, self._home(key))

    async def _abandoned_game(self, key: str) -> "Visitor | None":
        """One that is in a room, and whose connection has gone or does not answer."""
        children, asked = self._node.workers.children, monotonic()
        games = [
            c for c in children if isinstance(c, Visitor) and key and c.key == key and c.in_room
        ]

        def known() -> bool:
            return all(not g.terminal or g.absent or g.terminal.heard_at > asked for g in games)

        await until(known, QUIET_SECONDS)
        return next((game for game in games if game.absent and not game.ending), None)

    def _home(self, key: str) -> str | None:
        """A guest has none. So has anyone new, once there are as many as the limit."""
        if not key:
            return None
        home = os.path.join(self._folder, key)
        try:
            if not os.path.isdir(home):
                os.makedirs(self._folder, exist_ok=True)
                if len(os.listdir(self._folder)) >= self._node.limits.visitors:
                    return None
                os.makedirs(home, 0o700, exist_ok=True)
        except OSError:
            return None
        return home


class Visitor(Child):
    def __init__(
        self,
        node: Node,
        terminal: Terminal,
        key: str,
        address: str,
        environment: dict[str, str],
        home: str | None,
    ) -> None:
        self.key, self._guest = key, not home
        self.terminal: Terminal | None = terminal
        self.keyed_at = monotonic()
        self._folder = home or tempfile.mkdtemp(prefix="chagok-guest-")
        self._farewell = ""
        self.in_room = False  # or was, when last heard from
        self._heard_at = monotonic()
        words = *terminal.size, node.limits.visitor_kb * 1024, "known" if home else "guest"
        super().__init__(node, address, ["visitor", *map(str, words)], environment, self._folder)
        node.spawn(self._mind_the_time())

    @property
    def absent(self) -> bool:
        return not self.terminal or monotonic() - self.terminal.heard_at > QUIET_SECONDS

    def attach(self, terminal: Terminal) -> None:
        if self.terminal:
            self.terminal.write(modes.LEAVE.encode())
            self.terminal.finish(1, str(Refusal("replaced")))
        self.terminal, self.keyed_at = terminal, monotonic()
        self.tell(Note.HOLD, 0)
        self.tell(Note.BACK)
        self.resize(terminal.size)

    def detach(self) -> None:
        """Somebody in a room has as long to come back as any other player."""
        self._look()
        self.terminal = None
        if self.key and self.in_room:
            self.hang_up()
        else:
            self.end()

    def dismiss(self, refusal: Refusal) -> None:
        if not self._farewell:
            self._farewell = str(refusal)
            self.node.count_refusal(refusal, self.address)
            self.end()

    def resize(self, size: tuple[int, int]) -> None:
        self.tell(Note.SIZE, size[0] << 16 | size[1])

    def hear(self, note: Note, number: int, data: bytes) -> None:
        if note is Note.TERMINAL:
            if self.terminal:
                self.terminal.write(data)
        elif note is Note.OPEN and self.absent:
            self.tell(Note.CLOSE, number)  # so its well stays frozen
        else:
            super().hear(note, number, data)

    def _look(self) -> None:
        if not self.absent:
            self._heard_at = monotonic()
            self.in_room = any(call.in_room for call in self.calls.values())

    async def _mind_the_time(self) -> None:
        idle = self.node.limits.idle
        while not self.task.done():
            self._look()
            if self.absent and self.in_room:
                self.hang_up()
            if not self.terminal and monotonic() - self._heard_at > AWAY_SECONDS:
                self.end()
            if self.in_room:  # which has its own rule, so that a spectator may sit still
                self.keyed_at = monotonic()
            elif monotonic() - self.keyed_at > idle:
                self.dismiss(Refusal("idle", idle))
            await asyncio.sleep(0.25)

    def exited(self, status: int) -> None:
        if self._guest:
            shutil.rmtree(self._folder, ignore_errors=True)
        if self.terminal:
            if status:  # it had no chance to
                self.terminal.write(modes.LEAVE.encode())
            unasked = Refusal("fault") if status else Refusal("stopping")
            farewell = self._farewell or str(unasked) * bool(status or self.node.stopping)
            self.terminal.finish(int(bool(farewell)), farewell)
