"""A room's chat: its recent lines, how fast each member may write, and who has muted whom."""

from collections import deque
from typing import NamedTuple

from chagok.net.encoding import encode
from chagok.net.limits import RateLimit
from chagok.net.member import Member
from chagok.net.messages import CHAT_LINES, Chat, Mute, Said
from chagok.net.reasons import Refusal
from chagok.net.roster import Roster

LINES_A_SECOND, LINES_AT_ONCE = 0.5, 5  # from one member
ROOM_LINES_A_SECOND, ROOM_LINES_AT_ONCE = 5, 30  # from them all
EVERYBODY = "everybody"  # in `Member.muted`


class _Line(NamedTuple):
    said: Said
    keys: set[str]  # of whoever wrote it


class RoomChat:
    """Muting is done here and not in the client, so that it holds when either of them returns."""

    def __init__(self, roster: Roster, now: float) -> None:
        self._roster = roster
        self._lines: deque[_Line] = deque(maxlen=CHAT_LINES)
        self._room_limit = RateLimit(ROOM_LINES_A_SECOND, ROOM_LINES_AT_ONCE, now)
        self._limits: dict[str, RateLimit] = {}  # by a key, so that coming in again resets nothing

    def say(self, member: Member, text: str, now: float) -> None:
        """Send a line to the room, or raise a `Refusal`."""
        if not text:
            return
        if not (self._limit_of(member, now).allow(now) and self._room_limit.allow(now)):
            raise Refusal("chatter")
        line = _Line(Said(member.number, member.info.name, text), member.keys)
        self._lines.append(line)
        data = encode(line.said)
        for reader in self._roster.members:
            if _wants(reader, line):
                reader.send(data)

    def _limit_of(self, member: Member, now: float) -> RateLimit:
        # A limit that has filled up again is as good as a new one, so it need not be kept.
        self._limits = {
            key: limit for key, limit in self._limits.items() if limit.tokens(now) < LINES_AT_ONCE
        }
        new_limit = RateLimit(LINES_A_SECOND, LINES_AT_ONCE, now)
        return self._limits.setdefault(max(member.keys), new_limit)

    def mute(self, member: Member, request: Mute) -> None:
        keys = self._roster.numbered(request.member).keys if request.member else {EVERYBODY}
        member.muted = member.muted | keys if request.muted else member.muted - keys
        member.needs_chat = True

    def greet(self, newcomer: Member) -> None:
        """They need the recent lines, and whoever muted them before needs their new number."""
        for member in self._roster.members:
            if (member is newcomer and (self._lines or member.muted)) or (
                member.muted & newcomer.keys
            ):
                member.needs_chat = True

    def send_to_those_behind(self) -> None:
        """This waits for the room's timer, so that a burst of requests costs one message."""
        for member in self._roster.members:
            if member.needs_chat:
                member.needs_chat = False
                member.send(encode(self._chat_for(member)))

    def _chat_for(self, reader: Member) -> Chat:
        muted = [each.number for each in self._roster.members if each.keys & reader.muted]
        if EVERYBODY in reader.muted:
            muted.append(0)
        lines = [line.said for line in self._lines if _wants(reader, line)]
        return Chat(tuple(lines), tuple(muted))


def _wants(reader: Member, line: _Line) -> bool:
    if reader.has_first_release or reader.info.bot:
        return False
    is_muted = EVERYBODY in reader.muted or bool(line.keys & reader.muted)
    return line.said.member == reader.number or not is_muted
