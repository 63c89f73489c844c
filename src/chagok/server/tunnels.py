"""Connections to rooms that another process holds. Their messages go both ways through Redis.

Redis may drop a message, so each is numbered. A gap closes the tunnel, and the client resumes.
"""

import asyncio
import struct
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, Protocol

from chagok.net.connection import Sender
from chagok.net.encoding import MOVES_CODE

if TYPE_CHECKING:
    from chagok.server.shared import RedisDirectory

NODE_LETTERS = 12
_HEADER = struct.Struct(">?BIII")  # toward the room, kind, tunnel, sequence number, size
OPEN, MESSAGE, CLOSE = range(3)
QUIET_SECONDS = 35.0  # with no moves for this long, a tunnel carries no match


class Ear(Protocol):
    """Whoever takes a connection's messages."""

    def hear(self, data: bytes, now: float) -> None: ...

    def lose(self, now: float) -> None: ...


class End:
    """One end of a tunnel. It is an ear to the client's process, and a wire to the room's."""

    def __init__(self, tunnels: "Tunnels", key: tuple[str, int, bool]) -> None:
        self._tunnels, self.key = (
            tunnels,
            key,
        )  # the other process, a number, and if it has the room
        self.deliver: Callable[[bytes], None] = lambda _: None
        self.broken: Callable[[], None] = lambda: None
        self.sent = self.received = 0
        self.moved_at = float("-inf")

    def send(self, message: bytes) -> None:
        self._tunnels.post(self, MESSAGE, message)

    def close(self) -> None:
        self._tunnels.post(self, CLOSE, b"")
        self._tunnels.ends.pop(self.key, None)

    def hear(self, data: bytes, now: float) -> None:
        self.send(data)

    def lose(self, now: float) -> None:
        self.close()


class Tunnels:
    def __init__(
        self, redis: "RedisDirectory", admit: Callable[[Sender, bytes], Ear | None]
    ) -> None:
        self.ends: dict[tuple[str, int, bool], End] = {}
        self._redis, self._admit = redis, admit
        self._opened = 0
        self._parcels: dict[str, bytearray] = {}
        self._waiting = asyncio.Event()

    @property
    def carrying_a_match(self) -> bool:
        return any(monotonic() - end.moved_at < QUIET_SECONDS for end in self.ends.values())

    async def open(self, node: str, wire: Sender, hello: bytes) -> End:
        await self._redis.reach(node)
        self._opened += 1
        key = node, self._opened, True
        end = self.ends[key] = End(self, key)
        end.deliver, end.broken = wire.send, wire.close
        self.post(end, OPEN, hello)
        return end

    def post(self, end: End, kind: int, data: bytes) -> None:
        if end.key in self.ends:
            node, number, inward = end.key
            parcel = self._parcels.setdefault(node, bytearray(self._redis.node.encode()))
            parcel += _HEADER.pack(inward, kind, number, end.sent, len(data)) + data
            end.sent += 1
            self._waiting.set()

    async def await_post(self) -> None:
        await self._waiting.wait()
        self._waiting.clear()
        await self.flush()

    async def flush(self) -> None:
        """All that gathered while the last parcels were on their way goes together."""
        parcels, self._parcels = {n: bytes(data) for n, data in self._parcels.items()}, {}
        for node in await self._redis.post(parcels):
            self.cut_off(node)

    def cut_off(self, node: str | None = None) -> None:
        for end in [end for end in self.ends.values() if node in (None, end.key[0])]:
            self._break(end)

    def _break(self, end: End) -> None:
        end.close()
        end.broken()

    def receive(self, parcel: bytes) -> None:
        node, at = parcel[:NODE_LETTERS].decode("ascii", "replace"), NODE_LETTERS
        while at + _HEADER.size <= len(parcel):
            inward, kind, number, sequence, size = _HEADER.unpack_from(parcel, at)
            at += _HEADER.size + size
            key, data = (node, number, not inward), parcel[at - size : at]
            if kind == OPEN and inward and key not in self.ends:
                self._accept(End(self, key), data)
            elif end := self.ends.get(key):
                self._pass_on(end, kind == MESSAGE and sequence == end.received, data)

    def _accept(self, end: End, hello: bytes) -> None:
        self.ends[end.key], end.received = end, 1
        if ear := self._admit(end, hello):
            end.deliver = lambda data: ear.hear(data, monotonic())
            end.broken = lambda: ear.lose(monotonic())

    def _pass_on(self, end: End, in_order: bool, data: bytes) -> None:
        if not in_order:
            self._break(end)
            return
        end.received += 1
        if end.key[2] and data[:1] == bytes([MOVES_CODE]):
            end.moved_at = monotonic()
        end.deliver(data)
