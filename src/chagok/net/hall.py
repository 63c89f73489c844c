"""All the rooms of one process, and the connections to them."""

from collections.abc import Callable
from functools import partial

from chagok.net.encoding import encode
from chagok.net.limits import AWAY_SECONDS
from chagok.net.line import Line, Wire
from chagok.net.messages import MAX_LISTED, Hello, Listing, Rooms
from chagok.net.reasons import Refusal
from chagok.net.room import Member, Room, Staff

SWEEP_SECONDS = 0.1
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
CODE_LENGTH = 6


class Hall:
    def __init__(self, staff: Staff) -> None:
        self.rooms: dict[str, Room] = {}
        self.lines: list[Line] = []
        self._staff = staff
        self._list = encode(Rooms())

    def new_code(self) -> str:
        picks = (self._staff.random(len(CODE_LETTERS)) for _ in range(CODE_LENGTH))
        code = "".join(CODE_LETTERS[pick] for pick in picks)
        return self.new_code() if code in self.rooms else code

    def admit(self, wire: Wire, hello: Hello, now: float) -> Line:
        """`hello` names the room, unless it wants the list. Raises a Refusal."""
        if self._staff.stopping and hello.want != "resume":
            raise Refusal("retry" if hello.want == "quick" else "stopping")
        if hello.want == "list":
            line = Line(wire, now)
            wire.send(self._list)
        else:
            room, member = self._place(hello, now)
            line = Line(wire, now, (room, member))
            room.connect(member, line, now)
        self.lines.append(line)
        return line

    def _place(self, hello: Hello, now: float) -> tuple[Room, Member]:
        room, most = self.rooms.get(hello.room), self._staff.limits.rooms
        if hello.want == "resume":
            member = room and room.holder_of(hello.token)
            if not room or not member:
                raise Refusal("away", AWAY_SECONDS)
            if hello.attempt < member.attempt:
                raise Refusal("retry")
            member.attempt = hello.attempt
            return room, member
        if not room:
            if not hello.make:
                raise Refusal("no_room")
            if len(self.rooms) >= most:
                raise Refusal("rooms", most)
            room = self.rooms[hello.room] = Room(hello.room, hello, self._staff)
            self._staff.note("opened", room.code)
        return room, room.admit(hello, now)

    def sweep(self, now: float, guard: Callable[[Room, Callable[[], None]], None]) -> None:
        """`guard` runs each room's part, so that a fault in one ends no other."""
        idle = self._staff.limits.idle
        for line in self.lines:
            if line.place:
                guard(line.place[0], partial(line.sweep, now))
            elif self._staff.stopping:
                line.dismiss(Refusal("stopping"))
            elif now - line.active_at > idle:
                line.dismiss(Refusal("idle", idle))
            else:
                line.sweep(now)
        self.lines = [line for line in self.lines if line.open]
        for room in list(self.rooms.values()):
            guard(room, partial(room.sweep, now))
            if not room.members:
                room.close(Refusal("left"))
                del self.rooms[room.code]

    def listed(self) -> list[Listing]:
        rooms = () if self._staff.stopping else self.rooms.values()
        return shortlist([room.listing() for room in rooms if room.arranged.listed])

    def show(self, listed: list[Listing]) -> None:
        """Give everyone who is looking the list, if it has changed."""
        message = encode(Rooms(tuple(shortlist(listed))))
        if message != self._list:
            self._list = message
            for line in self.lines:
                if line.open and not line.place:
                    line.wire.send(message)

    def close(self, refusal: Refusal) -> None:
        for room in self.rooms.values():
            room.close(refusal)
        for line in self.lines:
            line.dismiss(refusal)


def shortlist(listed: list[Listing]) -> list[Listing]:
    """Rooms that are waiting for players come first."""
    return sorted(listed, key=lambda room: (room.playing, room.code))[:MAX_LISTED]
