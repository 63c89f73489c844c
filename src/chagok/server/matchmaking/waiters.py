"""The connections that are in no room: they wait to be paired, or follow a club night."""

from time import monotonic

from chagok.net.connection import Connection, Sender
from chagok.net.encoding import encode
from chagok.net.identity import Identity
from chagok.net.idleness import idle_warning
from chagok.net.messages import Hello, Message
from chagok.net.pairing import Ticket
from chagok.net.reasons import Refusal


class Waiter:
    """One such connection."""

    def __init__(self, sender: Sender, hello: Hello, who: Identity) -> None:
        self.came_at = monotonic()
        self.connection = Connection(sender, hello.newest, self.came_at)
        self.player = who.player
        self.ticket: Ticket | None = None  # while they want a match
        self.may_idle = hello.program
        self._latest: dict[type, Message] = {}

    def tell(self, message: Message) -> None:
        """Send a message, unless it is the same as the last of its kind."""
        if self._latest.get(type(message)) != message:
            self._latest[type(message)] = message
            self.connection.send(encode(message))


class Waiters:
    """All of a process's waiters."""

    def __init__(self, idle_seconds: int) -> None:
        self._all: list[Waiter] = []
        self._idle = idle_seconds
        self._advanced_at = monotonic()

    def add(self, waiter: Waiter) -> None:
        self._all.append(waiter)

    def present(self) -> list[Waiter]:
        """In the order in which they came."""
        return [waiter for waiter in self._all if waiter.connection.is_open]

    def with_tickets(self) -> dict[int, Waiter]:
        """By player. An account waits in only one place, which is the one that came last."""
        latest: dict[int, Waiter] = {}
        for waiter in self.present():
            if waiter.ticket:
                if waiter.player in latest:
                    latest[waiter.player].connection.refuse(Refusal("replaced"))
                latest[waiter.player] = waiter
        return latest

    def advance(self) -> None:
        """Send pings, and drop whoever has gone or is idle."""
        now, self._all = monotonic(), self.present()
        for waiter in self._all:
            connection = waiter.connection
            if waiter.may_idle:
                connection.active_at = now
            if now - connection.active_at > self._idle:
                connection.refuse(Refusal("idle", self._idle))
            elif warning := idle_warning(connection.active_at, self._idle, self._advanced_at, now):
                connection.send(warning)
            connection.advance(now)
        self._advanced_at = now

    def refuse_all(self, refusal: Refusal) -> None:
        for waiter in self._all:
            waiter.connection.refuse(refusal)
