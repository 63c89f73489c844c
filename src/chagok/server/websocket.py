"""One client's WebSocket, from the handshake until it closes."""

import asyncio
import struct
from functools import partial
from time import monotonic

from aiohttp import WSMsgType, web

from chagok.net import limits
from chagok.net.connection import refuse
from chagok.net.limits import RateLimit
from chagok.net.reasons import Refusal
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
_TEXT_FRAME, _BINARY_FRAME = 0x81, 0x82  # the first byte of a frame that holds a whole message
_PONG_FRAME = 0x8A


def as_frame(message: bytes) -> bytes:
    """A message as a WebSocket frame: its kind, its size in one of three forms, and its bytes.

    aiohttp reads our frames, but we write them ourselves, because this runs for every message.
    In `benchmarks/crowd.py`'s matches the server takes about 4% more processor time if the
    `websockets` library makes the frames. It takes about 10% more if aiohttp sends them, since
    that must be awaited, which needs a queue and a task for every client.
    """
    kind = _TEXT_FRAME if message.startswith(b"{") else _BINARY_FRAME
    size = len(message)
    if size < 126:
        return bytes((kind, size)) + message
    if size < 2**16:
        return struct.pack(">BBH", kind, 126, size) + message
    return struct.pack(">BBQ", kind, 127, size) + message


class WebSocketSender:
    """The `Sender` for a WebSocket."""

    def __init__(
        self,
        server: ServerProcess,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
        metered: MeteredSocket,
    ) -> None:
        self.is_open = True
        self._server = server
        self._socket = socket
        self._transport = transport
        self._metered = metered
        self._unsent: list[bytes] = []
        self._arrived_by = monotonic() + ARRIVAL_SECONDS

    def send(self, message: bytes) -> None:
        """Send a message, at once unless the client's address has used up its turn.

        So it is spectators who pay for being sent a match, and not its players. Messages that
        have had to wait go in one write, which costs little more than one of them would.
        """
        self._send_frame(as_frame(message))

    def answer_ping(self, data: bytes) -> None:
        """Answer one of WebSocket's own pings, which a proxy or a library may send."""
        self._send_frame(bytes((_PONG_FRAME, len(data))) + data)

    def _send_frame(self, frame: bytes) -> None:
        if self.is_open:
            self._unsent.append(frame)
            if len(self._unsent) == 1:
                self._metered.line.do(self._write)

    def _write(self) -> None:
        """A client that is too far behind in reading is cut off."""
        frames = b"".join(self._unsent)
        self._unsent.clear()
        if self._transport.is_closing():
            return
        if (now := monotonic()) < self._arrived_by:
            self._server.limiter.count_catching_up(self._metered.address, now, len(frames))
        self._transport.write(frames)
        if self._transport.get_write_buffer_size() > limits.MAX_BACKLOG:
            self._transport.abort()

    def close(self) -> None:
        """Begin to close the socket, in the background."""
        if self.is_open and not self._transport.is_closing():
            self._server.tasks.start(self._close_gently())
        self.is_open = False

    async def _close_gently(self) -> None:
        try:
            await self._metered.line.wait()  # for the last messages to be written
            await asyncio.sleep(LINGER_SECONDS)
            await asyncio.wait_for(self._socket.close(), HANDSHAKE_SECONDS)
            await asyncio.sleep(LINGER_SECONDS)
        except TimeoutError:
            pass
        finally:
            self._transport.abort()


async def serve_websocket(
    server: ServerProcess, request: web.Request, metered: MeteredSocket
) -> web.WebSocketResponse:
    """Turn a request into a WebSocket, and give the server its messages until it closes."""
    # A message that is a little too large gets a refusal. One far too large is not even read.
    socket = web.WebSocketResponse(
        compress=False, autoping=False, max_msg_size=8 * limits.MAX_MESSAGE, timeout=1
    )
    await socket.prepare(request)
    if not request.transport:
        return socket  # the client has gone already
    sender = WebSocketSender(server, socket, request.transport, metered)
    address = metered.address
    try:
        server.limiter.enter(address, monotonic())
    except Refusal as refusal:
        server.monitor.record_refusal(refusal, address)
        refuse(sender, refusal)
        await _read_frames(socket, sender, metered, None)
        return socket
    connection = server.accept(sender, address)
    try:
        await _read_frames(socket, sender, metered, connection)
    finally:
        sender.is_open = False
        metered.line.do(connection.connection_lost)  # after any messages that are still waiting
        server.limiter.leave(address, monotonic())
    return socket


async def _read_frames(
    socket: web.WebSocketResponse,
    sender: WebSocketSender,
    metered: MeteredSocket,
    connection: IncomingConnection | None,
) -> None:
    # A room limits the rate of messages. This limits the frames that never reach one: WebSocket's
    # own pings, and whatever follows a refusal.
    other_frames = RateLimit(1, limits.MESSAGES_AT_ONCE, monotonic())
    line, extra_seconds = metered.line, HELLO_SECONDS
    async for frame in socket:
        if connection and sender.is_open and frame.type in (WSMsgType.BINARY, WSMsgType.TEXT):
            data = frame.data if frame.type is WSMsgType.BINARY else frame.data.encode()
            line.do(partial(connection.receive, data), extra_seconds)
            extra_seconds = 0
        elif frame.type is WSMsgType.ERROR:
            break
        elif not other_frames.allow(monotonic(), 1 + len(frame.data) // BYTES_A_FRAME):
            metered.stop_reading()
            await asyncio.sleep(LINGER_SECONDS)
            metered.transport.abort()
            break
        elif frame.type is WSMsgType.PING:
            sender.answer_ping(frame.data)  # if this waited, frames could pile up behind it
