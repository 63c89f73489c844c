"""Taking each new connection to its room, whether that is in this process or in another."""

from collections.abc import Awaitable, Callable
from time import monotonic
from typing import NamedTuple

from chagok.core.problem import Problem
from chagok.net.address_limiter import AddressLimiter
from chagok.net.connection import Receiver, Sender
from chagok.net.encoding import encode, encode_refusal
from chagok.net.identity import Identity
from chagok.net.messages import Elsewhere, Hello
from chagok.net.reasons import Refusal
from chagok.server.accounts.identities import Identities, Origin
from chagok.server.directory import Directory, Ticket
from chagok.server.forwarded_hello import write_forwarded
from chagok.server.local_rooms import LocalRooms, process_of
from chagok.server.tunnels import Tunnels

Admit = Callable[[Sender, Hello, Identity], Awaitable[Receiver]]


class _Destination(NamedTuple):
    process: str
    hello: Hello  # as that process is to get it, with the room's code filled in


class _SentElsewhere:
    """The `Receiver` for a client that is told to connect to its room's process."""

    def __init__(self, sender: Sender, socket: str) -> None:
        sender.send(encode(Elsewhere(socket)))
        sender.close()

    def receive(self, data: bytes, now: float) -> None:
        pass

    def connection_lost(self, now: float) -> None:
        pass


class Router:
    """Finds the process that has what a hello wants, and connects the client to it."""

    def __init__(
        self,
        local: LocalRooms,
        directory: Directory,
        limiter: AddressLimiter,
        identities: Identities,
        tunnels: Tunnels | None,
    ) -> None:
        self._local = local
        self._directory = directory
        self._limiter = limiter
        self._identities = identities
        self._tunnels = tunnels
        self._this_process = local.process
        # What takes the hellos that want something other than a room, by their `want`.
        self.other_wants: dict[str, Admit] = {}

    async def connect(self, sender: Sender, hello: Hello, origin: Origin) -> Receiver:
        """Return what is to take this client's messages from now on, or raise a `Problem`."""
        who = await self._identities.identify(hello, origin)
        if admit := self.other_wants.get(hello.want):
            if self._local.stopping:
                raise Refusal("stopping")
            return await admit(sender, hello, who)
        if who.device and self._identities.are_unknown and hello.want not in ("list", "resume"):
            sender.send(encode_refusal(Refusal("all_guests"), final=False))
        hello = hello._replace(secret="")  # it goes no further: neither to a room, nor to Redis
        if origin.ssh_key is not None:  # a visitor's game can reach only this process
            hello = hello._replace(movable=False)
        destination = await self._destination(hello, origin.address)
        if destination.process == self._this_process:
            return self._local.admit(sender, destination.hello, who)
        if socket := await self._socket_for(hello, destination.process):
            return _SentElsewhere(sender, socket)
        try:
            if not self._tunnels:
                raise Refusal("gone")
            forwarded = write_forwarded(destination.hello, who)
            return await self._tunnels.open(destination.process, sender, forwarded)
        except Refusal:
            if hello.want == "resume":
                raise
            # That process has stopped. The directory will send a second attempt somewhere else.
            raise Refusal("retry") from None

    async def _destination(self, hello: Hello, address: str) -> _Destination:
        if hello.want == "resume":
            return _Destination(process_of(hello.token), hello)
        if self._local.stopping:
            raise Refusal("stopping")
        if hello.want == "list":
            return _Destination(self._this_process, hello)
        if hello.want == "join":
            return _Destination(await self._find_room(hello, address), hello)
        code = self._local.manager.new_code()
        if hello.want == "quick":
            # Go to whoever is waiting. If nobody is, open a new room and wait in it.
            ticket = await self._quick_ticket(hello, Ticket(self._this_process, code))
            return _Destination(ticket.process, hello._replace(room=ticket.code, make=True))
        if not await self._directory.claim_new(code):
            raise Refusal("retry")
        return _Destination(self._this_process, hello._replace(room=code, make=True))

    async def _quick_ticket(self, hello: Hello, own: Ticket) -> Ticket:
        if hello.movable and self._directory.own_socket:
            waiting = await self._directory.pair(own, take=False)
            # A client that is sent to another process takes the ticket when it gets there.
            if waiting == own or await self._socket_for(hello, waiting.process):
                return waiting
        return await self._directory.pair(own, take=True)

    async def _socket_for(self, hello: Hello, process: str) -> str:
        """Where to send a client whose room is in that process, or "" to relay its messages."""
        can_move = hello.movable and self._directory.own_socket and process != self._this_process
        return await self._directory.socket_of(process) if can_move else ""

    async def _find_room(self, hello: Hello, address: str) -> str:
        """The process that holds the room which a hello names, or that will make it."""
        if not hello.room:
            raise Problem("missing").at("room")
        self._limiter.check_guess(address, monotonic())
        if hello.room in self._local.rooms:
            return self._this_process
        process = await self._directory.find(hello.room, claim=False)
        if process:
            return process
        # This counts even if the room is then made, since the client still learns that it was free.
        self._limiter.count_wrong_guess(address, monotonic())
        if hello.make:
            process = await self._directory.find(hello.room, claim=True)
        if not process:
            raise Refusal("no_room")
        return process

    async def requeue_quick_matches(self) -> None:
        """Keep each room that is looking for an opponent in the queue.

        If another room is in the queue already, then two people are waiting apart. Ours is closed
        with "retry", and its player asks again and is sent to the other.
        """
        for room in [room for room in self._local.rooms.values() if room.searching]:
            ticket = Ticket(self._this_process, room.code)
            waiting = await self._directory.pair(ticket, take=False)
            if waiting != ticket and room.searching:  # an opponent may have come while we asked
                room.close(Refusal("retry"))
