"""Listening for SSH, and logging visitors in.

All that a visitor is offered is one terminal with the game on it. asyncssh refuses everything else
by default, such as file transfer and forwarding.
"""

import asyncio
import hashlib
import logging
import os
from collections.abc import Mapping
from time import monotonic
from typing import cast

import asyncssh

from chagok.core.problem import Problem
from chagok.net.limits import AWAY_SECONDS, PING_SECONDS, SILENCE
from chagok.net.reasons import Refusal
from chagok.server.listener import Listener, MeteredSocket
from chagok.server.process import ServerProcess
from chagok.server.ssh_packets import MeteredSshConnection
from chagok.server.ssh_terminal import SshTerminal
from chagok.server.visitors import Terminal, VisitorProcess, Visitors
from chagok.storage.files import lock, read_bytes, write_atomically, writing

log = logging.getLogger("chagok")
LOGIN_SECONDS = 60  # long enough for a person to check a new host key's fingerprint


def host_key(folder: str) -> asyncssh.SSHKey:
    """Read the server's key, making it the first time. One that is damaged is never replaced."""
    path = os.path.join(folder, "ssh_host_key")
    if not os.path.lexists(path):
        with writing(path):
            os.makedirs(folder, 0o700, exist_ok=True)
            # Several processes may share the folder, and must all end up with the same key.
            held = lock(path + ".lock", patience=5)
            mask = os.umask(0o077)  # so that nobody else can ever read the file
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


async def listen(server: ServerProcess, host: str, port: int, folder: str, site: str) -> Listener:
    """Start listening. `site` is the server's URL, for the links that visitors share."""
    key = host_key(folder)
    visitors = Visitors(server, os.path.join(folder, "visitors"), site)
    logging.getLogger("asyncssh").setLevel(logging.WARNING)
    options = asyncssh.SSHServerConnectionOptions(
        server_factory=lambda: _SshConnection(server, visitors),
        server_host_keys=[key],
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        # Leave out the key exchanges that are slow enough to hold up a match.
        kex_algs="-diffie-hellman-*,rsa*",
        compression_algs=None,
        login_timeout=LOGIN_SECONDS,
        keepalive_interval=PING_SECONDS,
        keepalive_count_max=AWAY_SECONDS,
    )

    def make_connection(socket: MeteredSocket) -> MeteredSshConnection | None:
        if not server.limiter.may_arrive(socket.address, monotonic()):
            # To say why would cost us a key exchange.
            server.monitor.record_refusal(Refusal("arrivals"), socket.address)
            return None
        listener.note_request(socket.transport)  # `login_timeout` sees to one that stays silent
        return MeteredSshConnection(options, socket, server.monitor)

    listener = Listener(server, make_connection)
    port = await listener.start(host, port)
    log.info("SSH is on port %d, with the key %s", port, key.get_fingerprint())
    return listener


class _SshConnection(asyncssh.SSHServer):
    """One SSH connection. asyncssh calls most of these methods, in about this order.

    Everybody gets in. A public key only says whose settings and scores to use.
    """

    def __init__(self, server: ServerProcess, visitors: Visitors) -> None:
        self._server = server
        self._visitors = visitors
        self._address = ""
        self._offered_key = ""  # the hash of a key that the client has shown, but not yet proved
        self._proved_key = ""
        self._refusal: Refusal | None = None  # set if the connection is over a limit
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = cast(MeteredSshConnection, conn)
        self._address = self.connection.socket.address
        try:
            self._server.limiter.enter(self._address, monotonic())
        except Refusal as refusal:
            self._refuse(refusal)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._refusal:
            self._server.limiter.leave(self._address, monotonic())

    def _refuse(self, refusal: Refusal) -> None:
        """ssh shows a reason reliably only after logging in, so the client gets time to do that."""
        self._refusal = refusal
        self._server.monitor.record_refusal(refusal, self._address)
        code = asyncssh.DISC_TOO_MANY_CONNECTIONS
        asyncio.get_running_loop().call_later(
            SILENCE, self.connection.disconnect, code, str(refusal)
        )

    # Logging in

    def begin_auth(self, username: str) -> bool:
        self._offered_key = ""
        return username != "guest"  # False lets them in at once

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered_key = hashlib.sha256(key.public_data).hexdigest()
        return True  # asyncssh then has the client prove that it holds the private key

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        # A client falls back to this when it can prove no key. It gets in unasked, as a guest.
        self._offered_key = ""
        return True

    def auth_completed(self) -> None:
        self._proved_key = self._offered_key
        asyncio.get_running_loop().call_later(SILENCE, self._close_if_unused)

    def _close_if_unused(self) -> None:
        if not self._has_session:
            self.connection.close()

    # The session

    def session_requested(self) -> SshTerminal | bool:
        if self._has_session:
            return False
        self._has_session = True
        return SshTerminal(self, self._server.tasks)

    async def start_game(
        self, terminal: Terminal, environment: Mapping[str, str]
    ) -> VisitorProcess:
        """Put this visitor's game on a terminal, or raise a `Refusal`."""
        if self._refusal:
            raise self._refusal
        return await self._visitors.admit(terminal, self._proved_key, self._address, environment)
