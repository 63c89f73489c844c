"""One client's WebSocket, from the handshake until it closes."""

import asyncio
import contextlib
from functools import partial
from time import monotonic

from aiohttp import web

from chagok.net import limits
from chagok.net.connection import refuse
from chagok.net.limits import RateLimit
from chagok.net.reasons import Refusal
from chagok.server.frames import BINARY, CLOSE, PING, PONG, TEXT, BadFrame, FrameReader, as_frame
from chagok.server.incoming import IncomingConnection
from chagok.server.listener import MeteredSocket
from chagok.server.process import ServerProcess

# Closing a socket that has unread input resets it, and our last message may then be lost. So we
# wait this long before and after the closing handshake.
LINGER_SECONDS = 0.5
HANDSHAKE_SECONDS = 3.0  # the longest that the closing handshake may take
ARRIVAL_SECONDS = 5.0  # in which what a new connection is sent counts as catching up with a match
HELLO_SECONDS = 0.004  # about what one takes to answer
BYTES_A_FRAME = 128  # a longer one counts as several
# A message that is a little too large gets a refusal. One that is this large is not even read.
FAR_TOO_LARGE = 8 * limits.MAX_MESSAGE
_USUAL_CLOSE, _BAD_FRAME_CLOSE = (1000).to_bytes(2), (1002).to_bytes(2)
_JSON_START = ord("{")


class HttpUntilUpgrade(asyncio.Protocol):
    """Gives a socket's bytes to aiohttp, until they are a WebSocket's."""

    def __init__(self, http: asyncio.Protocol) -> None:
        self.websocket: WebSocket | None = None
        self._http = http

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self.websocket:
            self.websocket.read(data)
        else:
            self._http.data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._http.connection_lost(exc)
        if self.websocket:
            self.websocket.ended.set()
            self.websocket = None

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()


class WebSocket:
    """Gives a client's messages to its `connection`, and is the `Sender` of those going back."""

    def __init__(
        self, server: ServerProcess, transport: asyncio.Transport, metered: MeteredSocket
    ) -> None:
        self.is_open = True
        self.connection: IncomingConnection | None = None
        self.ended = asyncio.Event()  # nothing more will be read
        self._server = server
        self._transport = transport
        self._metered = metered
        self._reader: FrameReader | None = FrameReader(FAR_TOO_LARGE, self._take_frame)
        # A room limits the rate of messages. This limits the frames that never reach one:
        # WebSocket's own pings, fragments, and whatever follows a refusal.
        self._other_frames = RateLimit(1, limits.MESSAGES_AT_ONCE, monotonic())
        self._next_costs = HELLO_SECONDS
        self._is_first_of_read = False
        self._unsent: list[bytes] = []
        self._has_sent_close = False
        self._arrived_by = monotonic() + ARRIVAL_SECONDS

    # Reading

    def read(self, data: bytes) -> None:
        """Take some of the socket's bytes. This is called in the address's turn."""
        self._is_first_of_read = True
        try:
            if self._reader:
                self._reader.feed(data)
        except BadFrame:
            self._metered.stop_reading()
            self._end(_BAD_FRAME_CLOSE)

    def _take_frame(self, kind: int, data: bytes) -> None:
        connection, line = self.connection, self._metered.line
        if kind == BINARY and connection and self.is_open:
            if self._is_first_of_read and not (self._next_costs or line.waiting):
                connection.receive(data)
            else:  # one read may hold a hundred messages, which need more than one turn
                line.do(partial(connection.receive, data), self._next_costs)
            self._is_first_of_read, self._next_costs = False, 0.0
        elif kind == CLOSE:
            self._end(_USUAL_CLOSE)
        elif not self._other_frames.allow(monotonic(), 1 + len(data) // BYTES_A_FRAME):
            raise BadFrame
        elif kind == PING and self.is_open:
            self._send_frame(as_frame(PONG, data))

    def _end(self, code: bytes) -> None:
        self._send_close(code)
        self.ended.set()

    def stop(self) -> None:
        """Read and send no more."""
        self.is_open, self.connection, self._reader = False, None, None

    # Sending

    def send(self, message: bytes) -> None:
        """Send a message, at once unless the client's address has used up its turn.

        So it is spectators who pay for being sent a match, and not its players. Messages that
        have had to wait go in one write, which costs little more than one of them would.
        """
        if self.is_open:
            self._send_frame(as_frame(TEXT if message[0] == _JSON_START else BINARY, message))

    def _send_close(self, code: bytes) -> None:
        self._send_frame(as_frame(CLOSE, code))
        self._has_sent_close = True

    def _send_frame(self, frame: bytes) -> None:
        if not self._has_sent_close:
            self._unsent.append(frame)
            if len(self._unsent) == 1:
                self._metered.line.do(self._write)

    def _write(self) -> None:
        """A client that is too far behind in reading is cut off."""
        frames, transport = b"".join(self._unsent), self._transport
        self._unsent.clear()
        if transport.is_closing():
            return
        if self._arrived_by and (now := monotonic()) < self._arrived_by:
            self._server.limiter.count_catching_up(self._metered.address, now, len(frames))
        else:
            self._arrived_by = 0.0
        transport.write(frames)
        if transport.get_write_buffer_size() > limits.MAX_BACKLOG:
            transport.abort()

    def close(self) -> None:
        """Begin to close the socket, in the background."""
        if self.is_open and not self._transport.is_closing():
            self._server.tasks.start(self._close_gently())
        self.is_open = False

    async def _close_gently(self) -> None:
        await self._metered.line.wait()  # for the last messages to be written
        await asyncio.sleep(LINGER_SECONDS)
        self._send_close(_USUAL_CLOSE)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.ended.wait(), HANDSHAKE_SECONDS)
        self.ended.set()


async def serve_websocket(
    server: ServerProcess, request: web.Request, metered: MeteredSocket
) -> web.WebSocketResponse:
    """Turn a request into a WebSocket, and give the server its messages until it closes."""
    response = web.WebSocketResponse(compress=False, timeout=0)
    await response.prepare(request)
    transport, protocol = request.transport, metered.innermost
    if not transport or transport.is_closing():
        return response  # the client has gone already
    assert isinstance(protocol, HttpUntilUpgrade)
    socket = protocol.websocket = WebSocket(server, transport, metered)
    try:
        await _serve(server, socket, metered)
        await metered.line.wait()  # for our closing frame to be written
        await asyncio.sleep(0 if transport.is_closing() else LINGER_SECONDS)
    finally:
        socket.stop()
        transport.abort()
    return response


async def _serve(server: ServerProcess, socket: WebSocket, metered: MeteredSocket) -> None:
    address = metered.address
    try:
        server.limiter.enter(address, monotonic())
    except Refusal as refusal:
        server.monitor.record_refusal(refusal, address)
        refuse(socket, refusal)
        await socket.ended.wait()
        return
    connection = socket.connection = server.accept(socket, address)
    try:
        await socket.ended.wait()
    finally:
        socket.stop()
        metered.line.do(connection.connection_lost)  # after any messages that are still waiting
        server.limiter.leave(address, monotonic())
