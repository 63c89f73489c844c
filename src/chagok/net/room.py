"""A room on a server: who is in it, what they have chosen, and their match."""

from typing import TYPE_CHECKING, Protocol

from chagok.match.games import RULE_SETS
from chagok.match.setup import MAX_SEATS, VERSUS_COUNTDOWN, versus_setup
from chagok.net.encoding import encode, encode_refusal
from chagok.net.limits import AWAY_SECONDS, Limits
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
from chagok.net.reasons import Refusal
from chagok.net.referee import Referee

if TYPE_CHECKING:
    from chagok.net.line import Line

GATHER_SECONDS = 1.0  # between everyone being ready and the match, for whoever is just behind


class Staff(Protocol):
    """What a room needs from the process that it is in."""

    limits: Limits
    stopping: bool

    def random(self, limit: int) -> int: ...

    def token(self) -> str: ...

    def hire(self, code: str, token: str, level: int) -> None:
        """Start a bot that takes the place that this token holds, or raise a Refusal."""

    def note(self, event: str, code: str, detail: str = "") -> None:
        """For the log and the metrics."""


class Member:
    def __init__(self, face: MemberInfo, token: str, now: float) -> None:
        self.face, self.token = face, token
        self.line: Line | None = None
        self.seat: int | None = None  # in the latest match
        self.away_since = self.active_at = now
        self.following = False  # has been told of that match, and so is owed its end
        self.attempt = 0
        self.delay = 0  # milliseconds, there and back

    def send(self, data: bytes) -> None:
        if self.line:
            self.line.wire.send(data)


