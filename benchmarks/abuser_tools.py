"""What the clients of `abusers.py` are made of. They connect only to this machine's own server."""

import asyncio
import contextlib
import json
import struct
import time
from collections import Counter
from typing import NamedTuple

import asyncssh

from chagok.net.encoding import MOVES_CODE, PING_CODE, encode
from chagok.replay.numbers import read_number, write_number

HOST = "127.0.0.1"
CONTINUED, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10  # the kinds of frame
STEP_SECONDS = 0.1
_UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Target(NamedTuple):
    """The server's ports, the loopback address to come from, and a count of what it answers."""

    address: str
    port: int
    ssh_port: int
    other_port: int  # of a second process, which tunnels to the first
    answers: Counter

    async def open(self, port=None):
        return await asyncio.open_connection(HOST, port or self.port, local_addr=(self.address, 0))

    @contextlib.asynccontextmanager
    async def websocket(self, hello=None, port=None):
        reader, writer = await self.open(port)
        socket = WebSocket(reader, writer, self.answers)
        try:
            await socket.start(hello)
            yield socket
        finally:
            socket.abort()

    def ssh(self):
        return asyncssh.connect(
            HOST,
            self.ssh_port,
            local_addr=(self.address, 0),
            username="guest",
            known_hosts=None,
            client_keys=None,
            agent_path=None,
            config=None,
            encryption_algs=["aes128-gcm@openssh.com"],
        )


def frame(data, kind=BINARY, last=True):
    """Its mask is four zeros, which leaves the data as it is."""
    first = kind | last << 7
    if len(data) < 126:
        return bytes((first, 128 | len(data), 0, 0, 0, 0)) + data
    return struct.pack(">BBHI", first, 128 | 126, len(data), 0) + data


async def paced(rate, burst):
    """Give how many to send at each step, to stay just within a limit."""
    await asyncio.sleep(STEP_SECONDS)
    began, sent = time.monotonic(), 0
    while True:
        due = int(0.9 * burst + 0.97 * rate * (time.monotonic() - began))
        yield due - sent
        sent = due
        await asyncio.sleep(STEP_SECONDS)


class WebSocket:
    """Answers pings, counts what arrives, and keeps the latest message of each type."""

    def __init__(self, reader, writer, answers):
        self.latest = {}
        self.go_at = 0.0  # when the latest `go` came
        self._reader, self._writer, self._answers = reader, writer, answers
        self._reading = None

    async def start(self, hello):
        self._writer.write(_UPGRADE)
        if b" 101 " not in await self._reader.readuntil(b"\r\n\r\n"):
            raise ConnectionError
        self._answers["connections"] += 1
        self._reading = asyncio.create_task(self._read())
        if hello:
            await self.send(encode(hello))

    def abort(self):
        self._writer.transport.abort()
        if self._reading:
            self._reading.cancel()

    def _require_open(self):
        if self._reading.done():
            raise ConnectionError

    async def send(self, *messages):
        await self.write(b"".join(map(frame, messages)))

    async def write(self, frames):
        self._require_open()
        self._writer.write(frames)
        await self._writer.drain()
        await asyncio.sleep(0)

    async def wait_for(self, kind):
        while kind not in self.latest:
            await self.pause()
        return self.latest[kind]

    async def pause(self):
        self._require_open()
        await asyncio.sleep(0.02)

    async def closed(self):
        await asyncio.wait([self._reading])

    async def _read(self):
        buffer = bytearray()
        with contextlib.suppress(ConnectionError):
            while data := await self._reader.read(1 << 20):
                self._answers["kB sent back"] += len(data) / 1000
                buffer += data
                del buffer[: self._take_frames(buffer)]

    def _take_frames(self, buffer):
        """Return how many of the bytes were whole frames."""
        at = 0
        while at + 2 <= len(buffer):
            size, start = buffer[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(buffer[at + 2 : start])
            if start + size > len(buffer):
                break
            self._receive(buffer[at] & 15, buffer[start : start + size])
            at = start + size
        return at

    def _receive(self, kind, data):
        if kind == CLOSE:
            raise ConnectionError
        if kind == PONG:
            self._answers["pongs"] += 1
        elif data[0] == MOVES_CODE:
            self._answers["moves relayed"] += 1
        elif data[0] == PING_CODE:
            answer = bytearray([PING_CODE])
            write_number(answer, read_number(iter(data[1:])))
            if not self._writer.is_closing():
                self._writer.write(frame(bytes(answer)))
        else:
            self._receive_json(data)

    def _receive_json(self, data):
        kind = data[9:40].partition(b'"')[0].decode()  # what follows {"type":"
        self.latest[kind] = data
        if kind == "go":
            self.go_at = time.monotonic()
        if kind != "refused":
            self._answers[kind] += 1
            return
        refused = json.loads(data)
        self._answers[f"refused: {refused['reason']}"] += 1
        if refused["final"]:
            self.latest["final"] = data
