"""A client's end of a connection. It outlives any one link, and takes its place up again."""

from math import ceil

from chagok.core.inputs import Input
from chagok.core.problem import MachineProblem, Problem
from chagok.core.ticks import SECOND
from chagok.net import limits
from chagok.net.limits import Allowance
from chagok.net.link import Address, Connect, Link
from chagok.net.live_match import LiveMatch
from chagok.net.messages import (
    FROM_SERVER,
    Choose,
    Hello,
    Here,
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
    Start,
    Welcome,
    decode,
    encode,
    problem_in,
)

RETRY_SECONDS, MOST_RETRIES = 0.5, 20
RESUME_SECONDS = 4.0  # for the first try; a slow line gets twice as long for the later ones
HERE_SECONDS = 5.0
# A server that turns a resume away for one of these may take the next.
_PASSING = ("retry", "arrivals", "address_full", "server_full", "no_hello")


class Client:
    def __init__(self, connect: Connect, address: Address, hello: Hello, now: float) -> None:
        self.address = address
        self.member = 0
        self.rooms: tuple[Listing, ...] | None = None
        self.room: RoomView | None = None
        self.live: LiveMatch | None = None  # the latest match
        self.delays: dict[int, int] = {}  # each player's ping
        self.away_since: float | None = None
        self.refusals: list[Problem] = []  # of things that were asked for; for a screen to take
        self.stepped_out = False
        self.fault: Problem | None = None  # why it has ended
        self._connect, self._first, self._hello = connect, hello, hello
        self._link: Link | None = None
        self._now = self._heard_at = self._retry_at = self._here_at = now
        self._wishes = Allowance(limits.PRESSES_A_SECOND, limits.PRESSES_A_SECOND, now)
        self._retries, self._attempts = 0, hello.attempt
        self._open()

    @property
    def me(self) -> MemberInfo:
        faces = self.room.faces if self.room else ()
        return next((face for face in faces if face.member == self.member), MemberInfo())

    @property
    def seconds_left(self) -> int:
        """To come back in."""
        gone = 0.0 if self.away_since is None else self._now - self.away_since
        gone += self.live.frozen / SECOND if self.live and not self.live.match.end else 0
        return max(0, ceil(limits.AWAY_SECONDS - gone))

    @property
    def seated(self) -> bool:
        """In a match that is not over."""
        return bool(self.live and self.live.seat is not None and not self.live.match.end)

    def ping_of(self, member: int) -> str:
        return f"{self.delays[member]}ms" if member in self.delays else "-"

    # For whoever is playing

    def press(self, event: Input) -> None:
        if self.live:
            self.live.press(event, self._now)

    def ask(self, wish: Message) -> None:
        """A choice shows at once. If it is refused, the server's next word puts it back."""
        if self.room and self.away_since is None and self._wishes.spend(self._now):
            self._send(wish)
            if isinstance(wish, RoomOptions):
                self.room = self.room._replace(arranged=wish)
            elif isinstance(wish, Rename):
                self._first = self._first._replace(name=wish.name)
            elif isinstance(wish, Choose):
                me, faces = self.me, self.room.faces
                faces = tuple(f._replace(choice=wish) if f is me else f for f in faces)
                self.room = self.room._replace(faces=faces)

    def note_activity(self) -> None:
        """The player has pressed a key, and so is not idle."""
        if self._now >= self._here_at + HERE_SECONDS and self._settled and self.away_since is None:
            self._here_at = self._now
            self._send(Here())

    def step_out(self) -> Hello:
        """Hang up but keep the place. Another client can take it up with what this gives."""
        self._end(MachineProblem("they left the room"))
        self.stepped_out = True
        return self._hello._replace(attempt=self._attempts)

    def close(self) -> None:
        self._send(Leave())
        self._end(self.fault or MachineProblem("they left the room"))

    # For the host

    def advance(self, now: float) -> None:
        self._now = now
        if self.fault:
            return
        # After a long stop the well must stay where it was, so this comes first.
        if self._link and now - self._heard_at > self._patience + limits.PING_SECONDS:
            self._lose(self._link.fault)
        if self.live:
            self.live.advance(now)
        if link := self._link:
            closed = link.fault  # read first, or its last words could be missed
            self._take(link)
            if link is self._link and (closed or now - self._heard_at > self._patience):
                self._lose(closed)
        if not self._link and not self.fault and now >= self._retry_at:
            self._open()

    def work(self) -> None:
        if self.live and self.live.replay.behind and not self._broken:
            try:
                self.live.replay.work()
            except Problem as problem:
                self.live = None
                self._end(problem)

    def deadline(self) -> float | None:
        if self.live and self.live.replay.behind and not self._broken:
            return self._now
        if self.fault:
            return None
        due = self._heard_at + self._patience + 0.001 if self._link else self._retry_at
        if self.away_since is not None:
            due = min(due, self._now + RETRY_SECONDS)  # for the countdown on screen
        return min(due, (self.live and self.live.deadline()) or due)

    @property
    def _broken(self) -> bool:
        """A match that had ended is still written out, though the server has gone."""
        return bool(self.fault) and not (self.live and self.live.match.end)

    @property
    def _settled(self) -> bool:
        """Whether it has got in, and so has something to come back to."""
        return bool(self.member) or self.rooms is not None

    @property
    def _patience(self) -> float:
        if self.away_since is not None:
            waited = self._heard_at - self.away_since
            return RESUME_SECONDS * (2 if 1 < waited < limits.AWAY_SECONDS - RESUME_SECONDS else 1)
        return limits.SILENCE_IN_PLAY if self.seated else limits.SILENCE

    # The link

    def _open(self) -> None:
        self._link, self._heard_at = self._connect(self.address.socket), self._now
        self._attempts += 1
        self._send(self._hello._replace(attempt=self._attempts))

    def _send(self, message: Message) -> None:
        if self._link:
            self._link.send(encode(message))

    def _hang_up(self) -> None:
        if self._link:
            self._link.close()
        self._link = None
        if self.live:
            self.live.freeze()

    def _lose(self, cause: Problem | None) -> None:
        if not self._settled:
            self._end(cause or MachineProblem("the server does not answer"))
            return
        self._hang_up()
        first = self.away_since is None
        self.away_since = self._now if self.away_since is None else self.away_since
        self._retry_at = self._now + RETRY_SECONDS * (not first)
        if not first and not self.seconds_left:
            self._end(
                MachineProblem(
                    "the server could not be reached again in time, and may have stopped"
                )
            )

    def _end(self, fault: Problem) -> None:
        self._hang_up()
        self.fault = fault

    def _take(self, link: Link) -> None:
        for data in link.take():
            if link is not self._link:
                return
            self._heard_at = self._now
            try:
                self._hear(decode(data, FROM_SERVER))
            except Problem as problem:
                self._end(MachineProblem("the server made no sense: {cause}", cause=problem.phrase))

    def _hear(self, message: Message) -> None:
        if type(message) is Ping:
            self.delays = dict(message.delays)
            self._send(Ping(message.stamp))
        elif type(message) is Welcome:
            self.member, self.away_since = message.member, None
            self._hello = Hello("resume", self._hello.room, token=message.token)
        elif type(message) is RoomView:
            self.room, self._hello = message, self._hello._replace(room=message.code)
        elif type(message) is Rooms:
            self.rooms, self.away_since = message.rooms, None
        elif type(message) is Refused:
            self._refused(message)
        elif type(message) is Start:
            if not self.live or self.live.start.match != message.match:
                self.live = LiveMatch(message, self.member, self._send)
        elif self.live and message is not None:
            self.live.hear(message, self._now)

    def _refused(self, refused: Refused) -> None:
        problem = problem_in(refused)
        if not refused.final:
            self.refusals.append(problem)
            self.live = None if refused.reason == "abandoned" else self.live
        elif self.away_since is not None and refused.reason in _PASSING:
            self._lose(problem)
        elif refused.reason == "away" and self._may_come_in_again:
            self._come_in_again()
        elif refused.reason == "retry" and self._retries < MOST_RETRIES:
            self._search_again()
        else:
            self._end(problem)

    @property
    def _may_come_in_again(self) -> bool:
        return self._first.want in ("create", "join") and bool(self.room) and not self.seated

    def _come_in_again(self) -> None:
        """Nothing was at stake. A phone sleeps like this while its owner sends the room's link."""
        assert self.room
        self._hang_up()
        rules, _, watching, _ = self.me.choice
        self._hello = self._first._replace(
            want="join", room=self.room.code, make=True, rules=rules, watching=watching
        )
        self.member, self.live, self.away_since, self._retry_at = 0, None, None, self._now

    def _search_again(self) -> None:
        """The place that we were sent to, or were waiting in, has come to nothing."""
        self._hang_up()
        self._retries += not self.member
        if self.member:
            self._hello = self._first._replace(rules=self.me.choice.rules)
        self.member, self._retry_at = 0, self._now + RETRY_SECONDS
