"""An SSH session: it passes a visitor's keys to their game, and the game's screen back."""

import asyncio
from collections.abc import Mapping
from time import monotonic
from typing import Protocol

import asyncssh

from chagok.net.limits import SILENCE, RateLimit
from chagok.net.reasons import Refusal
from chagok.server.ssh_packets import MeteredSshConnection
from chagok.server.tasks import Tasks
from chagok.server.visitors import Terminal, VisitorProcess

# The limit on keys and pastes. A resize counts as some bytes too, since it redraws the screen.
BYTES_A_SECOND = 16 * 1024
BYTES_AT_ONCE = 256 * 1024
BYTES_PER_RESIZE = 200
MAX_COLUMNS, MAX_ROWS = 500, 200


class Login(Protocol):
    """The SSH connection that a session belongs to. `ssh.py` provides this."""

    connection: MeteredSshConnection

    async def start_game(
        self, terminal: Terminal, environment: Mapping[str, str]
    ) -> VisitorProcess:
        """Put this visitor's game on a terminal, or raise a `Refusal`."""


class SshTerminal(asyncssh.SSHServerSession[bytes]):
    """To asyncssh this is a session, and to the visitor's game it is a `Terminal`."""

    def __init__(self, login: Login, tasks: Tasks) -> None:
        self.size = 80, 24
        self._login = login
        self._tasks = tasks
        self._term = ""  # the terminal's type, as in $TERM
        self._starting: asyncio.Task[None] | None = None
        self._game: VisitorProcess | None = None
        self._typing_limit = RateLimit(BYTES_A_SECOND, BYTES_AT_ONCE, monotonic())
        self._start_timeout()

    def _start_timeout(self) -> None:
        """Begin to wait for the client, who is cut off unless this is cancelled in time."""
        self._timeout = asyncio.get_running_loop().call_later(SILENCE, self._login.connection.abort)

    # Called by asyncssh, as the session starts

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._term = term_type or "xterm"
        self.terminal_size_changed(*term_size)
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # the command is never run, but this lets `session_started` say why not

    def session_started(self) -> None:
        if self._starting:
            return
        self._timeout.cancel()
        if self._channel.get_command() is not None:
            self.finish(1, "this is a game, and runs no commands; leave the command out")
        elif self._term in ("", "dumb"):
            self.finish(1, "this needs a terminal that can move its cursor; try ssh -t")
        else:
            self._starting = self._tasks.start(self._start_game())

    async def _start_game(self) -> None:
        environment = {**self._channel.get_environment(), "TERM": self._term}
        try:
            self._game = await self._login.start_game(self, environment)
        except Refusal as refusal:
            self.finish(1, str(refusal))

    # Called by asyncssh, while the session runs

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._game and self._allow_typing(self._game, len(data)):
            self._game.send_keys(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = min(width, MAX_COLUMNS) or 80, min(height, MAX_ROWS) or 24  # 0 is unknown
        if self._game and self._allow_typing(self._game, BYTES_PER_RESIZE):
            self._game.resize(self.size)

    def _allow_typing(self, game: VisitorProcess, cost: int) -> bool:
        """Count some input. If it is over the limit, end the game and read no more."""
        if self._typing_limit.allow(monotonic(), cost):
            return True
        game.refuse(Refusal("typing", BYTES_A_SECOND // 1024))
        self._channel.pause_reading()
        return False

    def pause_writing(self) -> None:
        self._start_timeout()
        if self._game:
            self._game.set_terminal_behind(True)

    def resume_writing(self) -> None:
        self._timeout.cancel()
        if self._game:
            self._game.set_terminal_behind(False)

    def eof_received(self) -> bool:
        if self._game:
            self._game.quit()
        return True  # stay open, for the game to put the terminal back

    def connection_lost(self, exc: Exception | None) -> None:
        self._timeout.cancel()
        if self._starting:
            self._starting.cancel()
        asyncio.get_running_loop().call_later(1, self._login.connection.close)
        if self._game:
            self._game.detach()

    # The methods of Terminal, which says what each is for

    @property
    def last_packet_at(self) -> float:
        return self._login.connection.last_packet_at

    def write(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def finish(self, status: int, message: str) -> None:
        self._game = None
        if not self._channel.is_closing():
            if message:
                self._channel.write_stderr(f"chagok: {message}\r\n".encode())
            self._channel.exit(status)
        self._start_timeout()
