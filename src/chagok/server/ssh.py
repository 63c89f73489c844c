"""The SSH door. It offers a terminal with the game on it; asyncssh refuses all else by default."""

import asyncio
import hashlib
import logging
import os
from collections.abc import Mapping
from time import monotonic

import asyncssh

from chagok.core.problem import Problem
from chagok.hosts.worker.pipe import Note
from chagok.net.client_address import address_of
from chagok.net.limits import AWAY_SECONDS, PING_SECONDS, SILENCE, RateLimit
from chagok.net.reasons import Refusal
from chagok.server.node import Node
from chagok.server.visitors import Visitor, Visitors
from chagok.storage.files import lock, read_bytes, write_atomically, writing

log = logging.getLogger("chagok")
BYTES_A_SECOND, BYTES_AT_ONCE = 16 * 1024, 256 * 1024  # of keys and pastes
RESIZE_COST = 200
LOGIN_SECONDS = 60  # time to read a new host key's fingerprint
MOST_COLUMNS, MOST_ROWS = 500, 200


def host_key(folder: str) -> asyncssh.SSHKey:
    """Made once. One that cannot be read is left alone."""
    path = os.path.join(folder, "ssh_host_key")
    if not os.path.lexists(path):
        with writing(path):
            os.makedirs(folder, 0o700, exist_ok=True)
            held, mask = lock(path + ".lock", patience=5), os.umask(0o077)
            try:
                if not os.path.lexists(path):
                    made = asyncssh.generate_private_key("ssh-ed25519")
                    write_atomically(path, made.export_private_key())
            finally:
                os.umask(mask)
                if held is not None:
                    os.close(held)
    data = read_bytes(path, 64 * 1024)
    try:
        return asyncssh.import_private_key(data)
    except (asyncssh.KeyImportError, asyncssh.KeyEncryptionError):
        raise Problem("not a private key without a passphrase").at(path) from None


async def listen(node: Node, host: str, port: int, folder: str, site: str) -> asyncssh.SSHAcceptor:
    key, visitors = host_key(folder), Visitors(node, os.path.join(folder, "visitors"), site)
    logging.getLogger("asyncssh").setLevel(logging.WARNING)
    acceptor = await asyncssh.listen(
        host,
        port,
        server_factory=lambda: _Connection(node, visitors),
        server_host_keys=[key],
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        # The others are slow enough to hold up a match.
        kex_algs="-diffie-hellman-*,rsa*",
        compression_algs=None,
        login_timeout=LOGIN_SECONDS,
        keepalive_interval=PING_SECONDS,
        keepalive_count_max=AWAY_SECONDS,
    )
    log.info("SSH is on port %d, with the key %s", acceptor.get_port(), key.get_fingerprint())
    return acceptor


class _Connection(asyncssh.SSHServer):
    """Everybody gets in. A key that they prove to be theirs only says whose settings to use."""

    def __init__(self, node: Node, visitors: Visitors) -> None:
        self._node, self._visitors = node, visitors
        self._address = self._offered = self._key = ""
        self._refusal: Refusal | None = None
        self._used = False
        self.heard_at = monotonic()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, node, receive = conn, self._node, conn.data_received

        def hear(data: bytes, datatype: asyncssh.DataType = None) -> None:
            self.heard_at = monotonic()
            receive(data, datatype)

        # asyncssh does not say when a keep-alive is answered, and a well must freeze if none is.
        conn.data_received = hear  # type: ignore[method-assign]
        self._address = address_of((conn.get_extra_info("peername") or [""])[0], (), ())
        try:
            node.limiter.enter(self._address, monotonic())
        except Refusal as refusal:
            node.count_refusal(refusal, self._address)
            # ssh shows a reason reliably only once it is in, which costs us a key exchange.
            self._refusal, wait = refusal, 0 if refusal.reason == "arrivals" else SILENCE
            code = asyncssh.DISC_TOO_MANY_CONNECTIONS
            asyncio.get_running_loop().call_later(wait, conn.disconnect, code, str(refusal))

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._refusal:
            self._node.limiter.leave(self._address, monotonic())

    def begin_auth(self, username: str) -> bool:
        self._offered = ""
        return username != "guest"

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered = hashlib.sha256(key.public_data).hexdigest()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered = ""  # it was never proved
        return True

    def auth_completed(self) -> None:
        self._key = self._offered
        asyncio.get_running_loop().call_later(SILENCE, self._close_if_unused)

    def _close_if_unused(self) -> None:
        if not self._used:
            self.connection.close()

    def session_requested(self) -> "_Terminal | bool":
        first, self._used = not self._used, True
        return first and _Terminal(self._node, self)

    async def receive(self, terminal: "_Terminal", environment: Mapping[str, str]) -> Visitor:
        if self._refusal:
            raise self._refusal
        return await self._visitors.receive(terminal, self._key, self._address, environment)


