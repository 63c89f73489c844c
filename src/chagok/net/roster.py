"""Who is in a room, what each is called, who is its host, and who has been there before."""

import re
from collections import deque
from collections.abc import Callable
from itertools import count
from string import ascii_lowercase
from typing import NamedTuple

from chagok.net.identity import GUEST_MARK, Identity
from chagok.net.member import Member, keys_of
from chagok.net.messages import MAX_NAME, Choose, Hello, MemberInfo
from chagok.net.reasons import Refusal

REMEMBERED = 64  # of those who have left
MAX_BANS = 1000
# A client with no secret can be kept out only by its address, which others may share.
ADDRESS_BAN_SECONDS = 600
_BOT_NAME = re.compile(r"Bot \d+")


class _Ban(NamedTuple):
    keys: set[str]
    address: str  # only for somebody who has no keys
    made_at: float


class Roster:
    """The members of one room. It sends nothing, and the room decides who may do what."""

    def __init__(self, has_host: bool, name_key: Callable[[str], str]) -> None:
        self.members: list[Member] = []  # in the order in which they came
        self._has_host = has_host
        self._name_key = name_key
        self._numbers = count(1)
        self._host: Member | None = None  # once the role is somebody's to keep
        self._gone: deque[Member] = deque(maxlen=REMEMBERED)
        self._ended_tokens: deque[tuple[str, Refusal]] = deque(maxlen=REMEMBERED)
        self._bans: deque[_Ban] = deque(maxlen=MAX_BANS)

    @property
    def players(self) -> list[Member]:
        """The members who will have a seat in the next match."""
        return [member for member in self.members if not member.watching]

    @property
    def spectators(self) -> list[Member]:
        return [member for member in self.members if member.watching]

    def numbered(self, number: int) -> Member:
        """The member whom a request names, or else raise a `Refusal`."""
        for member in self.members:
            if member.number == number:
                return member
        raise Refusal("no_member")

    # The host

    @property
    def host(self) -> Member | None:
        """Until a person is playing, a spectator has the role, or failing that a program."""
        if self._host or not self._has_host:
            return self._host
        people = [member for member in self.members if member.is_person]
        programs = [member for member in self.members if member.info.program]
        return next(iter(people + programs), None)

    def find_host(self) -> None:
        """If the role is free, give it for good to the person who has been playing longest."""
        if self._has_host and self._host not in self.members:
            self._host = next((member for member in self.players if member.is_person), None)

    def hand_over(self, member: Member) -> None:
        if not member.is_person:
            raise Refusal("not_a_person")
        self._host = member

    # Coming

    def add(
        self, hello: Hello, who: Identity, choice: Choose, token: str, now: float, bot: int = 0
    ) -> Member:
        """Make a new place. Somebody who has been here before gets back what they had."""
        # The first release's bots do not say what they are, but their usual name gives them away.
        named_as_bot = not who.device and bool(_BOT_NAME.fullmatch(hello.name))
        program = not bot and (hello.program or named_as_bot)
        info = MemberInfo(next(self._numbers), bot=bot, choice=choice, away=True, program=program)
        member = Member(info, hello, who, token, now)
        if before := self._earlier_place(hello, who):
            self._gone.remove(before)
            member.change(wins=before.info.wins, strength=before.info.strength)
            member.muted = before.muted
        self.members.append(member)
        self.name(member, who.name)
        self.find_host()
        return member

    def place_of(self, hello: Hello, who: Identity, now: float) -> Member | None:
        """The place that a newcomer has here already, and is to take up again."""
        own = [member for member in self.members if member.belongs_to(hello, who)]
        for member in sorted(own, key=lambda member: member.seat is None):  # a seat matters most
            if not member.connection or (member.seems_gone(now) and not hello.program):
                return member
        # Two windows of one guest may be two people at one computer, but an account is one person.
        moves_to_another_device = who.player and not (hello.watching or hello.program)
        return own[0] if own and moves_to_another_device else None

    def take_over(self, member: Member, hello: Hello, who: Identity, token: str) -> None:
        """Give a place to its owner's new client. The old client can no longer resume it."""
        self._ended_tokens.append((member.token, Refusal("replaced")))
        member.token, member.attempt, member.revision = token, 0, hello.newest
        member.rule_files = hello.rule_files
        has_claimed_since = who.player != member.who.player
        member.who = who
        if has_claimed_since:
            self.name(member, who.name)

    def has_been_here(self, hello: Hello, who: Identity) -> bool:
        return self._earlier_place(hello, who) is not None

    def _earlier_place(self, hello: Hello, who: Identity) -> Member | None:
        return next((each for each in reversed(self._gone) if each.belongs_to(hello, who)), None)

    def with_token(self, token: str) -> Member | None:
        return next((member for member in self.members if member.token == token), None)

    # Going

    def remove(self, member: Member, refusal: Refusal) -> None:
        self.members.remove(member)
        self._ended_tokens.append((member.token, refusal))
        if member.who.device:
            self._gone.append(member)
        self.find_host()

    def why_ended(self, token: str) -> Refusal | None:
        """Why this token's place has gone. Its owner may have been away when that was said."""
        for ended, refusal in self._ended_tokens:
            if ended == token:
                return Refusal(refusal.reason, refusal.value)
        return None

    def ban(self, member: Member, now: float) -> None:
        """Keep somebody out from now on, but never the host, who may share their computer."""
        keys = keys_of(member.who)
        hosts_keys = self.host.keys if self.host else set()
        self._bans.append(_Ban(keys - hosts_keys, "" if keys else member.who.address, now))

    def is_banned(self, who: Identity, now: float) -> bool:
        if keys := keys_of(who):
            return any(keys & ban.keys for ban in self._bans)
        recent = [ban for ban in self._bans if now - ban.made_at < ADDRESS_BAN_SECONDS]
        return any(ban.address and ban.address == who.address for ban in recent)

    # Names

    def name(self, member: Member, wanted: str) -> None:
        """Give a member this name, or one such as "Jo (2)" if it is too like another's."""
        wanted = wanted or f"Player {member.number}"
        member.name_key = self._name_key(wanted)
        member.change(claimed=bool(member.who.player))
        others = [other for other in self.members if other is not member]
        if member.info.claimed:
            self._mark_guests_named_like(member, others)
        taken = {other.info.name for other in others}
        if not member.info.claimed and any(other.name_key == member.name_key for other in others):
            taken.add(wanted)
        name, number = wanted, 1
        while name in taken:
            number += 1
            name = _numbered(wanted, number, bool(member.info.bot))
        member.change(name=name)

    def _mark_guests_named_like(self, member: Member, others: list[Member]) -> None:
        """A guest may have come in under a name before it was claimed."""
        for other in others:
            is_marked = other.info.claimed or other.info.name.endswith(GUEST_MARK)
            if other.name_key == member.name_key and not is_marked:
                self.name(other, _with_ending(other.asked_name, GUEST_MARK))


def _numbered(name: str, number: int, is_bot: bool) -> str:
    if is_bot and number <= len(ascii_lowercase):
        return name + ascii_lowercase[number - 1]  # "Bot 3b"
    if name.endswith(GUEST_MARK):
        return _with_ending(name.removesuffix(GUEST_MARK), f" {number}{GUEST_MARK}")
    return _with_ending(name, f" ({number})")


def _with_ending(name: str, ending: str) -> str:
    """The name is cut if need be, since a client refuses one that is too long."""
    return (name[: MAX_NAME - len(ending)].rstrip() + ending).strip()
