"""The kinds of misbehaving client in `abuse.py`, which runs this file once for each.

A kind is 32 copies of one function, from one address. Some stay just within the limits. Others go
as fast as the server will read, and connect again whenever it closes on them.
"""

import asyncio
import contextlib
import itertools
import json
import logging
import os
import re
import struct
import sys
import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import asyncssh
from abuser_tools import BINARY, CONTINUED, PING, STEP_SECONDS, Target, frame, paced
from asyncssh.constants import MSG_DEBUG

from chagok.core.inputs import Button, ButtonInput, Stroke
from chagok.core.ticks import SECOND
from chagok.net import limits
from chagok.net.account_messages import AccountRequest, encode_account
from chagok.net.encoding import PING_CODE, encode
from chagok.net.messages import (
    MAX_SAID,
    AddBot,
    Choose,
    Hello,
    Moves,
    Mute,
    Ping,
    Remove,
    Rename,
    RoomOptions,
    Say,
)
from chagok.replay.inputs import HANDLING, write_inputs

CONNECTIONS = limits.Limits().per_address
MESSAGE_LIMIT = limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE
SSH_PACKET_LIMIT = 250, 3000  # as in server/ssh_packets.py
LOBBY = Hello("list")


class Kind(NamedTuple):
    act: Callable
    least: dict[str, float]  # what must be counted in each second, to show that it did its work


KINDS = {}


def kind(least):
    def add(act):
        KINDS[act.__name__] = Kind(act, least)
        return act

    return add


def into_room(target, room=0, **keys):
    return Hello("join", f"{target.address}/{room}", make=True, **keys)


async def repeat(socket, messages, limit=MESSAGE_LIMIT):
    """Send these messages over and over, as fast as the limit allows."""
    endless = itertools.cycle(messages)
    async for count in paced(*limit):
        await socket.send(*itertools.islice(endless, count))


# WebSockets, outside any room


@kind({"kB read": 100, "refused: too_large": 2})
async def large_pings(target, number):
    async with target.websocket(LOBBY) as socket:
        await repeat(socket, [bytes([PING_CODE]).ljust(limits.MAX_MESSAGE, b"\1")])


@kind({"messages read": 2000})
async def small_pings(target, number):
    async with target.websocket(LOBBY) as socket:
        await repeat(socket, [encode(Ping(0))])


@kind({"kB read": 300, "messages read": 30})
async def dear_json(target, number):
    fillings = ["[]"] * 2600, ["1e-300"] * 1100, ["9" * 4000] * 2, ['{"a":[1]}'] * 800
    messages = [f'{{"type":"here","x":[{",".join(each)}]}}'.encode() for each in fillings]
    limit = limits.BYTES_A_SECOND / limits.MAX_MESSAGE, limits.BYTES_AT_ONCE / limits.MAX_MESSAGE
    async with target.websocket(LOBBY) as socket:
        await repeat(socket, messages, limit)


@kind({"kB read": 100})
async def empty_fragments(target, number):
    """The parts of a hello that never ends."""
    async with target.websocket() as socket:
        await socket.write(frame(b"", BINARY, last=False))
        while True:
            await socket.write(frame(b"", CONTINUED, last=False) * 1000)


@kind({"pongs": 300})
async def control_frames(target, number):
    async with target.websocket(LOBBY) as socket:
        while True:
            await socket.write(frame(b"", PING) * 1000)


@kind({"refused: bad_message": 3, "kB read": 10})
async def after_refusal(target, number):
    hello = {"type": "hello", "protocol": 1, "revision": 1, "room": "\u0301\u0316" * 2000}
    async with target.websocket() as socket:
        await socket.send(json.dumps(hello, ensure_ascii=False).encode())
        await socket.wait_for("final")
        while True:
            await socket.write(frame(b"") * 1000)


# In rooms


@kind({"messages read": 1000, "room": 100})
async def room_requests(target, number):
    """All are in one room, and some are of the first release, which is sent a view of its own."""
    hello = into_room(target, watching=number >= 8, newest=1 + number % 2)
    names = [Rename("한" * 15 + letter) for letter in "가나"]
    choices = [Choose(team=team, watching=hello.watching) for team in (1, 2)]
    async with target.websocket(hello) as socket:
        await repeat(socket, [encode(each) for each in (*names, *choices)])


@kind({"messages read": 1000, "room": 100})
async def many_rooms(target, number):
    """Each is the host of a listed room, and leaves it for a new one every few seconds."""
    options = [RoomOptions(3, True, mode) for mode in ("race", "versus")]
    async with target.websocket(Hello("create")) as socket:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(repeat(socket, [encode(each) for each in options]), 3)


