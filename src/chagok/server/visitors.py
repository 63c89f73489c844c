"""The games of visitors, who are the people that come by SSH. Each has a process and a folder.

A visitor's link to a room is a pipe, which stays up when their own connection fails. So the server
closes that link itself whenever the visitor is absent, and their well freezes as anybody's would.
The process is kept for a while, and a new login with the same key is attached to it.
"""

import asyncio
import os
import re
import shutil
import tempfile
from collections.abc import Mapping
from time import monotonic
from typing import Protocol

from chagok.hosts.worker.packets import Packet, PacketKind, size_to_number
from chagok.net.idleness import idle_warning
from chagok.net.limits import AWAY_SECONDS, SILENCE_IN_PLAY
from chagok.net.reasons import Refusal
from chagok.server.children import ChildProcess
from chagok.server.process import ServerProcess
from chagok.server.tasks import wait_until
from chagok.vt import modes

ABSENT_SECONDS = SILENCE_IN_PLAY + 0.5  # without any packet, although keep-alives are sent
# The client's environment variables that reach the game, and the only values that they may have.
_PASSED_ON = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE")
_PLAIN_VALUE = re.compile(r"[\w@:+-][\w.@:+-]{0,60}", re.ASCII)


class Terminal(Protocol):
    """A visitor's screen. `SshTerminal` provides this."""

    size: tuple[int, int]  # columns and rows

    @property
    def last_packet_at(self) -> float:
        """When anything last came from the visitor's machine."""

    def write(self, data: bytes) -> None:
        """Send output to the screen."""

    def finish(self, status: int, message: str) -> None:
        """End the session with this exit status, after showing the message if there is one."""


class VisitorProcess(ChildProcess):
    """One visitor's game. `home` is their folder; a guest has None, and gets a temporary one."""

    def __init__(
        self,
        server: ServerProcess,
        terminal: Terminal,
        key: str,
        address: str,
        environment: dict[str, str],
        home: str | None,
    ) -> None:
        self.key = key
        self.terminal: Terminal | None = terminal
        self.in_room = False  # whether they were in a room when they were last present
        self._server = server
        self._is_guest = not home
        self._folder = home or tempfile.mkdtemp(prefix="chagok-guest-")
        self._refusal: Refusal | None = None  # why we have ended their game
        self._active_at = monotonic()
        self._present_at = monotonic()
        columns, rows = terminal.size
        quota = server.limits.visitor_kb * 1024
        arguments = ["visitor", str(columns), str(rows), str(quota), "known" if home else "guest"]
        super().__init__(server.children, address, arguments, environment, self._folder)
        server.tasks.start(self._watch_presence())

    # From the terminal

    def send_keys(self, data: bytes) -> None:
        """Pass on what the visitor has typed."""
        self._active_at = monotonic()
        self.send(Packet(PacketKind.TERMINAL, data=data))

    def resize(self, size: tuple[int, int]) -> None:
        """Pass on the terminal's new columns and rows."""
        self.send(Packet(PacketKind.RESIZE, size_to_number(*size)))

    def set_terminal_behind(self, behind: bool) -> None:
        """Have the game stop drawing while the terminal cannot keep up, or start again."""
        self.send(Packet(PacketKind.BEHIND, int(behind)))

    # From the game

    def receive(self, packet: Packet) -> None:
        if packet.kind is PacketKind.TERMINAL:
            if self.terminal:
                self.terminal.write(packet.data)
        elif packet.kind is PacketKind.OPEN and self.absent:
            self.send(Packet(PacketKind.CLOSE, packet.number))  # so that its well stays frozen
        else:
            super().receive(packet)
            if packet.kind is PacketKind.OPEN and packet.number in self.links:
                self.links[packet.number].know_by_ssh_key(self.key)

    # Coming and going

    @property
    def absent(self) -> bool:
        """Whether the visitor's connection has closed or gone silent."""
        return not self.terminal or monotonic() - self.terminal.last_packet_at > ABSENT_SECONDS

    def attach(self, terminal: Terminal) -> None:
        """Move the game to a new terminal."""
        if self.terminal:
            self.terminal.write(modes.LEAVE.encode())
            self.terminal.finish(1, str(Refusal("replaced")))
        self.terminal = terminal
        self._active_at = monotonic()
        self.set_terminal_behind(False)
        self.send(Packet(PacketKind.RECONNECTED))
        self.resize(terminal.size)

    def detach(self) -> None:
        """Note that the terminal has gone. The game waits if they can come back to a room."""
        self._note_if_present()
        self.terminal = None
        if self.key and self.in_room:
            self.close_links()
        else:
            self.quit()

    def _note_if_present(self) -> None:
        if not self.absent:
            self._present_at = monotonic()
            self.in_room = any(link.in_room for link in self.links.values())

    async def _watch_presence(self) -> None:
        """Freeze an absent visitor's well, and end the game of one who is gone or idle."""
        idle, looked_at = self._server.limits.idle, monotonic()
        while not self.task.done():
            self._note_if_present()
            if self.absent and self.in_room:
                self.close_links()
            if not self.terminal and monotonic() - self._present_at > AWAY_SECONDS:
                self.quit()
            if self.in_room:  # a room has its own rule for idleness, which lets spectators sit
                self._active_at = monotonic()
            elif monotonic() - self._active_at > idle:
                self.refuse(Refusal("idle", idle))
            before, looked_at = looked_at, monotonic()
            if warning := idle_warning(self._active_at, idle, before, looked_at):
                self.send(Packet(PacketKind.WARNING, data=warning))
            await asyncio.sleep(0.25)

    # Ending

    def refuse(self, refusal: Refusal) -> None:
        """End the game, and then show the visitor this reason."""
        if not self._refusal:
            self._refusal = refusal
            self._server.monitor.record_refusal(refusal, self.address)
            self.quit()

    def exited(self, status: int) -> None:
        if self._is_guest:
            shutil.rmtree(self._folder, ignore_errors=True)
        if not self.terminal:
            return
        if status:  # it crashed or was killed, and so has not put the terminal back
            self.terminal.write(modes.LEAVE.encode())
        if self._refusal:
            self.terminal.finish(1, str(self._refusal))
        elif status:
            self.terminal.finish(1, str(Refusal("fault")))
        elif self._server.stopping:
            self.terminal.finish(1, str(Refusal("stopping")))
        else:
            self.terminal.finish(0, "")