class _Terminal(asyncssh.SSHServerSession[bytes]):
    def __init__(self, node: Node, owner: _Connection) -> None:
        self.size = 80, 24
        self._node, self._owner, self._connection = node, owner, owner.connection
        self._starting: asyncio.Task[None] | None = None
        self._visitor: Visitor | None = None
        self._term = ""
        self._typing = RateLimit(BYTES_A_SECOND, BYTES_AT_ONCE, monotonic())
        # Until the game starts, and again whenever the visitor's terminal is behind.
        self._give_up = asyncio.get_running_loop().call_later(SILENCE, self._connection.abort)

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
        return True  # only so as to say why not

    def session_started(self) -> None:
        if self._starting:
            return
        self._give_up.cancel()
        if self._channel.get_command() is not None:
            self.finish(1, "this is a game, and runs no commands; leave the command out")
        elif self._term in ("", "dumb"):
            self.finish(1, "this needs a terminal that can move its cursor; try ssh -t")
        else:
            self._starting = self._node.spawn(self._start())

    async def _start(self) -> None:
        environment = {**self._channel.get_environment(), "TERM": self._term}
        try:
            self._visitor = await self._owner.receive(self, environment)
        except Refusal as refusal:
            self.finish(1, str(refusal))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if visitor := self._within_rate(len(data)):
            visitor.keyed_at = monotonic()
            visitor.tell(Note.TERMINAL, 0, data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = min(width, MOST_COLUMNS) or 80, min(height, MOST_ROWS) or 24
        if visitor := self._within_rate(RESIZE_COST):
            visitor.resize(self.size)

    def _within_rate(self, cost: int) -> Visitor | None:
        if self._visitor and not self._typing.allow(monotonic(), cost):
            self._visitor.dismiss(Refusal("typing", BYTES_A_SECOND // 1024))
            self._channel.pause_reading()
            return None
        return self._visitor

    def eof_received(self) -> bool:
        if self._visitor:
            self._visitor.end()
        return True

    def pause_writing(self) -> None:
        self._give_up = asyncio.get_running_loop().call_later(SILENCE, self._connection.abort)
        if self._visitor:
            self._visitor.tell(Note.HOLD, 1)

    def resume_writing(self) -> None:
        self._give_up.cancel()
        if self._visitor:
            self._visitor.tell(Note.HOLD, 0)

    def connection_lost(self, exc: Exception | None) -> None:
        self._give_up.cancel()
        if self._starting:
            self._starting.cancel()
        asyncio.get_running_loop().call_later(1, self._connection.close)
        if self._visitor:
            self._visitor.detach()

    # For the visitor's game

    @property
    def heard_at(self) -> float:
        return self._owner.heard_at

    def write(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def finish(self, status: int, farewell: str) -> None:
        self._visitor = None
        if not self._channel.is_closing():
            if farewell:
                self._channel.write_stderr(f"chagok: {farewell}\r\n".encode())
            self._channel.exit(status)
        self._give_up = asyncio.get_running_loop().call_later(SILENCE, self._connection.abort)
