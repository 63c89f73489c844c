"""Limits on bare TCP connections to a port.

`AddressLimiter` counts a connection only once it is a WebSocket. Without these limits as well, one
machine could use up the server's sockets by opening them and saying nothing.
"""

import asyncio
from collections.abc import Sequence

from chagok.net.client_address import Network, address_of, is_trusted
from chagok.net.limits import SILENCE

# An address may hold this many sockets more than its limit of WebSockets. They let it fetch the
# page's files, and be told that it has reached that limit.
SPARE_SOCKETS = 32


class SocketLimiter:
    """Cuts a socket off if its address has too many, or if it makes no request in time."""

    def __init__(self, per_address: int, proxies: Sequence[Network]) -> None:
        self._max_sockets = per_address + SPARE_SOCKETS
        self._proxies = proxies
        self._by_address: dict[str, list[asyncio.Transport]] = {}
        self._silent: set[asyncio.Transport] = set()  # they have yet to make a request

    def admit(self, socket: asyncio.Transport) -> bool:
        """Count a new socket, and say whether it may stay."""
        peer = (socket.get_extra_info("peername") or [""])[0]
        if not is_trusted(peer, self._proxies):  # a proxy holds sockets for many people
            address = address_of(peer)
            held = _still_open(self._by_address.get(address, []))
            if len(held) >= self._max_sockets:
                return False
            self._by_address[address] = [*held, socket]
        self._silent.add(socket)
        asyncio.get_running_loop().call_later(SILENCE, self._abort_if_silent, socket)
        return True

    def note_request(self, socket: asyncio.Transport) -> None:
        """Note that a socket has made a request, and so is not to be cut off for silence."""
        self._silent.discard(socket)

    async def forget_closed(self) -> None:
        """Forget sockets that have closed, and addresses that have none left."""
        held = {address: _still_open(sockets) for address, sockets in self._by_address.items()}
        self._by_address = {address: sockets for address, sockets in held.items() if sockets}

    def _abort_if_silent(self, socket: asyncio.Transport) -> None:
        if socket in self._silent:
            self._silent.remove(socket)
            socket.abort()


def _still_open(sockets: list[asyncio.Transport]) -> list[asyncio.Transport]:
    return [socket for socket in sockets if not socket.is_closing()]
