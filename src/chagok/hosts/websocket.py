"""A link to a server over a WebSocket. Its threads wait on the network, so that no key does."""

import atexit
import contextlib
import ipaddress
import logging
import queue
import ssl
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from chagok.core.problem import Phrase, Trouble
from chagok.hosts.mailbox import Mailbox
from chagok.net.limits import MAX_TRACK, SILENCE

if TYPE_CHECKING:
    from websockets.sync.client import ClientConnection

FAREWELL_SECONDS = 1.0
_QUIET = logging.getLogger("chagok.link")  # or the library would write over the game
_QUIET.addHandler(logging.NullHandler())
_QUIET.propagate = False


class WebSocketLink(Mailbox):
    def __init__(self, url: str, wake: Callable[[], None]) -> None:
        super().__init__(wake)
        self._url = url
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._sent_all = threading.Event()
        threading.Thread(target=self._run, name="link", daemon=True).start()

    def send(self, message: bytes) -> None:
        self._outbox.put(message)

    def close(self) -> None:
        self._outbox.put(None)

    def _run(self) -> None:
        from websockets.exceptions import WebSocketException
        from websockets.sync.client import connect

        try:
            with connect(
                self._url,
                compression=None,
                proxy=None if _is_nearby(self._url) else True,
                open_timeout=SILENCE - 2,
                ping_interval=None,
                close_timeout=FAREWELL_SECONDS,
                max_size=2 * MAX_TRACK,
                logger=_QUIET,
            ) as socket:
                self._talk(socket)
        except (OSError, ValueError, ImportError, WebSocketException) as error:
            place = urlsplit(self._url).netloc
            self.fail(Trouble("cannot connect: {reason}", reason=_reason(error)).at(place))

    def _talk(self, socket: "ClientConnection") -> None:
        from websockets.exceptions import ConnectionClosed

        threading.Thread(target=self._listen, args=(socket,), name="link", daemon=True).start()
        atexit.register(self._linger)
        try:
            with contextlib.suppress(ConnectionClosed):
                while message := self._outbox.get():
                    socket.send(message)
        finally:
            self._sent_all.set()
            atexit.unregister(self._linger)

    def _linger(self) -> None:
        """So that the others hear that we have left, and need not wait for us."""
        self._sent_all.wait(FAREWELL_SECONDS)

    def _listen(self, socket: "ClientConnection") -> None:
        from websockets.exceptions import ConnectionClosed

        with contextlib.suppress(ConnectionClosed):
            while True:
                self.put(socket.recv(decode=False))
        self.fail(Trouble("the server closed the connection"))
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
    if isinstance(error, TimeoutError):
        return Phrase("the server does not answer")
    if isinstance(error, OSError):
        return error.strerror or error
    if isinstance(error, ValueError | ImportError):
        return error
    return Phrase("what answers is not a Chagok server ({reason})", reason=error)