@kind({"messages read": 1000, "said": 50, "chat": 50})
async def chat(target, number):
    requests = [Say("🩷" * MAX_SAID), *[Mute(1, True), Mute(1, False)] * 15]
    async with target.websocket(into_room(target, watching=True)) as socket:
        await repeat(socket, [encode(each) for each in requests])


@kind({"messages read": 1000, "refused: worker_share": 10})
async def bots(target, number):
    """The first keeps its share of bots playing. The others add and remove them."""
    async with target.websocket(Hello("create", watching=True)) as socket:
        if number:
            await asyncio.sleep(1)
            await repeat(socket, [encode(each) for each in (AddBot(10), Remove(2), Remove(3))])
        await socket.wait_for("welcome")
        await socket.send(*[encode(AddBot(10))] * 7, encode(Choose(watching=True, ready=True)))
        await socket.closed()


def _padded(number):
    """The longest way to write a number, which is also the slowest to read."""
    return bytes(128 | number >> shift & 127 for shift in range(0, 63, 7)) + b"\0"


def _dear_input(count, wait, seat, seats):
    """Handling that is new each time, a turn, a slide from wall to wall, or a change of target."""
    if count % 2:
        values = 1 + count % 30, 0, count % 7 + 1, count % 19, count % 29, 1
        return _padded(wait * seats + seat) + bytes([HANDLING]) + b"".join(map(_padded, values))
    buttons = Button.CLOCKWISE, Button.LEFT_WALL, Button.RIGHT_WALL, Button.TARGET
    return write_inputs([(wait, seat, ButtonInput(buttons[count // 2 % 4], Stroke.TAP))], 0, seats)


async def play_dearly(socket, seats):
    """Get a match going, and send two inputs for every tick, each in a message of its own."""
    me = json.loads(await socket.wait_for("welcome"))["member"]
    while len(json.loads(await socket.wait_for("room"))["faces"]) < seats:
        await asyncio.sleep(STEP_SECONDS)
    await socket.send(encode(Choose(ready=True)))
    seat = json.loads(await socket.wait_for("start"))["members"].index(me)
    await socket.wait_for("go")
    count = offset = 0
    while True:
        await asyncio.sleep(STEP_SECONDS)
        messages = []
        while (tick := count // 2 + 1) < (time.monotonic() - socket.go_at) * SECOND:
            inputs = _dear_input(count, 1 - count % 2, seat, seats)
            messages.append(encode(Moves(0, seat, tick, offset, 0, inputs)))
            count, offset = count + 1, offset + len(inputs)
        await socket.send(*messages)


@kind({"messages read": 500, "moves relayed": 8000})
async def dear_moves(target, number):
    """Two rooms of sixteen players."""
    async with target.websocket(into_room(target, number // 16)) as socket:
        await play_dearly(socket, 16)


@kind({"messages read": 100, "moves relayed": 3000})
async def own_spectators(target, number):
    async with target.websocket(into_room(target, watching=number >= 2)) as socket:
        await (socket.closed() if number >= 2 else play_dearly(socket, 2))


@kind({"messages read": 500, "moves relayed": 8000})
async def through_tunnels(target, number):
    """The same two rooms. One player opens each on the honest players' process."""
    is_first = number % 16 == 0
    await asyncio.sleep(0 if is_first else 0.3)
    port = target.port if is_first else target.other_port
    async with target.websocket(into_room(target, number // 16), port) as socket:
        await play_dearly(socket, 16)


@kind({"start": 10, "kB sent back": 2000})
async def resuming(target, number):
    """Sixteen make a large match. Late in it, the others have it sent again and again."""
    async with target.websocket(hello := into_room(target, watching=number >= 16)) as socket:
        if number < 16:
            await play_dearly(socket, 16)
        token = json.loads(await socket.wait_for("welcome"))["token"]
        await socket.wait_for("go")
        await asyncio.sleep(4)
    while True:
        async with target.websocket(Hello("resume", hello.room, token=token)) as socket:
            while not {"go", "final"} & set(socket.latest):
                await socket.pause()


@kind({"account": 10})
async def account_requests(target, number):
    """Claims, wrong codes and exports, each of which goes to the database."""
    hello = Hello("account", secret=f"secret {number:040}", name=f"Name {number}")
    requests = [
        AccountRequest("claim", hello.name),
        AccountRequest("export"),
        AccountRequest("recovery"),
        AccountRequest("link"),
        AccountRequest("enter", code="AAAA-BBBB"),
    ]
    for request in requests:
        async with target.websocket(hello) as socket:
            await socket.send(encode_account(request))
            while not {"account", "final"} & set(socket.latest):
                await socket.pause()


# HTTP


async def fetch_for_ever(target, path, at_once):
    reader, writer = await target.open()
    with contextlib.closing(writer):
        while True:
            writer.write(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode() * at_once)
            for _ in range(at_once):
                head = await reader.readuntil(b"\r\n\r\n")
                body = await reader.readexactly(int(re.search(rb"Length: (\d+)", head)[1]))
                target.answers[f"status {head[9:12].decode()}"] += 1
                target.answers["kB sent back"] += len(body) / 1000


@kind({"status 200": 30})
async def metrics(target, number):
    await fetch_for_ever(target, "/metrics", at_once=50)


@kind({"kB sent back": 5000})
async def page_files(target, number):
    from chagok.site.build import RUNTIME_SERVED

    largest = next(name for name in RUNTIME_SERVED if name.endswith(".wasm"))
    await fetch_for_ever(target, f"/{largest}", at_once=1)


@kind({"sockets": 200})
async def bare_sockets(target, number):
    _, writer = await target.open(target.ssh_port if number % 2 else target.port)
    writer.transport.abort()
    target.answers["sockets"] += 1


# SSH

_EMPTY_DEBUG = bytes([MSG_DEBUG]) + bytes(9)


@kind({"kB read": 20})
async def ssh_before_login(target, number):
    reader, writer = await target.open(target.ssh_port)
    packet = struct.pack(">IB", 20, 9) + _EMPTY_DEBUG + bytes(9)  # not yet encrypted
    with contextlib.closing(writer):
        writer.write(b"SSH-2.0-x\r\n")
        await reader.readline()
        async for count in paced(*SSH_PACKET_LIMIT):
            writer.write(packet * count)
            await writer.drain()


@kind({"kB read": 50, "logins": 2})
async def ssh_debug(target, number):
    async with target.ssh() as connection:
        target.answers["logins"] += 1
        async for count in paced(*SSH_PACKET_LIMIT):
            if connection.is_closed():
                return
            for _ in range(count):
                connection.send_debug("")


@kind({"key exchanges": 10})
async def ssh_rekeying(target, number):
    async with target.ssh() as connection:
        while not connection.is_closed():
            connection._send_kexinit()  # asyncssh has no public way to begin one
            connection._kexinit_sent = True
            while not (connection._kex_complete or connection.is_closed()):
                await asyncio.sleep(0.01)
            target.answers["key exchanges"] += not connection.is_closed()


@kind({"channels refused": 10})
async def ssh_channels(target, number):
    async with target.ssh() as connection:
        while not connection.is_closed():
            with contextlib.suppress(asyncssh.ChannelOpenError):
                await connection.create_session(asyncssh.SSHClientSession, subsystem="sftp")
            target.answers["channels refused"] += not connection.is_closed()
            await asyncio.sleep(0)


@kind({"kB read": 30, "kB sent back": 10})
async def ssh_resizing(target, number):
    """Each has a game of its own, which must be drawn again at the largest size."""

    class Screen(asyncssh.SSHClientSession):
        def data_received(self, data, datatype):
            target.answers["kB sent back"] += len(data) / 1000

    async with target.ssh() as connection:
        channel, _ = await connection.create_session(Screen, term_type="xterm", encoding=None)
        widths = itertools.cycle((499, 500))
        async for count in paced(80, 1200):  # each counts as 200 bytes of keys
            if channel.is_closing():
                return
            for _ in range(count):
                channel.change_terminal_size(next(widths), 200)


async def keep_at_it(act, target, number):
    while True:
        with contextlib.suppress(OSError, EOFError, asyncssh.Error):
            await act(target, number)
        await asyncio.sleep(0.005)


async def misbehave(name, target, seconds):
    logging.disable()  # the libraries complain of every connection that is cut
    act = KINDS[name].act
    tasks = [asyncio.create_task(keep_at_it(act, target, n)) for n in range(CONNECTIONS)]
    failed, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    for task in failed:
        task.result()
    print(json.dumps({what: round(count) for what, count in target.answers.items()}), flush=True)
    os._exit(0)  # with no goodbyes, as such a client would


if __name__ == "__main__":
    name, address, seconds, *ports = sys.argv[1:]
    asyncio.run(misbehave(name, Target(address, *map(int, ports), Counter()), int(seconds)))
