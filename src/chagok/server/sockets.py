"""A player's WebSocket."""

import asyncio
import struct
from time import monotonic

from aiohttp import WSMsgType, web

from chagok.net import limits
from chagok.net.limits import RateLimit
from chagok.net.reasons import Refusal
from chagok.server.call import Call
from chagok.server.node import Node

# Closing a socket that has unread input resets it, and the last message may then be lost.
LINGER_SECONDS, LAST_CHANCE_SECONDS = 0.5, 3.0
_TEXT, _BINARY = 0x81, 0x82


class SocketWire:
    """It frames messages itself, since to await each would take a task for every player."""

    def __init__(self, node: Node, socket: web.WebSocketResponse, out: asyncio.Transport) -> None:
        self.open = True
        self._node, self._socket, self._out = node, socket, out

    def send(self, message: bytes) -> None:
        out, size = self._out, len(message)
        if self.open and not out.is_closing():
            kind = _TEXT if message[:1] == b"{" else _BINARY
            if size < 126:
                out.write(bytes((kind, size)) + message)
            elif size < 1 << 16:
                out.write(struct.pack(">BBH", kind, 126, size) + message)
            else:
                out.write(struct.pack(">BBQ", kind, 127, size) + message)
            if out.get_write_buffer_size() > limits.MAX_BACKLOG:
                out.abort()

    def close(self) -> None:
        if self.open and not self._out.is_closing():
            self._node.spawn(self._close())
        self.open = False

    async def _close(self) -> None:
        try:
            await asyncio.sleep(LINGER_SECONDS)
            await asyncio.wait_for(self._socket.close(), LAST_CHANCE_SECONDS)
            await asyncio.sleep(LINGER_SECONDS)
        except TimeoutError:
            pass
        finally:
            self._out.abort()


async def answer(node: Node, request: web.Request, address: str) -> web.WebSocketResponse:
    # A message that is a little too large is told so. One far too large is not even read.
    socket = web.WebSocketResponse(
        compress=False, autoping=False, max_msg_size=8 * limits.MAX_MESSAGE, timeout=1
    )
    await socket.prepare(request)
    if not request.transport:
        return socket
    wire = SocketWire(node, socket, request.transport)
    try:
        node.limiter.enter(address, monotonic())
    except Refusal as refusal:
        node.refuse(wire, refusal, address)
        await _listen(socket, wire, None)
        return socket
    call = Call(node, wire, address)
    try:
        await _listen(socket, wire, call)
    finally:
        wire.open = False
        call.hang_up()
        node.limiter.leave(address, monotonic())
    return socket


async def _listen(socket: web.WebSocketResponse, wire: SocketWire, call: Call | None) -> None:
    # Frames that no line counts: the protocol's own pings, and whatever follows a refusal.
    others = RateLimit(1, limits.MESSAGES_AT_ONCE, monotonic())
    async for frame in socket:
        if call and wire.open and frame.type is WSMsgType.BINARY:
            call.hear(frame.data)
        elif call and wire.open and frame.type is WSMsgType.TEXT:
            call.hear(frame.data.encode())
        elif not others.allow(monotonic()):
            await asyncio.sleep(LINGER_SECONDS)
            break
        elif frame.type is WSMsgType.PING:
            await socket.pong(frame.data)
