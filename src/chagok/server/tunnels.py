"""Carrying a client's messages, through Redis, to a room that another process holds.

A load balancer may send a client to any process, but a room lives in just one. So the client's
process opens a tunnel to the room's, and passes messages both ways without decoding them:

                 the client's process                       the room's process
    client <--> WebSocket <--> TunnelEnd <==== Redis ====> TunnelEnd <--> Connection <--> Room
                               (a Receiver)                (a Sender)

The room sees an ordinary connection, and the client cannot tell the difference.

Everything that is waiting to go to one process, from all its tunnels, is published as one batch:

    | the sending process's name | header | data | header | data | ...

Redis loses whatever is published while a process is not listening. So each end numbers what it
sends, and a gap in the numbers breaks the tunnel. Nothing is sent again here. To the client it is
a lost connection like any other, and it resumes.
"""

import asyncio
import struct
from collections.abc import Callable, Iterator
from enum import IntEnum
from time import monotonic
from typing import NamedTuple, Protocol

from chagok.net.connection import Receiver, Sender
from chagok.net.encoding import MOVES_CODE

PROCESS_NAME_LENGTH = 12
# A tunnel that has brought no moves for this long carries no match. It is longer than a freeze.
MATCH_SILENCE_SECONDS = 35.0
# Whether it is going toward the room, its kind, the tunnel's number, its sequence and its size.
_HEADER = struct.Struct(">?BIII")
_MOVES_PREFIX = bytes([MOVES_CODE])


class Publisher(Protocol):
    """What tunnels need from Redis. `RedisClient` provides this, and says what each part does."""

    process: str

    async def require_alive(self, process: str) -> None: ...

    async def publish(self, batches: dict[str, bytes]) -> list[str]: ...


class _Kind(IntEnum):
    OPEN = 0  # its data is the client's hello
    MESSAGE = 1
    CLOSE = 2


class _TunnelId(NamedTuple):
    """Which tunnel an end belongs to, as the process that has that end sees it."""

    other_process: str
    number: int  # chosen by the client's process
    at_client: bool  # whether this process has the client, and the other has the room


class _Entry(NamedTuple):
    """One part of a batch that has arrived."""

    tunnel: _TunnelId
    kind: int
    sequence: int  # how many entries the other end had sent before this one
    data: bytes


class TunnelEnd:
    """One end of a tunnel: a `Receiver` in the client's process, or a `Sender` in the room's."""

    def __init__(self, tunnels: "Tunnels", id: _TunnelId) -> None:
        self.id = id
        self.on_message: Callable[[bytes], None] = lambda data: None  # from the other end
        self.on_break: Callable[[], None] = lambda: None
        self.sent = 0
        self.received = 0
        self.last_moves_at = float("-inf")
        self._tunnels = tunnels

    def send(self, message: bytes) -> None:
        """Send a message to the other end."""
        self._tunnels.add_to_batch(self, _Kind.MESSAGE, message)

    def close(self) -> None:
        """Close the tunnel, and let the other end know."""
        self._tunnels.add_to_batch(self, _Kind.CLOSE, b"")
        self._tunnels.ends.pop(self.id, None)

    def receive(self, data: bytes, now: float) -> None:
        """Take a message from the client, to send on to the room."""
        self.send(data)

    def connection_lost(self, now: float) -> None:
        """Close the tunnel, since the client has gone."""
        self.close()


class Tunnels:
    """All of a process's tunnels, in both directions."""

    def __init__(self, redis: Publisher, admit: Callable[[Sender, bytes], Receiver | None]) -> None:
        """`admit` is given each client, with their hello, who comes through a tunnel to us."""
        self.ends: dict[_TunnelId, TunnelEnd] = {}
        self._redis = redis
        self._admit = admit
        self._tunnels_opened = 0
        self._batches: dict[str, bytearray] = {}  # by the process that each is for
        self._has_batches = asyncio.Event()

    @property
    def carrying_a_match(self) -> bool:
        """Whether one of this process's clients is in a match that another process runs."""
        now = monotonic()
        return any(now - end.last_moves_at < MATCH_SILENCE_SECONDS for end in self.ends.values())

    async def open(self, process: str, client: Sender, hello: bytes) -> Receiver:
        """Open a tunnel for one of our clients, or raise a `Refusal` if that process is gone."""
        await self._redis.require_alive(process)
        self._tunnels_opened += 1
        end = self._add_end(_TunnelId(process, self._tunnels_opened, at_client=True))
        end.on_message = client.send
        end.on_break = client.close
        self.add_to_batch(end, _Kind.OPEN, hello)
        return end

    def break_all(self) -> None:
        """Break every tunnel, because Redis is lost or this process is closing."""
        for end in list(self.ends.values()):
            self._break(end)

    def _add_end(self, id: _TunnelId) -> TunnelEnd:
        self.ends[id] = TunnelEnd(self, id)
        return self.ends[id]

    def _break(self, end: TunnelEnd) -> None:
        end.close()
        end.on_break()

    # Sending

    def add_to_batch(self, end: TunnelEnd, kind: _Kind, data: bytes) -> None:
        """Queue something for the other end of a tunnel, unless the tunnel has closed."""
        if end.id not in self.ends:
            return
        process = end.id.other_process
        if process not in self._batches:
            self._batches[process] = bytearray(self._redis.process.encode())
        header = _HEADER.pack(end.id.at_client, kind, end.id.number, end.sent, len(data))
        self._batches[process] += header + data
        end.sent += 1
        self._has_batches.set()

    async def send_when_needed(self) -> None:
        """Wait until there is something to send, and send it."""
        await self._has_batches.wait()
        self._has_batches.clear()
        await self.send_batches()

    async def send_batches(self) -> None:
        """Publish all that is waiting. Whatever is queued meanwhile goes into the next batches."""
        batches = {process: bytes(batch) for process, batch in self._batches.items()}
        self._batches = {}
        unreached = await self._redis.publish(batches)
        if unreached:
            for end in [end for end in self.ends.values() if end.id.other_process in unreached]:
                self._break(end)

    # Receiving

    def receive_batch(self, batch: bytes) -> None:
        """Act on a batch that another process has published to us."""
        for entry in _read_batch(batch):
            if entry.tunnel in self.ends:
                self._deliver(self.ends[entry.tunnel], entry)
            elif entry.kind == _Kind.OPEN and not entry.tunnel.at_client:
                self._accept(entry)

    def _accept(self, entry: _Entry) -> None:
        end = self._add_end(entry.tunnel)
        end.received = 1
        receiver = self._admit(end, entry.data)
        if receiver:
            end.on_message = lambda data: receiver.receive(data, monotonic())
            end.on_break = lambda: receiver.connection_lost(monotonic())

    def _deliver(self, end: TunnelEnd, entry: _Entry) -> None:
        if entry.kind != _Kind.MESSAGE or entry.sequence != end.received:
            self._break(end)  # the other end has closed, or something was lost on the way
            return
        end.received += 1
        if end.id.at_client and entry.data.startswith(_MOVES_PREFIX):
            end.last_moves_at = monotonic()
        end.on_message(entry.data)


def _read_batch(batch: bytes) -> Iterator[_Entry]:
    process = batch[:PROCESS_NAME_LENGTH].decode("ascii", "replace")
    position = PROCESS_NAME_LENGTH
    while position + _HEADER.size <= len(batch):
        toward_room, kind, number, sequence, size = _HEADER.unpack_from(batch, position)
        position += _HEADER.size
        tunnel = _TunnelId(process, number, at_client=not toward_room)
        yield _Entry(tunnel, kind, sequence, batch[position : position + size])
        position += size
