"""A server's end of one connection: its rate, its pulse, and whether it keeps up."""

from typing import Protocol

from chagok.core.problem import Problem
from chagok.net import limits
from chagok.net.encoding import TO_SERVER, decode, encode, encode_refusal
from chagok.net.limits import RateLimit
from chagok.net.messages import Hello, Ping
from chagok.net.reasons import Refusal, as_refusal
from chagok.net.room import Member, Room


class Wire(Protocol):
    """Neither call may block, or call back."""

    def send(self, message: bytes) -> None: ...

    def close(self) -> None:
        """What has been sent still goes."""


def dismiss(wire: Wire, refusal: Refusal) -> None:
    wire.send(encode_refusal(refusal))
    wire.close()


class Line:
    """With no place in a room, it is somebody looking at the list."""

    def __init__(self, wire: Wire, now: float, place: tuple[Room, Member] | None = None) -> None:
        self.wire, self.place = wire, place
        self.open = True
        self.active_at = self._opened_at = self._heard_at = self._answered_at = self._ping_at = now
        self._allowance = RateLimit(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE, now)

    def hear(self, data: bytes, now: float) -> None:
        if not self.open:
            return
        if self._silent(now):  # what has been held up this long comes again with the resume
            self.lose(now)
            return
        self._heard_at = now
        try:
            if len(data) > limits.MAX_MESSAGE:
                raise Refusal("too_large", limits.MAX_MESSAGE)
            if not self._allowance.allow(now):
                raise Refusal("too_many", limits.MESSAGES_A_SECOND)
            message = decode(data, TO_SERVER)
            if type(message) is Ping:
                self._answered(message.stamp, now)
            elif message is None or type(message) is Hello:
                raise Problem("not expected here").at("type")
            elif self.place:
                self.place[0].hear(self.place[1], message, data, now)
            else:
                self.active_at = now
        except Problem as problem:
            self.drop(as_refusal(problem), now)

    def _answered(self, stamp: int, now: float) -> None:
        if stamp <= self._stamp(now):
            self._answered_at = self._opened_at + stamp / 1000
            if self.place:
                self.place[1].delay = self._stamp(now) - stamp

    def _stamp(self, now: float) -> int:
        return int((now - self._opened_at) * 1000)

    def _silent(self, now: float) -> bool:
        quiet = now - self._heard_at
        if quiet <= limits.SILENCE_IN_PLAY:
            return False
        return quiet > limits.SILENCE or bool(self.place and self.place[0].in_play(self.place[1]))

    def sweep(self, now: float) -> None:
        if not self.open:
            return
        if self._silent(now):
            self.lose(now)
        elif self._heard_at - self._answered_at > limits.SILENCE + 2 * limits.PING_SECONDS:
            self.drop(Refusal("slow_reader"), now)
        elif now >= self._ping_at:
            self._ping_at = now + limits.PING_SECONDS
            delays = self.place[0].delays() if self.place else ()
            self.wire.send(encode(Ping(self._stamp(now), delays)))

    def lose(self, now: float) -> None:
        """It has broken, and may be resumed."""
        if self.open:
            self.open = False
            self.wire.close()
            if self.place:
                self.place[0].lose(self.place[1], now)

    def drop(self, refusal: Refusal, now: float) -> None:
        """For good."""
        if self.open and self.place:
            self.place[0].expel(self.place[1], refusal, now)
        self.dismiss(refusal)

    def dismiss(self, refusal: Refusal) -> None:
        if self.open:
            self.open = False
            dismiss(self.wire, refusal)
