"""A room on a server: who is in it, what they have chosen, and when its matches start.

A room takes turns between waiting and playing. While it waits, members choose their rules and say
that they are ready. While it plays, a `Referee` runs the match, and the room passes it the players'
moves and lets it know who comes and goes.
"""

from collections.abc import Callable
from typing import Literal, Protocol

from chagok.core.exchange import exchange_in
from chagok.core.rules import NEWEST_REVISION
from chagok.match.games import rule_sets_in
from chagok.match.setup import MAX_SEATS, VERSUS_COUNTDOWN, Setup, versus_setup
from chagok.net.encoding import encode, encode_refusal
from chagok.net.limits import AWAY_SECONDS, Limits
from chagok.net.member import Member, MemberConnection, with_unique_name
from chagok.net.messages import (
    AddBot,
    Choose,
    Hello,
    Here,
    Leave,
    Listing,
    MemberInfo,
    Message,
    Moves,
    Remove,
    Rename,
    RoomOptions,
    RoomView,
    Start,
    Welcome,
)
from chagok.net.older_text import ANY_TEXT_REVISION, older_name
from chagok.net.reasons import Refusal
from chagok.net.referee import Referee
from chagok.net.revisions import can_follow, nearest_rule_set, require_rule_set, shared_revision

# A match starts this long after everybody is ready, so that somebody who is just arriving gets in.
START_DELAY_SECONDS = 1.0

# The room has opened, a match has started or finished, or a member has been removed.
LogEntry = Literal["opened", "started", "finished", "dropped"]


class RoomServices(Protocol):
    """What rooms need from the outside world. A server provides it, and so does a test."""

    limits: Limits
    stopping: bool  # the server is shutting down, so no more matches may start

    def random(self, limit: int) -> int:
        """A random number from 0 up to `limit`, not including it."""

    def new_token(self) -> str:
        """A secret that nobody can guess."""

    def start_bot(self, code: str, token: str, level: int, address: str) -> None:
        """Start a bot for somebody at this address, or raise a `Refusal`.

        The bot will connect to the room with this token.
        """

    def name_key(self, name: str) -> str:
        """Names that could be taken for one another have the same key."""

    def check_guest_name(self, name: str, then: Callable[[str], None]) -> None:
        """Find what a guest who wants this name may be called. `then` may be called later."""

    def log(self, code: str, entry: LogEntry, detail: str = "") -> None:
        """Record something that has happened in a room."""


