"""The server's end of one connection: it checks each message, and notices when the client is gone.

Messages may travel over a WebSocket, a child process's pipe or a tunnel through Redis. Rooms do
not know which, because all three are used through the same two protocols:

    the client's messages ---> Receiver (a Connection) ---> Room
    the room's messages   <--- Sender <------------------------+
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from chagok.core.problem import Problem
from chagok.net import limits
from chagok.net.encoding import TO_SERVER, decode, encode, encode_refusal
from chagok.net.member import Member
from chagok.net.message_meter import MessageMeter
from chagok.net.messages import Hello, Message, Ping
from chagok.net.older_text import ANY_TEXT_REVISION, older_message
from chagok.net.reasons import Refusal, as_refusal
from chagok.net.room import Room

# A client that keeps sending, but whose answers to pings are this late, is not reading.
MAX_PING_AGE = limits.SILENCE + 2 * limits.PING_SECONDS


class Sender(Protocol):
    """Carries messages to one client. Neither method may block, or call back into a room."""

    def send(self, message: bytes) -> None:
        """Send one message."""

    def close(self) -> None:
        """Close the connection, once the messages that are waiting have been sent."""


class Receiver(Protocol):
    """Takes the messages that come from one client."""

    def receive(self, data: bytes, now: float) -> None:
        """Act on one message."""

    def connection_lost(self, now: float) -> None:
        """No more messages will come."""


def refuse(sender: Sender, refusal: Refusal) -> None:
    """Send a client the reason, and close their connection."""
    sender.send(encode_refusal(refusal))
    sender.close()


class Place(NamedTuple):
    """The room that a connection leads to, and who the client is there."""

    room: Room
    member: Member


class Connection:
    """A client whose hello was accepted. One with no `place` is in the lobby or in a queue."""

    def __init__(
        self, sender: Sender, revision: int, now: float, place: Place | None = None
    ) -> None:
        """`revision` is the newest that the client knows."""
        self.place = place
        self.is_open = True
        self.on_request: Callable[[Message], None] = lambda request: None  # if it has no place
        self.active_at = now  # used only in the lobby; a room keeps this for its own members
        self._sender = sender
        self._takes_any_text = revision >= ANY_TEXT_REVISION
        self._meter = MessageMeter(now)
        self._opened_at = now
        self._received_at = now
        self._next_ping_at = now
        self._answered_ping_sent_at = now

    def send(self, data: bytes) -> None:
        """Send the client a message."""
        self._meter.note_sent(data)
        self._sender.send(data if self._takes_any_text else older_message(data))

    def receive(self, data: bytes, now: float) -> None:
        """Act on a message from the client. A bad one costs them their place."""
        if not self.is_open:
            return
        if now - self._received_at > limits.SILENCE_IN_PLAY and self._has_been_silent(now):
            # The client has given this connection up, and will send the same again as it resumes.
            self.connection_lost(now)
            return
        self._received_at = now
        try:
            self._check_and_deliver(data, now)
        except Problem as problem:
            self._remove(as_refusal(problem), now)

    def _check_and_deliver(self, data: bytes, now: float) -> None:
        self._meter.count(data, now)
        message = decode(data, TO_SERVER)
        if type(message) is Ping:
            self._receive_ping(message.stamp, now)
        elif message is None or type(message) is Hello:
            raise Problem("not expected here").at("type")
        elif self.place:
            self.place.room.receive(self.place.member, message, data, now)
        else:
            self.active_at = now
            self.on_request(message)

    # Pings and silence

    def advance(self, now: float) -> None:
        """Give up on a client that is silent or is not reading, or send a ping if one is due."""
        if not self.is_open:
            return
        if self._has_been_silent(now):
            self.connection_lost(now)
        elif self._received_at - self._answered_ping_sent_at > MAX_PING_AGE:
            self._remove(Refusal("slow_reader"), now)
        elif now >= self._next_ping_at:
            self._next_ping_at = now + limits.PING_SECONDS
            pings = self.place.room.pings() if self.place else ()
            self.send(encode(Ping(self._stamp(now), pings)))

    def _stamp(self, now: float) -> int:
        """A ping's stamp is the time in milliseconds since the connection opened."""
        return int((now - self._opened_at) * 1000)

    def _receive_ping(self, stamp: int, now: float) -> None:
        round_trip = self._stamp(now) - stamp
        if round_trip < 0:
            return  # we never sent that stamp
        self._answered_ping_sent_at = self._opened_at + stamp / 1000
        if self.place:
            self.place.member.ping = round_trip
            self.place.member.answered_at = now

    def _has_been_silent(self, now: float) -> bool:
        silence = now - self._received_at
        if silence <= limits.SILENCE_IN_PLAY:
            return False
        if self.place and self.place.room.in_play(self.place.member):
            return True
        return silence > limits.SILENCE

    # The ways in which it ends

    def connection_lost(self, now: float) -> None:
        """Close a connection that has broken. The member keeps their place, and may resume."""
        if self.is_open:
            self.is_open = False
            self._sender.close()
            if self.place:
                self.place.room.mark_away(self.place.member, now)

    def refuse(self, refusal: Refusal) -> None:
        """Send the reason, and close the connection. The caller sees to the member's place."""
        if self.is_open:
            self.is_open = False
            refuse(self._sender, refusal)

    def _remove(self, refusal: Refusal, now: float) -> None:
        """Close the connection, and take the member's place away."""
        if self.is_open and self.place:
            self.place.room.remove(self.place.member, refusal, now)
        self.refuse(refusal)