class Visitors:
    """Gives each visitor a game. Their folders are made inside `folder`."""

    def __init__(self, server: ServerProcess, folder: str, site: str) -> None:
        self._server = server
        self._folder = folder
        self._site = site

    async def admit(
        self, terminal: Terminal, key: str, address: str, environment: Mapping[str, str]
    ) -> VisitorProcess:
        """Put a game on a terminal: the one that this visitor lost, or else a new one.

        `key` is the hash of their public key, or "" for a guest. May raise a `Refusal`.
        """
        server = self._server
        lost_game = await self._find_lost_game(key) if key else None
        if lost_game:
            lost_game.attach(terminal)
            return lost_game
        if server.stopping:
            raise Refusal("stopping")
        if server.children.visitor_count >= server.limits.ssh:
            raise Refusal("ssh", server.limits.ssh)
        home = self._home_of(key) if key else None
        return VisitorProcess(server, terminal, key, address, self._environment(environment), home)

    async def _find_lost_game(self, key: str) -> VisitorProcess | None:
        """A game of this key's that is in a room, and whose visitor is absent."""
        games = [
            child
            for child in self._server.children.running
            if isinstance(child, VisitorProcess) and child.key == key and child.in_room
        ]
        # The old connection may have failed only a moment ago. Wait until it has either answered a
        # keep-alive, or been silent for long enough to count as absent.
        asked_at = monotonic()

        def has_answered(game: VisitorProcess) -> bool:
            return game.terminal is not None and game.terminal.last_packet_at > asked_at

        await wait_until(lambda: all(g.absent or has_answered(g) for g in games), ABSENT_SECONDS)
        return next((game for game in games if game.absent and not game.quitting), None)

    def _environment(self, from_client: Mapping[str, str]) -> dict[str, str]:
        # Many clients send no locale, and nearly all of those can show Unicode.
        environment = {"LANG": "C.UTF-8", "CHAGOK_SITE": self._site}
        for name in _PASSED_ON:
            if _PLAIN_VALUE.fullmatch(from_client.get(name, "")):
                environment[name] = from_client[name]
        return environment

    def _home_of(self, key: str) -> str | None:
        """A key's folder, made if it is new. If that cannot be done, they play as a guest."""
        home = os.path.join(self._folder, key)
        try:
            if not os.path.isdir(home):
                os.makedirs(self._folder, exist_ok=True)
                if len(os.listdir(self._folder)) >= self._server.limits.visitors:
                    return None
                os.makedirs(home, 0o700, exist_ok=True)
        except OSError:
            return None
        return home
