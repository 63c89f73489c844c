"""A link to a server over a WebSocket. Its thread waits on the network, so that no key does.

That one thread both reads and writes. The library's threaded client shares a TLS connection
between two, which OpenSSL does not allow: about one handshake in a thousand then hangs.
"""

import asyncio
import atexit
import contextlib
import ipaddress
import logging
import os
import socket
import ssl
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from chagok.core.problem import MachineProblem, Phrase
from chagok.net.limits import MAX_TRACK, SILENCE
from chagok.net.link import QueuedLink

if TYPE_CHECKING:
    from websockets.asyncio.client import ClientConnection

FAREWELL_SECONDS = 1.0
_QUIET = logging.getLogger("chagok.link")  # or the library would write over the game
_QUIET.addHandler(logging.NullHandler())
_QUIET.propagate = False


class _Loop(asyncio.SelectorEventLoop):
    async def getaddrinfo(self, host: Any, port: Any, **hints: Any) -> Any:
        """Here, and not in asyncio's pool of threads, which the program cannot quit without."""
        return socket.getaddrinfo(host, port, **hints)

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        _QUIET.debug("%s", context)


class WebSocketLink(QueuedLink):
    def __init__(self, url: str, wake: Callable[[], None]) -> None:
        super().__init__(wake)
        self._url = url
        self._loop = _Loop()
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._sent_all = threading.Event()
        threading.Thread(target=self._run, name="link", daemon=True).start()

    def send(self, message: bytes) -> None:
        self._post(message)

    def close(self) -> None:
        self._post(None)

    def _post(self, message: bytes | None) -> None:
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
                proxy=None if _is_nearby(self._url) else True,
                open_timeout=SILENCE - 2,
                ping_interval=None,
                close_timeout=FAREWELL_SECONDS,
                max_size=2 * MAX_TRACK,
                logger=_QUIET,
            ) as connection:
                listening = asyncio.create_task(self._listen(connection))
                await self._talk(connection)
            await listening
        except (OSError, ValueError, ImportError, WebSocketException) as error:
            place = urlsplit(self._url).netloc
            self.fail(MachineProblem("cannot connect: {reason}", reason=_reason(error)).at(place))

    async def _talk(self, connection: "ClientConnection") -> None:
        from websockets.exceptions import ConnectionClosed

        atexit.register(self._linger)
        try:
            with contextlib.suppress(ConnectionClosed):
                while message := await self._outbox.get():
                    await connection.send(message)
        finally:
            self._sent_all.set()
            atexit.unregister(self._linger)

    def _linger(self) -> None:
        """So that the others hear that we have left, and need not wait for us."""
        self._sent_all.wait(FAREWELL_SECONDS)

    async def _listen(self, connection: "ClientConnection") -> None:
        from websockets.exceptions import ConnectionClosed

        with contextlib.suppress(ConnectionClosed):
            while True:
                self.put(await connection.recv(decode=False))
        self.fail(MachineProblem("the server closed the connection"))
        self.close()


def _is_nearby(url: str) -> bool:
    """If so, a proxy for the internet would not find it."""
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith(".local")


def _reason(error: Exception) -> object:
    if isinstance(error, ssl.SSLCertVerificationError):
        return Phrase("its certificate is not trusted ({reason})", reason=error.verify_message)
    if isinstance(error, ssl.SSLError):
        return Phrase("it does not speak TLS; try http://")
    if isinstance(error, socket.gaierror):
        return error.strerror
    if isinstance(error, OSError):
        # There is no number for a time-out, or for a host's several addresses.
        return os.strerror(error.errno) if error.errno else Phrase("the server does not answer")
    if isinstance(error, ValueError | ImportError):
        return error
    return Phrase("what answers is not a Chagok server ({reason})", reason=error)
