"""The rooms that this process holds, with the real clock, randomness and log that they need."""

import logging
import secrets
from collections.abc import Callable
from time import monotonic

from chagok.core.problem import Problem
from chagok.net.connection import Connection, Receiver, Sender, refuse
from chagok.net.finished import FinishedMatch
from chagok.net.identity import Identity
from chagok.net.limits import Limits
from chagok.net.messages import Hello, Kept
from chagok.net.reasons import Refusal, as_refusal
from chagok.net.room import Room
from chagok.net.room_manager import RoomManager
from chagok.net.room_services import LogEntry
from chagok.server.accounts.identities import Identities
from chagok.server.accounts.names import name_key
from chagok.server.children import Children
from chagok.server.forwarded_hello import read_forwarded
from chagok.server.monitoring import Monitor
from chagok.server.results.keeper import Keeper
from chagok.server.turns import Line

log = logging.getLogger("chagok")


class LocalRooms:
    """Runs a `RoomManager` as its `RoomServices`. If a room meets a bug, only that room closes."""

    def __init__(
        self,
        process: str,
        limits: Limits,
        monitor: Monitor,
        children: Children,
        identities: Identities,
        keeper: Keeper,
    ) -> None:
        self.process = process  # this process's name
        self.limits = limits
        self.stopping = False
        self.manager = RoomManager(self)
        self._monitor = monitor
        self._children = children
        self._identities = identities
        self._keeper = keeper

    @property
    def rooms(self) -> dict[str, Room]:
        """Each room, by its code."""
        return self.manager.rooms

    def admit(self, sender: Sender, hello: Hello, who: Identity) -> Receiver:
        """Let a client in, and return what takes their messages. May raise a `Refusal`."""
        return _GuardedConnection(self.manager.admit(sender, hello, who, monotonic()))

    def admit_from_tunnel(self, sender: Sender, hello: bytes) -> Receiver | None:
        """Let in a client of another process, or else refuse them and return None."""
        try:
            forwarded, who = read_forwarded(hello)
            line = self._children.turns.line_for(who.address)
            return _TakingTurns(self.admit(sender, forwarded, who), line)
        except Problem as problem:
            refusal = as_refusal(problem)
            self._monitor.record_refusal(refusal, "another process")
            refuse(sender, refusal)
            return None

    def advance(self) -> None:
        """Let every room and connection do what has come due."""
        self.manager.advance(monotonic(), _guard)

    # The methods of RoomServices, which says what each is for

    def random(self, limit: int) -> int:
        return secrets.randbelow(limit)

    def new_token(self) -> str:
        return f"{self.process}.{secrets.token_urlsafe(16)}"  # see `process_of`

    def start_bot(self, code: str, token: str, level: int, address: str) -> None:
        self._children.start_bot(code, token, level, address, lambda: self._remove_bot(code, token))

    def name_key(self, name: str) -> str:
        return name_key(name) or name  # one with no letters is only like itself

    def check_guest_name(self, name: str, then: Callable[[str], None]) -> None:
        self._identities.check_guest_name(name, then)

    def keep(self, match: FinishedMatch, then: Callable[[Kept], None]) -> None:
        self._keeper.keep(match, then)

    def log(self, code: str, entry: LogEntry, detail: str = "") -> None:
        self._monitor.record_room(code, entry, detail)

    def _remove_bot(self, code: str, token: str) -> None:
        """A bot that exits while it still has its place has crashed, so nobody need wait for it."""
        room = self.rooms.get(code)
        member = room.roster.with_token(token) if room else None
        if room and member:
            room.remove(member, Refusal("fault"), monotonic())


def process_of(token: str) -> str:
    """The name of the process that made a token. With this, a resume needs no directory."""
    return token.partition(".")[0]


class _GuardedConnection:
    """A `Receiver` that closes its own room if one of its messages meets a bug."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def receive(self, data: bytes, now: float) -> None:
        try:
            self._connection.receive(data, now)
        except Exception:
            if not self._connection.place:
                raise
            _close_after_bug(self._connection.place.room)

    def connection_lost(self, now: float) -> None:
        self._connection.connection_lost(now)


class _TakingTurns:
    """A `Receiver` for a client whose socket is in another process, and so has no line here."""

    def __init__(self, receiver: Receiver, line: Line) -> None:
        self._receiver = receiver
        self._line = line

    def receive(self, data: bytes, now: float) -> None:
        self._line.do(lambda: self._receiver.receive(data, monotonic()))

    def connection_lost(self, now: float) -> None:
        self._line.do(lambda: self._receiver.connection_lost(monotonic()))


def _guard(room: Room, work: Callable[[], None]) -> None:
    try:
        work()
    except Exception:
        _close_after_bug(room)


def _close_after_bug(room: Room) -> None:
    log.exception("room %s has an internal error", room.code)
    room.close(Refusal("fault"))
