"""A connection that has reached this process, over a WebSocket or a child's pipe."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic

from chagok.core.problem import Problem
from chagok.net.connection import Receiver, Sender, refuse
from chagok.net.encoding import TO_SERVER, decode
from chagok.net.limits import MAX_MESSAGE, SILENCE
from chagok.net.messages import Hello
from chagok.net.reasons import Refusal, as_refusal
from chagok.server.monitoring import Monitor
from chagok.server.tasks import Tasks

Connect = Callable[[Sender, Hello, str], Awaitable[Receiver]]  # this is `Router.connect`


class IncomingConnection:
    """Waits for the client's hello, has the router find its room, and then passes messages on."""

    def __init__(
        self, sender: Sender, address: str, connect: Connect, tasks: Tasks, monitor: Monitor
    ) -> None:
        self.in_room = False  # it has got in, and not just to the lobby's list
        self._sender = sender
        self._address = address
        self._monitor = monitor
        self._receiver: Receiver | None = None
        self._first_message: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._connecting = tasks.start(self._connect_to_room(connect))

    def receive(self, data: bytes) -> None:
        """Take a message from the client. Any that come while its room is being found are lost."""
        if self._receiver:
            self._monitor.new_messages += 1
            self._receiver.receive(data, monotonic())
        elif not self._first_message.done():
            self._first_message.set_result(data)

    def connection_lost(self) -> None:
        """Note that the client has gone."""
        self._connecting.cancel()
        if self._receiver:
            self._receiver.connection_lost(monotonic())

    async def _connect_to_room(self, connect: Connect) -> None:
        try:
            hello = await self._read_hello()
            self._receiver = await connect(self._sender, hello, self._address)
            self.in_room = hello.want != "list"
        except Problem as problem:
            refusal = as_refusal(problem)
            self._monitor.record_refusal(refusal, self._address)
            refuse(self._sender, refusal)

    async def _read_hello(self) -> Hello:
        try:
            data = await asyncio.wait_for(self._first_message, SILENCE)
        except TimeoutError:
            raise Refusal("no_hello", round(SILENCE)) from None
        if len(data) > MAX_MESSAGE:
            raise Refusal("too_large", MAX_MESSAGE)
        hello = decode(data, TO_SERVER)
        if not isinstance(hello, Hello):
            raise Problem("not expected here").at("type")
        return hello
