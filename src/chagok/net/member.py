"""A member of a room: a player, a spectator or one of the server's bots."""

from typing import Any, Protocol

from chagok.net.messages import MemberInfo
from chagok.net.reasons import Refusal

_BOT_LETTERS = "abcdefgh"


class MemberConnection(Protocol):
    """What a room may do with a member's connection. `Connection` provides this."""

    def send(self, data: bytes) -> None:
        """Send one message."""

    def refuse(self, refusal: Refusal) -> None:
        """Send the reason, and close the connection."""


class Member:
    """One place in a room. It outlasts a lost connection, so that its owner can come back."""

    def __init__(self, info: MemberInfo, token: str, revision: int, now: float) -> None:
        self.info = info  # what the others are shown
        self.token = token  # the secret that resumes this place
        self.revision = revision  # the newest rules that their client knows
        self.connection: MemberConnection | None = None  # None while they are away
        self.attempt = 0  # the `Hello.attempt` of their latest resume
        self.ping = 0  # milliseconds, there and back
        self.seat: int | None = None  # in the latest match
        self.saw_match = False  # they were sent that match, so they must be sent its end too
        self.away_since = now
        self.active_at = now

    @property
    def number(self) -> int:
        """The number by which messages name this member."""
        return self.info.member

    @property
    def watching(self) -> bool:
        """Whether they have chosen to be a spectator."""
        return self.info.choice.watching

    def choose(self, **changes: Any) -> None:
        """Change some of their choices."""
        self.info = self.info._replace(choice=self.info.choice._replace(**changes))

    def send(self, data: bytes) -> None:
        """Send a message, unless they are away."""
        if self.connection:
            self.connection.send(data)


def with_unique_name(info: MemberInfo, wanted: str, members: list[Member]) -> MemberInfo:
    """Give `info` the wanted name, or one such as "Jo (2)" or "Bot 3b" if somebody else has it."""
    wanted = wanted or f"Player {info.member}"
    taken = {other.info.name for other in members if other.number != info.member}
    name, count = wanted, 1
    while name in taken:
        count += 1
        if info.bot and count <= len(_BOT_LETTERS):
            name = wanted + _BOT_LETTERS[count - 1]
        else:
            name = f"{wanted} ({count})"
    return info._replace(name=name)
