"""A link to a server over the page's WebSocket."""

from chagok.core.problem import MachineProblem, Problem
from chagok.hosts.browser.web_page import Socket


class BrowserLink:
    """See `chagok.net.link.Link`."""

    def __init__(self, socket: Socket) -> None:
        self._socket = socket

    @property
    def fault(self) -> Problem | None:
        """A browser never tells a page why a connection has ended, so there is only one fault."""
        return MachineProblem("the connection was lost or refused") if self._socket.closed else None

    def send(self, message: bytes) -> None:
        self._socket.send(message)

    def take(self) -> list[bytes]:
        return [message.to_bytes() for message in self._socket.take()]

    def close(self) -> None:
        self._socket.close()
