"""One connection, from its arrival until it is put through to a room, here or elsewhere."""

import asyncio
import contextlib
from time import monotonic
from typing import TYPE_CHECKING

from chagok.core.problem import Problem
from chagok.net.connection import Sender
from chagok.net.encoding import TO_SERVER, decode, encode
from chagok.net.limits import MAX_MESSAGE, SILENCE
from chagok.net.messages import Hello
from chagok.net.reasons import Refusal, as_refusal
from chagok.server.tunnels import Ear

if TYPE_CHECKING:
    from chagok.server.node import Node


class Call:
    def __init__(self, node: "Node", wire: Sender, address: str) -> None:
        self._node, self._wire, self._address = node, wire, address
        self.in_room = False
        self._ear: Ear | None = None
        self._hello: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._task = node.spawn(self._put_through())

    def hear(self, data: bytes) -> None:
        if self._ear:
            self._node.heard += 1
            self._ear.hear(data, monotonic())
        elif not self._hello.done():
            self._hello.set_result(data)

    def hang_up(self) -> None:
        self._task.cancel()
        if self._ear:
            self._ear.lose(monotonic())

    async def _put_through(self) -> None:
        try:
            try:
                data = await asyncio.wait_for(self._hello, SILENCE)
            except TimeoutError:
                raise Refusal("no_hello", round(SILENCE)) from None
            if len(data) > MAX_MESSAGE:
                raise Refusal("too_large", MAX_MESSAGE)
            hello = decode(data, TO_SERVER)
            if not isinstance(hello, Hello):
                raise Problem("not expected here").at("type")
            self._ear = await self._connect(*await self._find(hello))
            self.in_room = hello.want != "list"
        except Problem as problem:
            self._node.refuse(self._wire, as_refusal(problem), self._address)

    async def _find(self, hello: Hello) -> tuple[str, Hello]:
        """The process to ask, and what to ask it."""
        node, directory = self._node, self._node.directory
        if hello.want == "resume":
            return hello.token.partition(".")[0], hello
        if node.stopping:
            raise Refusal("stopping")
        if hello.want == "list":
            return node.name, hello
        if hello.want == "join":
            return await self._look_up(hello), hello
        code = node.room_manager.new_code()
        if hello.want == "quick":
            holder, code = (await directory.pair(f"{node.name} {code}", take=True)).split()
            return holder, hello._replace(room=code, make=True)
        holder = node.name
        with contextlib.suppress(Refusal):  # a random code is as good as sure to be free
            holder = await directory.find(code, claim=True) or holder
        if holder != node.name:
            raise Refusal("retry")
        return holder, hello._replace(room=code, make=True)

    async def _look_up(self, hello: Hello) -> str:
        node = self._node
        if not hello.room:
            raise Problem("missing").at("room")
        node.limiter.check_guess(self._address, monotonic())
        if hello.room in node.room_manager.rooms:
            return node.name
        if holder := await node.directory.find(hello.room, claim=False):
            return holder
        node.limiter.count_wrong_guess(
            self._address, monotonic()
        )  # to make a room is to guess, too
        if hello.make and (holder := await node.directory.find(hello.room, claim=True)):
            return holder
        raise Refusal("no_room")

    async def _connect(self, holder: str, hello: Hello) -> Ear:
        node = self._node
        if holder == node.name:
            return node.admit(self._wire, hello)
        try:
            if not node.tunnels:
                raise Refusal("gone")
            return await node.tunnels.open(holder, self._wire, encode(hello))
        except Refusal:
            if hello.want == "resume":
                raise
            raise Refusal("retry") from None
