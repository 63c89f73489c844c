"""A connection to a server, as a host provides it, and the addresses that lead to one."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from chagok.core.problem import Problem

USUAL_PORT = 7460
MAX_ADDRESS = 200
_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}


class Link(Protocol):
    """Whole messages, in order. The host wakes its app when one arrives, or the link closes."""

    @property
    def fault(self) -> Problem | None:
        """Why it has closed; set after the last message has arrived."""

    def send(self, message: bytes) -> None:
        """Never blocks. What is sent before the link has opened waits for it."""

    def take(self) -> list[bytes]:
        """What has arrived since the last call. Text comes as UTF-8."""

    def close(self) -> None:
        """What has been sent still goes."""


Connect = Callable[[str], Link]  # given a WebSocket's URL


class Address(NamedTuple):
    site: str  # as a browser takes it, ending in a slash
    room: str = ""

    @property
    def socket(self) -> str:
        return "ws" + self.site.removeprefix("http") + "ws"

    @property
    def link(self) -> str:
        from urllib.parse import quote

        return f"{self.site}#room={quote(self.room)}" if self.room else self.site


def read_address(text: str) -> Address:
    """A URL, a room's link, or a host's name with or without a port."""
    from urllib.parse import parse_qs, urlsplit

    text = text.strip().strip("<>\"'")
    problem = Problem("not a server's address; one looks like http://example.org:7460")
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        host, port = parts.hostname or "", parts.port
        host.encode("idna")
    except ValueError:
        raise problem from None
    odd = len(text) > MAX_ADDRESS or not text.isprintable() or " " in text or "@" in parts.netloc
    if odd or not host or parts.scheme not in _SCHEMES:
        raise problem
    bare = "://" not in text and port is None
    place = parts.netloc.lower().removesuffix(":") + f":{USUAL_PORT}" * bare
    path = parts.path.removesuffix("/index.html").rstrip("/").removesuffix("/ws")
    room = parse_qs(parts.fragment).get("room", [""])[0]
    return Address(f"{_SCHEMES[parts.scheme]}://{place}{path}/", room)
