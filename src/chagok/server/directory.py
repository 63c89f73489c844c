"""Which process holds each room, and who is waiting for a quick match."""

from chagok.net.messages import Listing


class Directory:
    """For a process that is alone. `RedisDirectory` shares the same among many."""

    def __init__(self, node: str) -> None:
        self.node = node
        self._waiting = ""

    async def find(self, code: str, claim: bool) -> str | None:
        """The process that holds a room. With `claim`, this one if no other does."""
        return self.node if claim else None

    async def pair(self, ticket: str, take: bool) -> str:
        """The ticket that is waiting, which `take` removes. If there is none, this one waits."""
        waiting = self._waiting or ticket
        self._waiting = "" if take and waiting != ticket else waiting
        return waiting

    async def publish(self, codes: list[str], listed: list[Listing]) -> list[Listing]:
        """Renew this process's rooms, and give every process's listed ones."""
        return listed
