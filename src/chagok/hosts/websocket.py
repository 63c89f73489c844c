"""A link to a server over a WebSocket, for the terminal and the window.

The link has a thread of its own to wait on the network, so that the game never does. That one
thread both reads and writes, using asyncio. The library's threaded client would share a TLS
connection between two threads, which OpenSSL does not allow: about one handshake in a thousand
would hang.
"""

import asyncio
import atexit
import contextlib
import ipaddress
import logging
import socket
import ssl
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from chagok.core.problem import MachineProblem, Phrase
from chagok.hosts.system_errors import words_for
from chagok.net.limits import MAX_TRACK, SILENCE
from chagok.net.link import NotListening, QueuedLink

if TYPE_CHECKING:
    from websockets.asyncio.client import ClientConnection

CLOSE_SECONDS = 1.0
_SILENT_LOG = logging.getLogger("chagok.link")  # or the library would print over the game
_SILENT_LOG.addHandler(logging.NullHandler())
_SILENT_LOG.propagate = False


class _EventLoop(asyncio.SelectorEventLoop):
    """An event loop that never delays the exit, and never prints over the game."""

    async def getaddrinfo(self, host: Any, port: Any, **hints: Any) -> Any:
        """Look a name up on this thread. Python would wait for asyncio's own threads at exit."""
        return socket.getaddrinfo(host, port, **hints)

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        _SILENT_LOG.debug("%s", context)


class WebSocketLink(QueuedLink):
    """A `Link` over a WebSocket. It begins to connect as soon as it is made."""

    def __init__(self, url: str, wake: Callable[[], None]) -> None:
        super().__init__(wake)
        self._url = url
        self._loop = _EventLoop()
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._sent_all = threading.Event()
        threading.Thread(target=self._run, name="link", daemon=True).start()

    def send(self, message: bytes) -> None:
        self._queue(message)

    def close(self) -> None:
        self._queue(None)

    def _queue(self, message: bytes | None) -> None:
        """Hand a message to the link's thread. None tells it to close the link."""
        with contextlib.suppress(RuntimeError):  # the link has ended, and its loop with it
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, message)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._connect())

    async def _connect(self) -> None:
        from websockets.asyncio.client import connect
        from websockets.exceptions import WebSocketException

        try:
            async with connect(
                self._url,
                compression=None,
                proxy=None if _is_local(self._url) else True,
                open_timeout=SILENCE - 2,
                ping_interval=None,  # the protocol has pings of its own
                close_timeout=CLOSE_SECONDS,
                max_size=2 * MAX_TRACK,
                logger=_SILENT_LOG,
            ) as connection:
                receiving = asyncio.create_task(self._receive_messages(connection))
                await self._send_messages(connection)
            await receiving
        except (OSError, ValueError, ImportError, WebSocketException) as error:
            place = urlsplit(self._url).netloc
            kind = NotListening if isinstance(error, ConnectionRefusedError) else MachineProblem
            self.fail(kind("cannot connect: {reason}", reason=_describe(error)).at(place))

    async def _send_messages(self, connection: "ClientConnection") -> None:
        from websockets.exceptions import ConnectionClosed

        atexit.register(self._wait_until_sent)
        try:
            with contextlib.suppress(ConnectionClosed):
                while message := await self._outbox.get():
                    await connection.send(message)
        finally:
            self._sent_all.set()
            atexit.unregister(self._wait_until_sent)

    def _wait_until_sent(self) -> None:
        """Delay the exit until our `Leave` has gone, or the others would wait for us to return."""
        self._sent_all.wait(CLOSE_SECONDS)

    async def _receive_messages(self, connection: "ClientConnection") -> None:
        from websockets.exceptions import ConnectionClosed

        with contextlib.suppress(ConnectionClosed):
            while True:
                self.put(await connection.recv(decode=False))
        self.fail(MachineProblem("the server closed the connection"))
        self.close()


def _is_local(url: str) -> bool:
    """Whether the server is on the local network, where an internet proxy would not find it."""
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith(".local")


def _describe(error: Exception) -> object:
    """Why a connection failed, in words that a player can act on."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return Phrase("its certificate is not trusted ({reason})", reason=error.verify_message)
    if isinstance(error, ssl.SSLError):
        return Phrase("it does not speak TLS; try http://")
    if isinstance(error, socket.gaierror):
        return error.strerror
    if isinstance(error, OSError):
        # There is no errno after a time-out, or after several of a host's addresses have failed.
        return words_for(error) if error.errno else Phrase("the server does not answer")
    if isinstance(error, ValueError | ImportError):
        return error
    return Phrase("what answers is not a Chagok server ({reason})", reason=error)