class Room:
    def __init__(self, code: str, hello: Hello, staff: Staff) -> None:
        self.code = code
        self._quick = hello.want == "quick"
        self.arranged = RoomOptions(listed=hello.listed and not self._quick)
        self.members: list[Member] = []
        self.referee: Referee | None = None  # kept when it is over, for a player who is away
        self.playing = False
        self._staff = staff
        self._seated: list[Member] = []
        self._joined = self._matches = 0
        self._ready_since: float | None = None
        self._changed = False

    @property
    def players(self) -> list[Member]:
        return [member for member in self.members if not member.face.choice.watching]

    @property
    def host(self) -> Member | None:
        """The person who has been here longest. Players come before spectators."""
        return next((m for m in (*self.players, *self.members) if not m.face.bot), None)

    @property
    def searching(self) -> bool:
        """Whether somebody is waiting here for a quick match."""
        players = self.players if self._quick and not self._matches else []
        return len(players) == 1 and bool(players[0].line)

    def holder_of(self, token: str) -> Member | None:
        return next((member for member in self.members if member.token == token), None)

    def listing(self) -> Listing:
        host = self.host.face.name if self.host else ""
        return Listing(self.code, host, len(self.players), self.playing)

    # Coming and going

    def admit(self, hello: Hello, now: float) -> Member:
        """With every seat taken, a newcomer watches."""
        quick, players = hello.want == "quick", self.players
        if quick and self.members and not self.searching:
            raise Refusal("retry")
        watching = (hello.watching and not quick) or len(players) >= MAX_SEATS
        if watching and not self._space_to_watch():
            raise Refusal("room_full")
        for member in self.members:  # whoever was waiting for company has not been idle
            member.active_at = now
        return self._add(hello.name, 0, Choose(hello.rules, 0, watching, quick), now)

    def _space_to_watch(self) -> bool:
        return len(self.members) - len(self.players) < self._staff.limits.spectators

    def _add(self, name: str, bot: int, choice: Choose, now: float, token: str = "") -> Member:
        self._joined += 1
        face = self._named(MemberInfo(self._joined, "", bot, choice, away=True), name)
        self.members.append(Member(face, token or self._staff.token(), now))
        return self.members[-1]

    def _named(self, face: MemberInfo, name: str) -> MemberInfo:
        """No two in a room are called the same."""
        wanted = name = name or f"Player {face.member}"
        taken, count = {m.face.name for m in self.members if m.face.member != face.member}, 1
        while name in taken:
            count += 1
            name = wanted + ("abcdefgh"[count - 1] if face.bot and count <= 8 else f" ({count})")
        return face._replace(name=name)

    def connect(self, member: Member, line: "Line", now: float) -> None:
        if member.line:
            member.line.dismiss(Refusal("replaced"))
            self.lose(member, now)
        member.line, member.face = line, member.face._replace(away=False)
        self._changed = True
        member.send(encode(Welcome(member.face.member, member.token)))
        member.send(encode(self._view(member)))
        member.following |= self.playing
        if self.referee and member.following and self.referee.abandoned:
            member.send(encode_refusal(Refusal("abandoned"), final=False))
        elif self.referee and member.following:
            for message in self.referee.catch_up(member.seat, now):
                member.send(encode(message))

    def lose(self, member: Member, now: float) -> None:
        """Their connection has gone. Their place is kept."""
        member.line, member.away_since = None, now
        member.face = member.face._replace(away=True)
        self._changed = True
        if self.referee and member.seat is not None:
            self.referee.lose(member.seat)

    def expel(self, member: Member, refusal: Refusal, now: float) -> None:
        if member not in self.members:
            return
        self.members.remove(member)
        self._changed = True
        if refusal.reason != "left":
            self._staff.note("dropped", self.code, refusal.reason)
        if member.line:
            member.line.dismiss(refusal)
            member.line = None
        if self.referee and member.seat is not None:
            self.referee.forfeit(member.seat, refusal, now)

    def close(self, refusal: Refusal) -> None:
        """Nobody forfeits, so nobody wins by being the last to go."""
        for member in self.members:
            if member.line:
                member.line.dismiss(refusal)
        self.members, self._seated, self.referee, self.playing = [], [], None, False

    # What members ask

    def hear(self, member: Member, message: Message, data: bytes, now: float) -> None:
        """Raises a Problem if they are to be dropped."""
        if type(message) is Moves:
            if not self.referee or member.seat is None:
                raise Refusal("impossible")
            self.referee.hear(member.seat, message, data, now)
        elif isinstance(message, Here):
            self._stir(member, now)
        elif isinstance(message, Leave):
            self.expel(member, Refusal("left"), now)
        else:
            self._changed = True
            self._stir(member, now)
            try:
                self._grant(member, message, now)
            except Refusal as refusal:
                member.send(encode_refusal(refusal, final=False))

    def _stir(self, member: Member, now: float) -> None:
        """A spectator is idle only when everybody is."""
        for other in self.members:
            if other is member or other.face.choice.watching:
                other.active_at = now

    def _grant(self, member: Member, wish: Message, now: float) -> None:
        if self.playing and member.seat is not None and isinstance(wish, Choose | Rename):
            raise Refusal("in_match")
        if isinstance(wish, Choose):
            self._choose(member, wish)
        elif isinstance(wish, Rename):
            member.face = self._named(member.face, wish.name)
        elif member is not self.host:
            raise Refusal("not_host")
        elif self.playing:
            raise Refusal("in_match")
        elif isinstance(wish, RoomOptions):
            self.arranged, self._ready_since = wish, None
        elif isinstance(wish, AddBot):
            self._need_a_seat()
            self._staff.hire(self.code, token := self._staff.token(), wish.level)
            self._add(f"Bot {wish.level}", wish.level, Choose(wish.rules, wish.team), now, token)
        elif isinstance(wish, Remove):
            for other in [m for m in self.members if m.face.member == wish.member]:
                self.expel(other, Refusal("removed"), now)

    def _choose(self, member: Member, choice: Choose) -> None:
        if member.face.choice.watching and not choice.watching:
            self._need_a_seat()
        elif choice.watching and not member.face.choice.watching and not self._space_to_watch():
            raise Refusal("room_full")
        member.face = member.face._replace(choice=choice)

    def _need_a_seat(self) -> None:
        if len(self.players) >= MAX_SEATS:
            raise Refusal("seats", MAX_SEATS)

    # Time

    def sweep(self, now: float) -> None:
        idle = self._staff.limits.idle
        for member in self.members.copy():
            if not member.line and now - member.away_since > AWAY_SECONDS:
                self.expel(member, Refusal("away", AWAY_SECONDS), now)
            elif not (self.playing or member.face.bot) and now - member.active_at > idle:
                self.expel(member, Refusal("idle", idle), now)
        if self.playing and self.referee:
            self._follow(self.referee, now)
        elif self._staff.stopping:
            # A player who is away has yet to hear how the match ended.
            if all(member.line or member.seat is None for member in self.members):
                self.close(Refusal("stopping"))
        elif not self._all_ready():
            self._ready_since = None
        elif self._ready_since is None:
            self._ready_since = now
        elif now - self._ready_since >= GATHER_SECONDS:
            self._start(now)
        if self.members and all(member.face.bot for member in self.members):
            self.close(Refusal("left"))
        if self._changed:  # at most once a sweep, however much is changed
            self._changed = False
            for member in self.members:
                member.send(encode(self._view(member)))

    def _all_ready(self) -> bool:
        players, host = self.players, self.host
        sides = {member.face.choice.team or -member.face.member for member in players}
        needed = [*players, host] if host else []  # or bots would play on for ever
        return (
            len(sides) > 1 and bool(needed) and all(m.face.choice.ready and m.line for m in needed)
        )

    def _start(self, now: float) -> None:
        self._seated, self._ready_since = self.players, None
        for member in self.members:
            member.seat = self._seated.index(member) if member in self._seated else None
            member.following = True
            member.face = member.face._replace(choice=member.face.choice._replace(ready=False))
        faces = [member.face for member in self._seated]
        rules = [RULE_SETS[face.choice.rules] for face in faces]
        setup = versus_setup(rules, self._staff.random(2**32), [100] * len(faces))
        seats = [
            seat._replace(name=face.name, team=face.choice.team, bot=face.bot)
            for seat, face in zip(setup.seats, faces, strict=True)
        ]
        setup = setup._replace(
            seats=tuple(seats),
            countdown=VERSUS_COUNTDOWN,
            scored=False,
            first_to=self.arranged.first_to,
            online=True,
        )
        self._matches += 1
        self.playing = self._changed = True
        start = Start(self._matches, tuple(face.member for face in faces), setup)
        self.referee = Referee(start, now, self._tell_all, self._tell)
        self._staff.note("started", self.code, f"{len(faces)} players")

    def _follow(self, referee: Referee, now: float) -> None:
        for seat, refusal in referee.sweep(now):
            self.expel(self._seated[seat], refusal, now)
        if referee.match.end:
            self.playing, self._changed = False, True
            for member in self.members:
                won = member.seat in (referee.match.winners or ())
                member.face = member.face._replace(wins=member.face.wins + won)
                member.active_at = now
            self._staff.note("finished", self.code, referee.match.end.value)
        elif referee.abandoned:
            self.playing, self._changed = False, True
            self._tell_all(encode_refusal(Refusal("abandoned"), final=False), None)
        elif now - referee.keyed_at > self._staff.limits.idle:
            self.close(Refusal("idle", self._staff.limits.idle))

    # What members are told

    def _tell_all(self, data: bytes, but: int | None) -> None:
        for member in self.members:
            if member.line and (but is None or member.seat != but):
                member.line.wire.send(data)

    def _tell(self, seat: int, data: bytes) -> None:
        self._seated[seat].send(data)

    def _view(self, viewer: Member) -> RoomView:
        """Of the spectators, only the viewer has a face."""
        players = self.players
        faces = tuple(member.face for member in dict.fromkeys([*players, viewer]))
        host = self.host.face.member if self.host else 0
        spectators = len(self.members) - len(players)
        return RoomView(
            self.code, host, self.arranged, self.searching, self.playing, faces, spectators
        )

    def delays(self) -> tuple[tuple[int, int], ...]:
        return tuple([(member.face.member, member.delay) for member in self.players])

    def in_play(self, member: Member) -> bool:
        return bool(self.referee and member.seat is not None and self.referee.playing(member.seat))
