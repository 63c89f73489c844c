"""The directory says which process holds each room, and who is waiting for a quick match."""

from typing import NamedTuple

from chagok.net.messages import Listing
from chagok.net.reasons import Refusal


class Ticket(NamedTuple):
    """A room in which somebody waits for a quick match. The queue holds at most one ticket."""

    process: str
    code: str


class Directory:
    """The directory of a process that runs alone. `RedisDirectory` is the one that is shared."""

    def __init__(self, process: str) -> None:
        self.process = process  # this process's name
        self.own_socket = ""  # the URL of its WebSocket, if it has an address of its own
        self._waiting: Ticket | None = None

    async def find(self, code: str, claim: bool) -> str | None:
        """The process that holds a room. With `claim`, this process takes the code if none does.

        The caller has looked in its own rooms first. May raise a `Refusal`.
        """
        return self.process if claim else None

    async def claim_new(self, code: str) -> bool:
        """Take a code that has just been made up. False if another process has it already."""
        try:
            return await self.find(code, claim=True) in (self.process, None)
        except Refusal:
            return True  # Redis is lost, but a random code is almost certain to be free

    async def socket_of(self, process: str) -> str:
        """Another process's `own_socket`, or "" if it has none or is not running."""
        return ""

    async def pair(self, ticket: Ticket, take: bool) -> Ticket:
        """Return the ticket that is waiting. If there is none, `ticket` becomes that one.

        With `take`, somebody else's ticket is also taken out of the queue.
        """
        waiting = self._waiting or ticket
        self._waiting = None if take and waiting != ticket else waiting
        return waiting

    async def publish(self, codes: list[str], listings: list[Listing]) -> list[Listing]:
        """Announce this process's rooms, and return the listings of every process."""
        return listings
