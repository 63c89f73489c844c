"""A connection that has reached this process, over a WebSocket or a child's pipe."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic

from chagok.core.problem import Problem
from chagok.net.account_messages import REQUESTS, AccountRequest, encode_account
from chagok.net.connection import Receiver, Sender, refuse
from chagok.net.encoding import TO_SERVER, decode
from chagok.net.limits import MAX_MESSAGE, SILENCE
from chagok.net.messages import Hello, Message
from chagok.net.reasons import Refusal, as_refusal
from chagok.server.accounts.identities import Origin
from chagok.server.accounts.requests import AccountRequests
from chagok.server.monitoring import Monitor
from chagok.server.tasks import Tasks

Connect = Callable[[Sender, Hello, Origin], Awaitable[Receiver]]  # this is `Router.connect`


class IncomingConnection:
    """Waits for the client's hello, has the router find its room, and then passes messages on.

    If the hello wants an account instead, the one request that follows it is answered here.
    """

    def __init__(
        self,
        sender: Sender,
        address: str,
        connect: Connect,
        accounts: AccountRequests,
        tasks: Tasks,
        monitor: Monitor,
    ) -> None:
        self.in_room = False  # it has got in, and not just to the lobby's list
        self._sender = sender
        self._origin = Origin(address)
        self._monitor = monitor
        self._receiver: Receiver | None = None
        self._first_messages: asyncio.Queue[bytes] = asyncio.Queue(maxsize=2)
        self._connecting = tasks.start(self._serve(connect, accounts))

    def know_by_ssh_key(self, key: str) -> None:
        """Take the client to be whoever has proved this key, whatever secret their hello has."""
        self._origin = self._origin._replace(ssh_key=key)

    def receive(self, data: bytes) -> None:
        """Take a message from the client. Any that come while its room is being found are lost."""
        if self._receiver:
            self._monitor.new_messages += 1
            self._receiver.receive(data, monotonic())
        elif not self._first_messages.full():
            self._first_messages.put_nowait(data)

    def connection_lost(self) -> None:
        """Note that the client has gone."""
        self._connecting.cancel()
        if self._receiver:
            self._receiver.connection_lost(monotonic())

    async def _serve(self, connect: Connect, accounts: AccountRequests) -> None:
        try:
            hello = await self._read(Hello, TO_SERVER)
            if hello.want == "account":
                request = await self._read(AccountRequest, REQUESTS)
                view = await accounts.answer(hello, request, self._origin)
                self._sender.send(encode_account(view))
                self._sender.close()
            else:
                self._receiver = await connect(self._sender, hello, self._origin)
                self.in_room = hello.want not in ("list", "records")
                if hello.want == "records" and not self._first_messages.empty():
                    self.receive(self._first_messages.get_nowait())  # it was sent without waiting
        except Problem as problem:
            refusal = as_refusal(problem)
            self._monitor.record_refusal(refusal, self._origin.address)
            refuse(self._sender, refusal)

    async def _read(self, expected: type, known: dict[str, Message]) -> Message:
        try:
            async with asyncio.timeout(SILENCE):
                data = await self._first_messages.get()
        except TimeoutError:
            raise Refusal("no_hello", round(SILENCE)) from None
        if len(data) > MAX_MESSAGE:
            raise Refusal("too_large", MAX_MESSAGE)
        message = decode(data, known)
        if not isinstance(message, expected):
            raise Problem("not expected here").at("type")
        return message
