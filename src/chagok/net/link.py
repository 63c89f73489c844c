"""How a client reaches a server: the server's `Address`, and the `Link` that a host opens to it."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Protocol

from chagok.core.problem import N_, MachineProblem, Problem, is_plain

USUAL_PORT = 7460
MAX_ADDRESS = 200  # characters
_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}


class NotListening(MachineProblem):
    """A link's fault when the server's machine has answered, and has no server on that port."""


class OlderServer(MachineProblem):
    """The server is the first release, which has only rooms."""

    def __init__(self) -> None:
        super().__init__(N_("this server has no accounts; it runs an older Chagok"))


class Link(Protocol):
    """A client's end of one connection. It carries whole messages, in order.

    Each host has its own kind: a WebSocket, or a pipe to the server that started it. The host
    wakes its app when a message arrives or the link closes.
    """

    @property
    def fault(self) -> Problem | None:
        """Why the link has closed, if it has. It is set only after the last message arrives."""

    def send(self, message: bytes) -> None:
        """Send a message without blocking. If the link is not open yet, the message waits."""

    def take(self) -> list[bytes]:
        """The messages that have arrived since the last call. Text comes as UTF-8."""

    def close(self) -> None:
        """Close the link, once the messages that are waiting have been sent."""


Connect = Callable[[str], Link]  # opens a link to a WebSocket's URL


class QueuedLink:
    """A base for links whose messages arrive on another thread. Add `send` and `close` to it.

    That thread calls `put` and `fail`, and the client's thread calls `take`. They need no lock,
    because one thread may add to a deque while another takes from it.
    """

    def __init__(self, wake: Callable[[], None]) -> None:
        self.fault: Problem | None = None
        self._wake = wake
        self._arrived: deque[bytes] = deque()

    def take(self) -> list[bytes]:
        """The messages that have arrived since the last call."""
        return [self._arrived.popleft() for _ in range(len(self._arrived))]

    def put(self, message: bytes) -> None:
        """Queue a message that has arrived, and wake the client."""
        self._arrived.append(message)
        self._wake()

    def fail(self, fault: Problem) -> None:
        """Record that the link has closed, and wake the client. The first cause is kept."""
        self.fault = self.fault or fault
        self._wake()


class Address(NamedTuple):
    """Where a server is, and perhaps which of its rooms is meant."""

    site: str  # the URL that a browser would open, ending in a slash
    room: str = ""
    event: str = ""  # or which club night

    @property
    def socket(self) -> str:
        """The URL of the server's WebSocket."""
        return "ws" + self.site.removeprefix("http") + "ws"

    @property
    def link(self) -> str:
        """The URL to share with friends."""
        from urllib.parse import quote

        if self.event:
            return f"{self.site}#event={quote(self.event)}"
        return f"{self.site}#room={quote(self.room)}" if self.room else self.site


def read_address(text: str) -> Address:
    """Read what a player typed: a URL, a room's link, or a host's name with or without a port."""
    from urllib.parse import parse_qs, urlsplit

    from chagok.core.characters import without_invisible

    text = text.strip().strip("<>\"'")
    has_spaces = len(text.split()) > 1
    text = without_invisible(text)  # which a chat may have put into a long link
    has_scheme = "://" in text
    problem = Problem("not a server's address; one looks like http://example.org:7460")
    if len(text) > MAX_ADDRESS or has_spaces or not is_plain(text):
        raise problem
    try:
        parts = urlsplit(text if has_scheme else f"http://{text}")
        host, port = parts.hostname or "", parts.port
        host.encode("idna")  # fails for a name that could not be looked up, such as "a..b"
    except ValueError:
        raise problem from None
    if not host or "@" in parts.netloc or parts.scheme not in _SCHEMES:
        raise problem

    host_and_port = parts.netloc.lower().removesuffix(":")
    if not has_scheme and port is None:
        host_and_port += f":{USUAL_PORT}"
    path = parts.path.removesuffix("/index.html").rstrip("/").removesuffix("/ws")
    fields = parse_qs(parts.fragment)
    room, event = fields.get("room", [""])[0], fields.get("event", [""])[0]
    before, _, last = path.rpartition("/")
    if before.endswith("/events"):  # a club night's page
        path, event = before.removesuffix("/events"), last
    return Address(f"{_SCHEMES[parts.scheme]}://{host_and_port}{path}/", room, event)
