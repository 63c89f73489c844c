"""All the rooms of one server process, the connections to them, and the lobby's list."""

from collections.abc import Callable
from functools import partial

from chagok.net.connection import Connection, Place, Sender
from chagok.net.encoding import encode
from chagok.net.identity import Identity
from chagok.net.idleness import idle_warning
from chagok.net.limits import AWAY_SECONDS
from chagok.net.messages import MAX_LISTED, Hello, Listing, Rooms
from chagok.net.pairing import Pairing
from chagok.net.reasons import Refusal
from chagok.net.room import Room
from chagok.net.room_services import RoomServices

ADVANCE_SECONDS = 0.1  # how often `RoomManager.advance` should be called
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
CODE_LENGTH = 6
LISTED_MATCHES = 15  # places in a full list that are kept for matches to watch

# Calls a function on behalf of a room. A server's guard catches any bug, and closes just that room.
Guard = Callable[[Room, Callable[[], None]], None]


class RoomManager:
    """Opens and closes rooms, and puts each new connection in the one that it asks for."""

    def __init__(self, services: RoomServices) -> None:
        self.rooms: dict[str, Room] = {}  # by code
        self.connections: list[Connection] = []
        self._services = services
        self._list_message = encode(Rooms())
        self._advanced_at = 0.0

    def new_code(self) -> str:
        """A random code that none of these rooms has."""
        while True:
            picks = [self._services.random(len(CODE_LETTERS)) for _ in range(CODE_LENGTH)]
            code = "".join(CODE_LETTERS[pick] for pick in picks)
            if code not in self.rooms:
                return code

    # New connections

    def admit(self, sender: Sender, hello: Hello, who: Identity, now: float) -> Connection:
        """Give a client what their hello asks for, or raise a `Refusal`.

        Unless it wants the list, the hello must name a room. For a new room or a quick match, the
        caller chooses the code and sets `make`.
        """
        if self._services.stopping and hello.want != "resume":
            raise Refusal("retry" if hello.want == "quick" else "stopping")
        if hello.want == "list":
            connection = Connection(sender, hello.newest, now)
            connection.send(self._list_message)
        else:
            place = (
                self._kept_place(hello)
                if hello.want == "resume"
                else self._new_place(hello, who, now)
            )
            connection = Connection(sender, hello.newest, now, place)
            place.room.connect(place.member, connection, now)
        self.connections.append(connection)
        return connection

    def _kept_place(self, hello: Hello) -> Place:
        room = self.rooms.get(hello.room)
        if not room:
            raise Refusal("away", AWAY_SECONDS)
        member = room.roster.with_token(hello.token)
        if not member:
            raise room.roster.why_ended(hello.token) or Refusal("away", AWAY_SECONDS)
        if hello.attempt < member.attempt:  # the client gave this one up, and a newer one is in
            raise Refusal("retry")
        member.attempt = hello.attempt
        return Place(room, member)

    def _new_place(self, hello: Hello, who: Identity, now: float) -> Place:
        room = self.rooms.get(hello.room) or self._make_room(hello, now)
        return Place(room, room.admit(hello, who, now))

    def _make_room(self, hello: Hello, now: float) -> Room:
        if not hello.make:
            raise Refusal("no_room")
        return self.open_room(hello.room, hello, now)

    def open_room(self, code: str, opener: Hello | Pairing, now: float) -> Room:
        """Open an empty room, or raise a `Refusal`."""
        if len(self.rooms) >= self._services.limits.rooms:
            raise Refusal("rooms", self._services.limits.rooms)
        room = Room(code, opener, self._services, now)
        self.rooms[room.code] = room
        self._services.log(room.code, "opened")
        return room

    # Time

    def advance(self, now: float, guard: Guard) -> None:
        """Let every connection and room do what has come due, and forget those that have ended."""
        for connection in self.connections:
            if connection.place:
                guard(connection.place.room, partial(connection.advance, now))
            else:
                self._advance_in_lobby(connection, now)
        self.connections = [connection for connection in self.connections if connection.is_open]
        for room in list(self.rooms.values()):
            guard(room, partial(room.advance, now))
            if not room.members and not room.held_seats:
                room.close(Refusal("left"))
                del self.rooms[room.code]
        self._advanced_at = now

    def _advance_in_lobby(self, connection: Connection, now: float) -> None:
        idle = self._services.limits.idle
        if self._services.stopping:
            connection.refuse(Refusal("stopping"))
        elif now - connection.active_at > idle:
            connection.refuse(Refusal("idle", idle))
        else:
            if warning := idle_warning(connection.active_at, idle, self._advanced_at, now):
                connection.send(warning)
            connection.advance(now)

    def close(self, refusal: Refusal) -> None:
        """Close every room and connection, and send everybody the reason."""
        for room in self.rooms.values():
            room.close(refusal)
        for connection in self.connections:
            connection.refuse(refusal)

    # The lobby's list

    def listings(self) -> list[Listing]:
        """What these rooms add to the list."""
        if self._services.stopping:
            return []
        return _shortlist([listing for room in self.rooms.values() if (listing := room.listing())])

    def update_list(self, listings: list[Listing]) -> None:
        """Set the list, which may include other processes' rooms. Send it if it has changed."""
        message = encode(Rooms(tuple(_shortlist(listings))))
        if message != self._list_message:
            self._list_message = message
            for connection in self.connections:
                if connection.is_open and not connection.place:
                    connection.send(message)


def _shortlist(listings: list[Listing]) -> list[Listing]:
    """As many as the list holds. Rooms that are waiting for players come first."""
    by_code = sorted(listings, key=lambda room: room.code)
    waiting = [room for room in by_code if not room.playing]
    playing = [room for room in by_code if room.playing]
    most_waiting = MAX_LISTED - min(len(playing), LISTED_MATCHES)
    return (waiting[:most_waiting] + playing)[:MAX_LISTED]
