"""A client: what one player knows of a server, and what they can ask of it.

`reconnecting.py` has the connection that keeps it up to date.
"""

from math import ceil

from chagok.core.inputs import Input
from chagok.core.problem import MachineProblem, Problem
from chagok.core.rules import FIRST_REVISION, NEWEST_REVISION
from chagok.core.ticks import SECOND
from chagok.match.games import Rules
from chagok.net import limits
from chagok.net.limits import RateLimit
from chagok.net.link import Address, Connect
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
from chagok.net.reasons import Refusal
from chagok.net.reconnecting import RETRY_SECONDS, Reconnecting
from chagok.net.room_rules import made_consistent

MAX_RETRIES = 20  # when the server keeps answering "retry"
MAX_REFUSALS = 20  # that wait to be shown
HERE_SECONDS = 5.0  # the least time between two `Here` messages
# A server that refuses a resume for one of these reasons may accept the next attempt.
_TEMPORARY_REASONS = ("retry", "arrivals", "address_full", "server_full", "no_hello")


class Client(Reconnecting):
    """One place in a room, or a view of the lobby's list, depending on what `hello` wants.

    Its owner calls `advance` whenever the link wakes it or `deadline` has come, and `work` when
    there is nothing more urgent to do. Screens read its attributes, and call `press` and `ask`.
    """

    def __init__(self, connect: Connect, address: Address, hello: Hello, now: float) -> None:
        self.member = 0  # our number in the room, or 0 until we have one
        self.rooms: tuple[Listing, ...] | None = None  # the lobby's list, if we asked for it
        self.room: RoomView | None = None
        self.live: LiveMatch | None = None  # the latest match
        self.delays: dict[int, int] = {}  # each player's ping in milliseconds, by member
        self.refusals: list[Problem] = []  # requests that were refused, for a screen to show
        self.chat = Chat()
        self.unread = 0  # lines of it, by others. A screen that shows them puts this back to 0
        self.heard: Said | None = None  # the latest of those, until it has been announced
        self.stepped_out = False
        self.last_key_at = now
        self.wants_another = False  # opponent. A screen sets this, for the room's screen to act on

        self.takes_own_rules = False  # whether the server does
        self._server_revision = FIRST_REVISION
        self._first_hello = hello  # for starting afresh
        self._retries = 0
        self._request_limit = RateLimit(limits.PRESSES_A_SECOND, limits.PRESSES_A_SECOND, now)
        self._here_sent_at = now
        super().__init__(connect, address, hello, now)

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

    def bring_rules(self, rules: Rules) -> None:
        """Have our room play by these, or raise a Problem that says why it cannot."""
        assert self.room
        if self.room.arranged.own == rules:
            return
        if not self.takes_own_rules:
            raise Problem("this server's Chagok is too old for them")
        if not self.is_host:
            raise Problem("the room is open already, and only its host can choose the rules")
        if self.room.playing:
            raise Refusal("in_match")
        self.ask(made_consistent(self.room.arranged._replace(own=rules), self.me.choice.rules))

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
        self._notice_suspension()  # before running the match, so that our well freezes where it was
        if self.live:
            self.live.advance(now)
        self._advance_link()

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
        due = self._link_deadline()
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

    def _close_link(self) -> None:
        super()._close_link()
        if self.live:
            self.live.freeze()

    # Messages from the server

    def _receive(self, message: Message) -> None:
        if type(message) is Ping:
            self.delays = dict(message.delays)
            self._send(Ping(message.stamp))
        elif type(message) is Welcome:
            self.member = message.member
            self._server_revision = message.newest
            self.takes_own_rules = message.rule_files > 1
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
