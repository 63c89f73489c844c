"""A client: what one player knows of a server, and the connection that keeps it up to date.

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

from math import ceil

from chagok.core.inputs import Input
from chagok.core.problem import MachineProblem, Problem
from chagok.core.rules import FIRST_REVISION, NEWEST_REVISION
from chagok.core.ticks import SECOND
from chagok.net import limits
from chagok.net.encoding import FROM_SERVER, decode, encode
from chagok.net.limits import RateLimit
from chagok.net.link import Address, Connect, Link, NotListening
from chagok.net.live_match import LiveMatch
from chagok.net.messages import (
    CHAT_LINES,
    Chat,
    Choose,
    Elsewhere,
    Handicap,
    Hello,
    Here,
    Kept,
    Leave,
    Listing,
    MemberInfo,
    Message,
    Ping,
    Refused,
    Rename,
    RoomOptions,
    Rooms,
    RoomView,
    Said,
    Start,
    Welcome,
    problem_in,
)

RETRY_SECONDS = 0.5  # between one attempt to connect and the next
MAX_RETRIES = 20  # when the server keeps answering "retry"
MAX_REFUSALS = 20  # that wait to be shown
RESUME_SECONDS = 4.0  # how long an attempt to resume waits for an answer
HERE_SECONDS = 5.0  # the least time between two `Here` messages
# A server that refuses a resume for one of these reasons may accept the next attempt.
_TEMPORARY_REASONS = ("retry", "arrivals", "address_full", "server_full", "no_hello")


class Client:
    """One place in a room, or a view of the lobby's list, depending on what `hello` wants.

    Its owner calls `advance` whenever the link wakes it or `deadline` has come, and `work` when
    there is nothing more urgent to do. Screens read its attributes, and call `press` and `ask`.
    """

    def __init__(self, connect: Connect, address: Address, hello: Hello, now: float) -> None:
        self.address = address
        self.member = 0  # our number in the room, or 0 until we have one
        self.rooms: tuple[Listing, ...] | None = None  # the lobby's list, if we asked for it
        self.room: RoomView | None = None
        self.live: LiveMatch | None = None  # the latest match
        self.delays: dict[int, int] = {}  # each player's ping in milliseconds, by member
        self.refusals: list[Problem] = []  # requests that were refused, for a screen to show
        self.chat = Chat()
        self.unread = 0  # lines of it, by others. A screen that shows them puts this back to 0
        self.heard: Said | None = None  # the latest of those, until it has been announced
        self.away_since: float | None = None  # when the connection was lost
        self.stepped_out = False
        self.last_key_at = now
        self.wants_another = False  # opponent. A screen sets this, for the room's screen to act on
        self.fault: Problem | None = None  # why the client has ended

        self._connect = connect
        self._server_revision = FIRST_REVISION
        self._link: Link | None = None
        self._own_socket = ""  # of our room's process, if we have been sent to it
        self._is_movable = True  # until that process could not be reached
        self._has_answered = False  # on this link
        self._first_hello = hello  # for starting afresh
        self._hello = hello  # for the next link; it becomes a resume once we have a token
        self._attempts = hello.attempt
        self._retries = 0
        self._request_limit = RateLimit(limits.PRESSES_A_SECOND, limits.PRESSES_A_SECOND, now)
        self._now = now
        self._silent_since = now
        self._reconnect_at = now
        self._here_sent_at = now
        self._open_link()

    @property
    def me(self) -> MemberInfo:
        """What the room says about us, or the defaults until it has said anything."""
        return self.info_of(self.member) or MemberInfo()

    @property
    def members(self) -> tuple[MemberInfo, ...]:
        """The players, and then the spectators."""
        return self.room.faces + self.room.audience if self.room else ()

    def info_of(self, member: int) -> MemberInfo | None:
        return next((info for info in self.members if info.member == member), None)

    @property
    def is_host(self) -> bool:
        return bool(self.room and self.room.host == self.member)

    @property
    def has_old_server(self) -> bool:
        """The first release has no chat and few options, and would drop us for asking for them."""
        return self._server_revision == FIRST_REVISION

    @property
    def has_place(self) -> bool:
        """Whether we have a place that is worth keeping. One in the queue for a match is not."""
        return bool(self.room and not self.room.searching and not self.fault)

    @property
    def can_return(self) -> bool:
        """Whether the server would give this place to a new client of ours, with no token."""
        return bool(self._first_hello.secret) and not self.has_old_server

    @property
    def revision(self) -> int:
        """The revision of the rules that the room's next match would have."""
        return min(self.room.revision, NEWEST_REVISION) if self.room else NEWEST_REVISION

    @property
    def seconds_left(self) -> int:
        """How long we have left to reconnect. Earlier freezes in this match count against it."""
        used = 0.0 if self.away_since is None else self._now - self.away_since
        if self.live and not self.live.match.end:
            used += self.live.frozen_ticks / SECOND
        return max(0, ceil(limits.AWAY_SECONDS - used))

    @property
    def seated(self) -> bool:
        """Whether we have a seat in a match that is not over."""
        return bool(self.live and self.live.seat is not None and not self.live.match.end)

    def ping_of(self, member: int) -> str:
        """A player's ping, as text to show."""
        return f"{self.delays[member]}ms" if member in self.delays else "-"

    # For whoever is playing

    def press(self, input: Input) -> None:
        """Give an input to our well, if we are playing."""
        if self.live:
            self.live.press(input, self._now)

    def ask(self, request: Message) -> None:
        """Ask the room for a change, such as a `Choose` or an `AddBot`.

        Choices and options show at once. If the server refuses them, its next `RoomView` puts
        them back.
        """
        if not self.room or self.away_since is not None:
            return
        if not self._request_limit.allow(self._now):
            return
        self._send(request)
        if isinstance(request, RoomOptions):
            self.room = self.room._replace(arranged=request)
        elif isinstance(request, Rename):
            self._first_hello = self._first_hello._replace(name=request.name)
        elif isinstance(request, Choose):
            self.room = _with_member(self.room, self.me._replace(choice=request))
        elif isinstance(request, Handicap) and (info := self.info_of(request.member)):
            self.room = _with_member(self.room, info._replace(strength=request.strength))

    def fresh_hello(self, want: str, room: str = "") -> Hello:
        """For a new client that has our name, and what we have chosen here."""
        hello = self._first_hello._replace(want=want, room=room, make=True, token="", attempt=0)
        if not self.room:
            return hello
        choice = self.me.choice
        return hello._replace(rules=choice.rules, watching=choice.watching and want != "quick")

    def note_activity(self) -> None:
        """Let the server know that the player has pressed a key, and so is not idle."""
        self.last_key_at = self._now
        is_due = self._now >= self._here_sent_at + HERE_SECONDS
        if is_due and self.was_admitted and self.away_since is None:
            self._here_sent_at = self._now
            self._send(Here())

    def step_out(self) -> Hello:
        """Disconnect but keep our place. A new client can resume it with the returned hello."""
        self._end(MachineProblem("they left the room"))
        self.stepped_out = True
        return self._hello._replace(attempt=self._attempts)

    def close(self) -> None:
        """Give up our place, and disconnect."""
        self._send(Leave())
        self._end(self.fault or MachineProblem("they left the room"))

    # For the host

    def advance(self, now: float) -> None:
        """Run the match up to this time, act on what has arrived, and reconnect if need be."""
        self._now = now
        if self.fault:
            return
        # If this program has been suspended, the server gave the connection up long ago. Notice
        # that before running the match, so that our well freezes where it was.
        if self._link and now - self._silent_since > self._timeout + limits.PING_SECONDS:
            self._lose_link(self._link.fault)
        if self.live:
            self.live.advance(now)
        if self._link:
            self._read_link(self._link)
        if not self._link and not self.fault and now >= self._reconnect_at:
            self._open_link()

    def work(self) -> None:
        """Write a little more of the replay, if it is behind."""
        if self.live and self._has_work:
            try:
                self.live.replay.work()
            except Problem as problem:
                self.live = None
                self._end(problem)

    def deadline(self) -> float | None:
        """When there will next be something to do, or None if there never will."""
        if self._has_work:
            return self._now
        if self.fault:
            return None
        due = self._silent_since + self._timeout + 0.001 if self._link else self._reconnect_at
        if self.away_since is not None:
            due = min(due, self._now + RETRY_SECONDS)  # for the countdown on screen
        report_due = self.live.deadline() if self.live else None
        return min(due, report_due) if report_due else due

    @property
    def _has_work(self) -> bool:
        if not self.live or not self.live.replay.behind:
            return False
        # The replay of a match that reached its end is finished even if the server has gone.
        return not self.fault or bool(self.live.match.end)

    @property
    def was_admitted(self) -> bool:
        """Whether the server has let us in, so that there is something to come back to."""
        return bool(self.member) or self.rooms is not None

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
        if self.live:
            self.live.freeze()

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

    # Messages from the server

    def _receive(self, message: Message) -> None:
        if type(message) is Ping:
            self.delays = dict(message.delays)
            self._send(Ping(message.stamp))
        elif type(message) is Welcome:
            self.member = message.member
            self._server_revision = message.newest
            self.away_since = None
            self._hello = Hello("resume", self._hello.room, token=message.token)
        elif type(message) is Elsewhere:
            self._move_to(message.socket)
        elif type(message) is RoomView:
            self.room = message
            self._hello = self._hello._replace(room=message.code)
        elif type(message) is Rooms:
            self.rooms = message.rooms
            self.away_since = None
        elif type(message) is Said:
            self.chat = self.chat._replace(lines=(*self.chat.lines, message)[-CHAT_LINES:])
            if message.member != self.member:
                self.unread, self.heard = self.unread + 1, message
        elif type(message) is Chat:
            self.chat = message
        elif type(message) is Kept:
            if self.live and self.live.start.match == message.match:
                self.live.on_server = message
        elif type(message) is Refused:
            self._receive_refusal(message)
        elif type(message) is Start:
            # After a resume we are sent the start of a match that we may have already.
            if not self.live or self.live.start.match != message.match:
                self.live = LiveMatch(message, self.member, self._send)
        elif self.live and message is not None:
            self.live.receive(message, self._now)

    def _move_to(self, socket: str) -> None:
        """Our hello holds a secret, so it is never moved off a link that is encrypted."""
        if self._own_socket or not self._is_movable:
            raise Problem("not expected here").at("type")
        schemes = ("wss://",) if self.address.socket.startswith("wss:") else ("wss://", "ws://")
        self._is_movable = socket.startswith(schemes) and socket.endswith("/ws")
        self._own_socket = socket if self._is_movable else ""
        self._close_link()

    def _receive_refusal(self, refused: Refused) -> None:
        problem = problem_in(refused)
        if not refused.final:
            self.refusals = [*self.refusals, problem][-MAX_REFUSALS:]
            if refused.reason == "abandoned":
                self.live = None
        elif self.away_since is not None and refused.reason in _TEMPORARY_REASONS:
            self._lose_link(problem)
        elif refused.reason == "away" and self._may_rejoin:
            self._rejoin()
        elif refused.reason == "retry" and self._retries < MAX_RETRIES:
            self._retry()
        else:
            self._end(problem)

    @property
    def _may_rejoin(self) -> bool:
        is_quick = self._first_hello.want == "quick" or bool(self.room and self.room.is_duel)
        was_in = self.room or self._first_hello.undecided  # as a page is that has been reloaded
        return self._hello.want == "resume" and bool(was_in) and not (is_quick or self.seated)

    def _rejoin(self) -> None:
        """Enter the room as a newcomer, having been away too long while no match was at stake.

        This happens when a phone sleeps while its owner sends the room's link to a friend.
        """
        self._close_link()
        self._hello, self._own_socket = self.fresh_hello("join", self._hello.room), ""
        self.member = 0
        self.live = None
        self.away_since = None
        self._reconnect_at = self._now

    def _retry(self) -> None:
        """Ask again shortly, because the room that we were sent to or were waiting in has gone."""
        self._close_link()
        self._own_socket = ""
        if self.member:  # we were waiting for a quick match, and may have chosen other rules
            self._hello = self._first_hello._replace(rules=self.me.choice.rules)
        else:
            self._retries += 1
        self.member = 0
        self._reconnect_at = self._now + RETRY_SECONDS


def _with_member(room: RoomView, changed: MemberInfo) -> RoomView:
    def replaced(members: tuple[MemberInfo, ...]) -> tuple[MemberInfo, ...]:
        return tuple(changed if info.member == changed.member else info for info in members)

    return room._replace(faces=replaced(room.faces), audience=replaced(room.audience))