class Room:
    """One room. `hello` is from the person who opens it, who must then be admitted like anyone."""

    def __init__(self, code: str, hello: Hello, services: RoomServices) -> None:
        self.code = code
        self._quick = hello.want == "quick"
        self.options = RoomOptions(listed=hello.listed and not self._quick)
        self.members: list[Member] = []  # in the order in which they came
        self.playing = False
        self.referee: Referee | None = None  # kept after its match, for whoever missed the end
        self._services = services
        self._seated: list[Member] = []  # the players of the latest match, by seat
        self._members_added = 0
        self._matches_started = 0
        self._ready_since: float | None = None
        self._changed = False  # since the members were last sent a `RoomView`

    @property
    def players(self) -> list[Member]:
        """The members who will have a seat in the next match."""
        return [member for member in self.members if not member.watching]

    @property
    def host(self) -> Member | None:
        """The person who has been here longest. Players come before spectators."""
        return next((m for m in (*self.players, *self.members) if not m.info.bot), None)

    @property
    def revision(self) -> int:
        """The revision of the rules that the next match would have."""
        host = self.host
        return shared_revision([*self.players, host] if host else self.players)

    @property
    def _match_revision(self) -> int | None:
        """The revision of the match that is being played, if there is one."""
        return self.referee.start.setup.revision if self.referee and self.playing else None

    @property
    def searching(self) -> bool:
        """Whether somebody is waiting here for an opponent in a quick match."""
        if not self._quick or self._matches_started:
            return False
        players = self.players
        return len(players) == 1 and players[0].connection is not None

    def member_with_token(self, token: str) -> Member | None:
        """The member whose place this token resumes."""
        return next((member for member in self.members if member.token == token), None)

    def in_play(self, member: Member) -> bool:
        """Whether this member has a well that is still going."""
        return bool(self.referee and member.seat is not None and self.referee.playing(member.seat))

    def listing(self) -> Listing:
        """The room, as the lobby's list shows it."""
        host = self.host.info.name if self.host else ""
        return Listing(self.code, host, len(self.players), self.playing)

    def pings(self) -> tuple[tuple[int, int], ...]:
        """Each player's number and ping, for a `Ping` message."""
        return tuple([(member.number, member.ping) for member in self.players])

    # Coming and going

    def admit(self, hello: Hello, now: float) -> Member:
        """Make a place for a newcomer, or raise a `Refusal`. If the seats are full, they watch."""
        quick = hello.want == "quick"
        if quick and self.members and not self.searching:
            raise Refusal("retry")
        revision = min(self.revision, hello.newest)  # if they come in as a player
        if quick:
            hello = hello._replace(rules=nearest_rule_set(hello.rules, revision))
            for member in self.players:
                member.choose(rules=nearest_rule_set(member.info.choice.rules, revision))
        watching = (hello.watching and not quick) or len(self.players) >= MAX_SEATS
        if watching:
            self._require_space_to_watch()
        else:
            require_rule_set(hello.rules, revision)
        if not can_follow(hello.newest, self.players, self._match_revision):
            raise Refusal("newer_rules")
        for member in self.members:  # whoever was waiting for company has not been idle
            member.active_at = now
        choice = Choose(hello.rules, watching=watching, ready=quick)
        return self._add_member(hello.name, choice, self._services.new_token(), hello.newest, now)

    def _add_member(
        self, name: str, choice: Choose, token: str, revision: int, now: float, bot: int = 0
    ) -> Member:
        self._members_added += 1
        info = MemberInfo(self._members_added, bot=bot, choice=choice, away=True)
        member = Member(with_unique_name(info, name, self.members), token, revision, now)
        self.members.append(member)
        self._remove_outdated_spectators(self._match_revision, now)
        return member

    def _remove_outdated_spectators(self, match_revision: int | None, now: float) -> None:
        """This must come before they are sent anything that they could not read."""
        for member in self.members.copy():
            if not can_follow(member.revision, self.players, match_revision):
                self.remove(member, Refusal("newer_rules"), now)

    def _require_free_seat(self) -> None:
        if len(self.players) >= MAX_SEATS:
            raise Refusal("seats", MAX_SEATS)

    def _require_space_to_watch(self) -> None:
        if len(self.members) - len(self.players) >= self._services.limits.spectators:
            raise Refusal("room_full")

    def connect(self, member: Member, connection: MemberConnection, now: float) -> None:
        """Give a member a new connection, and send them the room and any match that they need."""
        if member.connection:
            member.connection.refuse(Refusal("replaced"))
            self.mark_away(member, now)
        member.connection = connection
        member.info = member.info._replace(away=False)
        self._changed = True
        member.send(encode(Welcome(member.number, member.token)))
        member.send(encode(self._view_for(member)))
        if self.playing:
            member.saw_match = True
        if not self.referee or not member.saw_match:
            return
        if self.referee.abandoned:
            member.send(encode_refusal(Refusal("abandoned"), final=False))
        else:
            for message in self.referee.catch_up(member.seat, now):
                member.send(encode(message))

    def mark_away(self, member: Member, now: float) -> None:
        """Note that a member's connection is lost. Their place is kept for a while."""
        member.connection = None
        member.away_since = now
        member.info = member.info._replace(away=True)
        self._changed = True
        if self.referee and member.seat is not None:
            self.referee.mark_away(member.seat)

    def remove(self, member: Member, refusal: Refusal, now: float) -> None:
        """Take a member's place away, and send them the reason. A player forfeits their match."""
        if member not in self.members:
            return
        self.members.remove(member)
        self._changed = True
        if refusal.reason != "left":
            self._services.log(self.code, "dropped", refusal.reason)
        if member.connection:
            member.connection.refuse(refusal)
            member.connection = None
        if self.referee and member.seat is not None:
            self.referee.forfeit(member.seat, refusal, now)

    def close(self, refusal: Refusal) -> None:
        """Remove everybody at once. Nobody forfeits, so nobody wins by being the last to go."""
        for member in self.members:
            if member.connection:
                member.connection.refuse(refusal)
        self.members = []
        self._seated = []
        self.referee = None
        self.playing = False

    # Messages from members

    def receive(self, member: Member, message: Message, data: bytes, now: float) -> None:
        """Act on a message, which arrived as `data`. Raises a `Problem` if its sender must go."""
        if type(message) is Moves:
            if not self.referee or member.seat is None:
                raise Refusal("impossible")
            self.referee.receive(member.seat, message, data, now)
        elif isinstance(message, Here):
            self._mark_active(member, now)
        elif isinstance(message, Leave):
            self.remove(member, Refusal("left"), now)
        else:
            # Even after a refusal a new view is sent, to undo what the client has shown early.
            self._changed = True
            self._mark_active(member, now)
            try:
                if isinstance(message, Choose | Rename):
                    self._change_member(member, message, now)
                else:
                    self._change_room(member, message, now)
            except Refusal as refusal:
                member.send(encode_refusal(refusal, final=False))

    def _mark_active(self, member: Member, now: float) -> None:
        """Spectators count as active too, since they may sit still while anybody else is busy."""
        for other in self.members:
            if other is member or other.watching:
                other.active_at = now

    def _change_member(self, member: Member, request: Choose | Rename, now: float) -> None:
        """Carry out a request that anybody may make, or raise a `Refusal`."""
        if self.playing and member.seat is not None:
            raise Refusal("in_match")
        if isinstance(request, Rename):
            member.info = with_unique_name(member.info, request.name, self.members)
            return
        if member.watching and not request.watching:
            self._require_free_seat()
        elif request.watching and not member.watching:
            self._require_space_to_watch()
        if not request.watching:
            require_rule_set(request.rules, min(self.revision, member.revision))
        member.info = member.info._replace(choice=request)
        self._remove_outdated_spectators(self._match_revision, now)

    def _change_room(self, member: Member, request: Message, now: float) -> None:
        """Carry out a request that only the host may make, or raise a `Refusal`."""
        if member is not self.host:
            raise Refusal("not_host")
        if self.playing:
            raise Refusal("in_match")
        if isinstance(request, RoomOptions):
            self.options = request
            self._ready_since = None
        elif isinstance(request, AddBot):
            self._add_bot(request, now)
        elif isinstance(request, Remove):
            for other in self.members.copy():
                if other.number == request.member:
                    self.remove(other, Refusal("removed"), now)

    def _add_bot(self, request: AddBot, now: float) -> None:
        """The bot's place begins as that of somebody who is away, and the bot resumes it."""
        self._require_free_seat()
        require_rule_set(request.rules, self.revision)
        token = self._services.new_token()
        self._services.start_bot(self.code, token, request.level, "")
        choice = Choose(request.rules, request.team)
        self._add_member(f"Bot {request.level}", choice, token, NEWEST_REVISION, now, request.level)

    # Time

    def advance(self, now: float) -> None:
        """Do whatever has come due. This is called about ten times a second."""
        self._remove_absent_members(now)
        if self.playing and self.referee:
            self._advance_match(self.referee, now)
        elif self._services.stopping:
            # Wait for any player who is away, since they have yet to learn how the match ended.
            if all(member.connection or member.seat is None for member in self.members):
                self.close(Refusal("stopping"))
        else:
            self._start_match_when_ready(now)
        if self.members and all(member.info.bot for member in self.members):
            self.close(Refusal("left"))
        if self._changed:  # sent from here, so that a burst of changes costs one message each
            self._changed = False
            for member in self.members:
                member.send(encode(self._view_for(member)))

    def _remove_absent_members(self, now: float) -> None:
        idle = self._services.limits.idle
        for member in self.members.copy():
            if not member.connection and now - member.away_since > AWAY_SECONDS:
                self.remove(member, Refusal("away", AWAY_SECONDS), now)
            elif not (self.playing or member.info.bot) and now - member.active_at > idle:
                self.remove(member, Refusal("idle", idle), now)

    def _start_match_when_ready(self, now: float) -> None:
        if not self._all_ready():
            self._ready_since = None
        elif self._ready_since is None:
            self._ready_since = now
        elif now - self._ready_since >= START_DELAY_SECONDS:
            self._start_match(now)

    def _all_ready(self) -> bool:
        players, host = self.players, self.host
        # A player with no team is a side alone. Negative numbers cannot clash with a team's.
        sides = {member.info.choice.team or -member.number for member in players}
        if len(sides) < 2 or not host:
            return False
        # A host who only watches must be ready too, or bots would play one another for ever.
        return all(member.info.choice.ready and member.connection for member in (*players, host))

    def _start_match(self, now: float) -> None:
        revision = self.revision
        self._remove_outdated_spectators(revision, now)
        self._seated = self.players
        for member in self.members:
            member.seat = self._seated.index(member) if member in self._seated else None
            member.saw_match = True
            member.choose(ready=False)
        self._ready_since = None
        self._matches_started += 1
        self.playing = self._changed = True

        players = [member.info for member in self._seated]
        seed = self._services.random(2**32)
        setup = _online_setup(players, seed, self.options.first_to, revision)
        start = Start(self._matches_started, tuple(info.member for info in players), setup)
        self.referee = Referee(start, now, self)
        self._services.log(self.code, "started", f"{len(players)} players")

    def _advance_match(self, referee: Referee, now: float) -> None:
        referee.advance(now)
        for seat, refusal in referee.lagging_seats(now).items():
            self.remove(self._seated[seat], refusal, now)
        idle = self._services.limits.idle
        if referee.match.end:
            self._finish_match(referee.match.winners or [], now)
            self._services.log(self.code, "finished", referee.match.end.value)
        elif referee.abandoned:
            self.playing = False
            self._changed = True
            self.send_to_all(encode_refusal(Refusal("abandoned"), final=False))
        elif now - referee.last_key_at > idle:
            self.close(Refusal("idle", idle))

    def _finish_match(self, winners: list[int], now: float) -> None:
        self.playing = False
        self._changed = True
        for member in self.members:
            member.active_at = now
            if member.seat in winners:
                member.info = member.info._replace(wins=member.info.wins + 1)

    # Messages to members

    def send_to_all(self, data: bytes, except_seat: int | None = None) -> None:
        """Send to every player and spectator, leaving out at most one seat."""
        for member in self.members:
            if except_seat is None or member.seat != except_seat:
                member.send(data)

    def send_to_seat(self, seat: int, data: bytes) -> None:
        """Send to one player of the latest match."""
        self._seated[seat].send(data)

    def _view_for(self, viewer: Member) -> RoomView:
        """Spectators are only counted, except that a spectator is shown their own details."""
        players = self.players
        shown = players if viewer in players else [*players, viewer]
        return RoomView(
            code=self.code,
            host=self.host.number if self.host else 0,
            arranged=self.options,
            searching=self.searching,
            playing=self.playing,
            faces=tuple(member.info for member in shown),
            spectators=len(self.members) - len(players),
            revision=self.revision,
        )


def _online_setup(players: list[MemberInfo], seed: int, first_to: int, revision: int) -> Setup:
    # Everybody gets the same replay, and the oldest client must be able to open it.
    if revision < ANY_TEXT_REVISION:
        players = [info._replace(name=older_name(info.name, info.member)) for info in players]
    rules = [rule_sets_in(revision)[info.choice.rules] for info in players]
    no_handicaps = [100] * len(players)
    setup = versus_setup(rules, seed, no_handicaps)
    seats = [
        seat._replace(name=info.name, team=info.choice.team, bot=info.bot)
        for seat, info in zip(setup.seats, players, strict=True)
    ]
    return setup._replace(
        seats=tuple(seats),
        countdown=VERSUS_COUNTDOWN,
        scored=False,
        first_to=first_to,
        exchange=exchange_in(revision),
        online=True,
        revision=revision,
    )
