"""A member of a room: a player, a spectator or one of the server's bots."""

from typing import Any, Protocol

from chagok.core.rules import FIRST_REVISION
from chagok.net.identity import Identity
from chagok.net.limits import SILENCE_IN_PLAY
from chagok.net.messages import Hello, MemberInfo
from chagok.net.reasons import Refusal


class MemberConnection(Protocol):
    """What a room may do with a member's connection. `Connection` provides this."""

    def send(self, data: bytes) -> None:
        """Send one message."""

    def refuse(self, refusal: Refusal) -> None:
        """Send the reason, and close the connection."""


def keys_of(who: Identity) -> set[str]:
    """Two connections that have a key in common are the same person's."""
    keys = {f"device {who.device}"} if who.device else set()
    return keys | {f"player {who.player}"} if who.player else keys


class Member:
    """One place in a room. It outlasts a lost connection, so that its owner can come back."""

    def __init__(
        self, info: MemberInfo, hello: Hello, who: Identity, token: str, now: float
    ) -> None:
        self.info = info  # what the others are shown
        self.who = who
        self.asked_name = hello.name  # the name in `info` may have had something added
        self.name_key = ""  # see `RoomServices.name_key`
        self.token = token  # the secret that resumes this place
        self.revision = hello.newest  # the newest rules that their client knows
        self.rule_files = hello.rule_files  # and the newest version of a rule file
        self.connection: MemberConnection | None = None  # None while they are away
        self.attempt = 0  # the `Hello.attempt` of their latest resume
        self.ping = 0  # milliseconds, there and back
        self.seat: int | None = None  # in the latest match
        self.saw_match = False  # they were sent that match, so they must be sent its end too
        self.muted: set[str] = set()  # the `keys` of those whose chat they do not want
        self.needs_chat = False  # they must be sent the recent chat afresh
        self.away_since = now
        self.active_at = now
        self.answered_at = now  # a ping

    @property
    def number(self) -> int:
        """The number by which messages name this member."""
        return self.info.member

    @property
    def keys(self) -> set[str]:
        """What to know them by, even if they leave and come back."""
        return keys_of(self.who) or {f"member {self.number}"}

    @property
    def watching(self) -> bool:
        """Whether they have chosen to be a spectator."""
        return self.info.choice.watching

    @property
    def is_person(self) -> bool:
        return not (self.info.bot or self.info.program)

    @property
    def has_first_release(self) -> bool:
        """If so, they know nothing of chat, races or an audience."""
        return self.revision == FIRST_REVISION

    def belongs_to(self, hello: Hello, who: Identity) -> bool:
        """Whether a newcomer is this same person. Guests who share a computer go by their names."""
        if who.player and who.player == self.who.player:
            return True
        return bool(who.device) and who.device == self.who.device and hello.name == self.asked_name

    def seems_gone(self, now: float) -> bool:
        """Whether their connection is lost, even if that has not been noticed yet."""
        return not self.connection or now - self.answered_at > SILENCE_IN_PLAY

    def change(self, **changes: Any) -> None:
        """Change some of what the others are shown."""
        self.info = self.info._replace(**changes)

    def choose(self, **changes: Any) -> None:
        """Change some of their choices."""
        self.change(choice=self.info.choice._replace(**changes))

    def send(self, data: bytes) -> None:
        """Send a message, unless they are away."""
        if self.connection:
            self.connection.send(data)
