"""Listening on a port, and metering the bytes of each socket before anything decodes them.

    the socket ---> MeteredSocket ---> TLS, if it is in use ---> aiohttp, a WebSocket or asyncssh

A client that sends too fast is not read for a while. Its bytes wait in the system's buffers, and
when those are full, on its own machine.
"""

import asyncio
from collections.abc import Callable, Sequence
from time import monotonic
from typing import cast

from chagok.net.client_address import Network, address_of, is_trusted
from chagok.net.limits import RateLimit
from chagok.server.process import ServerProcess
from chagok.server.socket_limiter import SocketLimiter

# These are above the limits on messages and on keys, so that a client is told of those first.
BYTES_A_SECOND, BYTES_AT_ONCE = 32 * 1024, 512 * 1024
READ_BYTES = 1024  # at a time, since that many can hold over a hundred frames
SECONDS_A_BYTE = 2e-6  # for the decoding that the libraries do later, in tasks of their own
SECONDS_A_SENT_BYTE = 5e-9
ACCEPTED_AT_ONCE = 8
BACKLOG = 1024  # sockets that may be waiting to be accepted

MakeProtocol = Callable[["MeteredSocket"], asyncio.BaseProtocol | None]


class Listener:
    """One port. `make_protocol` gives whatever is to decode a socket, or None to close it."""

    def __init__(
        self, server: ServerProcess, make_protocol: MakeProtocol, proxies: Sequence[Network] = ()
    ) -> None:
        self.server = server
        self._make_protocol = make_protocol
        self._proxies = proxies
        self._limiter = SocketLimiter(server.limits.per_address, proxies)
        self._sockets: dict[object, MeteredSocket] = {}  # by the system's socket
        self._listening: asyncio.Server | None = None

    async def start(self, host: str, port: int) -> int:
        """Start listening, and return the port, which the system chooses if `port` is 0."""
        self._listening = await asyncio.get_running_loop().create_server(
            lambda: _NewSocketProtocol(self._accept), host, port, backlog=ACCEPTED_AT_ONCE
        )
        # asyncio uses its `backlog` for both of our numbers, so the larger is set afterwards.
        for each in self._listening.sockets:
            with each.dup() as same_socket:
                same_socket.listen(BACKLOG)
        self.server.tasks.repeat(self._limiter.forget_closed, pause=1)
        return int(self._listening.sockets[0].getsockname()[1])

    def close(self) -> None:
        """Stop listening. Sockets that are open stay so."""
        if self._listening:
            self._listening.close()

    def _accept(self, transport: asyncio.Transport) -> None:
        peer = (transport.get_extra_info("peername") or [""])[0]
        is_proxy = is_trusted(peer, self._proxies)
        # A proxy's socket counts for nobody until its request says whom it is for.
        address = f"proxy {id(transport)}" if is_proxy else address_of(peer)
        allowed = is_proxy or self.server.limiter.allow_request(address, monotonic())
        if not (allowed and self._limiter.admit(transport)):
            transport.abort()
            return
        key = transport.get_extra_info("socket")
        socket = MeteredSocket(self.server, transport, address, lambda: self._sockets.pop(key))
        self._sockets[key] = socket
        if protocol := self._make_protocol(socket):
            socket.hand_to(protocol)
        else:
            del self._sockets[key]
            transport.abort()

    def note_request(self, transport: asyncio.BaseTransport) -> "MeteredSocket | None":
        """Note that a client has asked for something, and give its socket if that is still open."""
        socket = self._sockets.get(transport.get_extra_info("socket"))
        if socket:
            self._limiter.note_request(socket.transport)
        return socket


class _NewSocketProtocol(asyncio.Protocol):
    """Shows us each socket as it opens, before anything has been spent on it."""

    def __init__(self, accept: Callable[[asyncio.Transport], None]) -> None:
        self._accept = accept

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._accept(cast(asyncio.Transport, transport))


class MeteredSocket(asyncio.BufferedProtocol):
    """Reads a socket a little at a time, and passes that on when its address has a turn."""

    def __init__(
        self,
        server: ServerProcess,
        transport: asyncio.Transport,
        address: str,
        on_close: Callable[[], object],
    ) -> None:
        self.transport = transport
        self.address = address
        self.line = server.turns.line_for(address)
        self.innermost: asyncio.BaseProtocol | None = None  # behind any TLS, for a route to find
        self._server = server
        self._on_close = on_close
        self._byte_limit = RateLimit(BYTES_A_SECOND, BYTES_AT_ONCE, monotonic())
        self._buffer = memoryview(bytearray(READ_BYTES))
        self._held = b""  # read, and waiting for a turn
        self._paused = self._has_stopped = False

    def hand_to(self, protocol: asyncio.BaseProtocol) -> None:
        """Start passing the socket's bytes to this protocol."""
        self._protocol = cast(asyncio.Protocol | asyncio.BufferedProtocol, protocol)
        self.transport.set_protocol(self)
        protocol.connection_made(self.transport)

    def count_against(self, address: str) -> None:
        """Have this address pay for the socket from now on, since a proxy has named it."""
        if address != self.address:
            self.address = address
            self.line = self._server.turns.line_for(address)

    def stop_reading(self) -> None:
        """Pass nothing more on. The caller is about to close the socket."""
        self._has_stopped = True
        self.transport.pause_reading()

    async def wait_to_send(self, size: int) -> None:
        """Wait until the address may be sent this many bytes of a file."""
        await asyncio.sleep(self._server.limiter.count_download(self.address, monotonic(), size))
        await self.line.wait(SECONDS_A_SENT_BYTE * size)

    def _pass_on_in_turn(self) -> None:
        self.line.do(self._pass_on, SECONDS_A_BYTE * len(self._held))

    def _pass_on(self) -> None:
        data, self._held = self._held, b""
        if not data or self._has_stopped or self.transport.is_closing():
            return
        if self._paused:  # this comes first, since the protocol may want a pause of its own
            self._paused = False
            self.transport.resume_reading()
        self._server.monitor.new_bytes += len(data)
        protocol = self._protocol
        if isinstance(protocol, asyncio.BufferedProtocol):
            memoryview(protocol.get_buffer(len(data)))[: len(data)] = data
            protocol.buffer_updated(len(data))
        else:
            protocol.data_received(data)

    # Called by asyncio

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        was_waiting = bool(self._held)
        self._held += self._buffer[:nbytes]
        seconds_too_soon = self._byte_limit.spend(monotonic(), nbytes)
        if was_waiting:
            self._paused = True
            self.transport.pause_reading()
        elif seconds_too_soon:
            asyncio.get_running_loop().call_later(seconds_too_soon, self._pass_on_in_turn)
        else:
            self.line.do(self._pass_on, SECONDS_A_BYTE * nbytes)

    def eof_received(self) -> bool | None:
        self._pass_on()  # the last thing that a client sends may be that it is leaving
        return self._protocol.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._on_close()
        self._protocol.connection_lost(exc)
        # Objects that hold each other are freed only by a collection, which pauses every match.
        self._protocol, self.innermost = asyncio.Protocol(), None

    def pause_writing(self) -> None:
        self._protocol.pause_writing()

    def resume_writing(self) -> None:
        self._protocol.resume_writing()
