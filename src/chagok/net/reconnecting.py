"""A client's connection to a server: opening a link, noticing its loss, and opening the next.

A client outlives any one link. When a link is lost it opens another, and resumes its place with
the token that the server gave it:

                  Welcome or Rooms                the link closes or is silent
    connecting ---------------------> connected ------------------------------> away
        |                              |     ^                                  |  |
        | no answer, or refused        |     +-------- Welcome or Rooms --------+  | time
        v                              v refused, or `close`                       v is up
      ended                          ended                                       ended

It is away while `away_since` is set, and has ended once `fault` is set.
"""

from abc import ABC, abstractmethod

from chagok.core.problem import MachineProblem, Problem
from chagok.net import limits
from chagok.net.encoding import FROM_SERVER, decode, encode
from chagok.net.link import Address, Connect, Link, NotListening
from chagok.net.messages import Hello, Message

RETRY_SECONDS = 0.5  # between one attempt to connect and the next
RESUME_SECONDS = 4.0  # how long an attempt to resume waits for an answer


class Reconnecting(ABC):
    """The part of a `Client` that knows nothing of rooms or matches."""

    def __init__(self, connect: Connect, address: Address, hello: Hello, now: float) -> None:
        self.address = address
        self.away_since: float | None = None  # when the connection was lost
        self.fault: Problem | None = None  # why the client has ended

        self._connect = connect
        self._link: Link | None = None
        self._own_socket = ""  # of our room's process, if we have been sent to it
        self._is_movable = True  # until that process could not be reached
        self._has_answered = False  # on this link
        self._hello = hello  # for the next link; it becomes a resume once we have a token
        self._attempts = hello.attempt
        self._now = now
        self._silent_since = now
        self._reconnect_at = now
        self._open_link()

    # What a `Client` adds

    @property
    @abstractmethod
    def was_admitted(self) -> bool:
        """Whether the server has let us in, so that there is something to come back to."""

    @property
    @abstractmethod
    def seated(self) -> bool:
        """Whether we have a seat in a match that is not over."""

    @property
    @abstractmethod
    def seconds_left(self) -> int:
        """How long we have left to reconnect."""

    @abstractmethod
    def _receive(self, message: Message) -> None:
        """Act on a message from the server. Raises a `Problem` if it makes no sense."""

    # Time

    def _notice_suspension(self) -> None:
        """If this program has been suspended, the server gave the connection up long ago."""
        if self._link and self._now - self._silent_since > self._timeout + limits.PING_SECONDS:
            self._lose_link(self._link.fault)

    def _advance_link(self) -> None:
        if self._link:
            self._read_link(self._link)
        if not self._link and not self.fault and self._now >= self._reconnect_at:
            self._open_link()

    def _link_deadline(self) -> float:
        due = self._silent_since + self._timeout + 0.001 if self._link else self._reconnect_at
        if self.away_since is not None:
            due = min(due, self._now + RETRY_SECONDS)  # for the countdown on screen
        return due

    @property
    def _timeout(self) -> float:
        """For how many seconds the link may be silent before we give it up."""
        if self._own_socket and not self._has_answered:  # it may be out of our reach
            return RESUME_SECONDS
        if self.away_since is None:
            return limits.SILENCE_IN_PLAY if self.seated else limits.SILENCE
        # If the first attempt to resume failed, the network may just be slow. So later attempts
        # get twice as long, unless time is nearly up.
        attempt_began = self._silent_since - self.away_since
        if 1 < attempt_began < limits.AWAY_SECONDS - RESUME_SECONDS:
            return 2 * RESUME_SECONDS
        return RESUME_SECONDS

    # The link

    def _open_link(self) -> None:
        self._link = self._connect(self._own_socket or self.address.socket)
        self._has_answered = False
        self._silent_since = self._now
        self._attempts += 1
        movable = self._is_movable and not self._own_socket  # once is enough
        self._send(self._hello._replace(attempt=self._attempts, movable=movable))

    def _send(self, message: Message) -> None:
        if self._link:
            self._link.send(encode(message))

    def _read_link(self, link: Link) -> None:
        fault = link.fault  # read before the messages, or the last of them could be missed
        for data in link.take():
            self._silent_since, self._has_answered = self._now, True
            try:
                self._receive(decode(data, FROM_SERVER))
            except Problem as problem:
                self._end(MachineProblem("the server made no sense: {cause}", cause=problem.phrase))
            if link is not self._link:
                return  # that message made us close the link
        if fault or self._now - self._silent_since > self._timeout:
            self._lose_link(fault)

    def _close_link(self) -> None:
        if self._link:
            self._link.close()
        self._link = None

    def _lose_link(self, cause: Problem | None) -> None:
        """Plan the next attempt to resume, or end if there is no place or no time left."""
        was_sent_in_vain = bool(self._own_socket) and not self._has_answered
        self._own_socket = ""  # the server's usual address says where to go, or that it has gone
        if was_sent_in_vain:
            self._is_movable = False  # so our messages will be relayed
        if not self.was_admitted and was_sent_in_vain:
            self._close_link()
            return
        if not self.was_admitted:
            self._end(cause or MachineProblem("the server does not answer"))
            return
        self._close_link()
        if self.away_since is None:
            self.away_since = self._now
            self._reconnect_at = self._now
        elif self.seconds_left:
            self._reconnect_at = self._now + RETRY_SECONDS
        else:
            self._end(self._why_time_is_up(cause))

    def _why_time_is_up(self, cause: Problem | None) -> Problem:
        """Often a server that has stopped looks the same from here as a network that is down."""
        if isinstance(cause, NotListening):
            return MachineProblem("the server has stopped")
        seconds = limits.AWAY_SECONDS
        if self.seated:
            return MachineProblem(
                "the connection was lost for {seconds} seconds, so you are out of the match",
                seconds=seconds,
            )
        return MachineProblem("the connection was lost for {seconds} seconds", seconds=seconds)

    def _end(self, fault: Problem) -> None:
        self._close_link()
        self.fault = fault

    def _move_to(self, socket: str) -> None:
        """Our hello holds a secret, so it is never moved off a link that is encrypted."""
        if self._own_socket or not self._is_movable:
            raise Problem("not expected here").at("type")
        schemes = ("wss://",) if self.address.socket.startswith("wss:") else ("wss://", "ws://")
        self._is_movable = socket.startswith(schemes) and socket.endswith("/ws")
        self._own_socket = socket if self._is_movable else ""
        self._close_link()
