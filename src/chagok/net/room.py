"""A room on a server: it takes its members' messages, keeps them up to date, and starts matches.

A room takes turns between waiting and playing. While it waits, members choose their rules and say
that they are ready, and its `Seating` says what is allowed. While it plays, a `Referee` runs the
match, and the room passes it the players' moves and lets it know who comes and goes.
"""

from functools import partial

from chagok.core.rules import NEWEST_REVISION
from chagok.match.games import RULE_FILE_VERSION
from chagok.net import messages
from chagok.net.arranged_referee import ArrangedReferee
from chagok.net.chat import RoomChat
from chagok.net.encoding import encode, encode_refusal
from chagok.net.finished import finished_match
from chagok.net.identity import Identity
from chagok.net.idleness import idle_warning
from chagok.net.limits import AWAY_SECONDS
from chagok.net.member import Member, MemberConnection
from chagok.net.messages import Hello, Listing, Message, Moves
from chagok.net.pairing import Pairing
from chagok.net.reasons import Refusal
from chagok.net.referee import Referee
from chagok.net.room_rules import online_setup
from chagok.net.room_services import RoomServices
from chagok.net.room_views import listing_of, send_view
from chagok.net.seating import Seating

# A match starts this long after everybody is ready, so that somebody who is just arriving gets in.
START_DELAY_SECONDS = 1.0
NO_SHOW_SECONDS = 10.0  # for two who have been paired to come
_WHY_NO_HOST = {"room": "not_host", "quick": "quick_match"}


class Room:
    """One room. A person opens it with their hello, and must then be admitted like anyone.

    Or the server opens it, for two players whom it has paired. They play one match there.
    """

    def __init__(
        self, code: str, opener: Hello | Pairing, services: RoomServices, now: float
    ) -> None:
        self.code = code
        self.seating = Seating(code, opener, services)
        self.roster = self.seating.roster
        self.referee: Referee | None = None  # kept after its match, for whoever missed the end
        self._services = services
        self._chat = RoomChat(self.roster, now)
        self._seated: list[Member] = []  # the players of the latest match, by seat
        self._opened_at = now
        self._kept: messages.Kept | None = None  # the latest match, once it has been stored
        self._ready_since: float | None = None
        self._advanced_at = now
        self._is_closed = False
        self._changed = False  # since the members were last sent a `RoomView`

    @property
    def members(self) -> list[Member]:
        return self.roster.members

    @property
    def players(self) -> list[Member]:
        return self.roster.players

    @property
    def playing(self) -> bool:
        return self.seating.playing

    @property
    def searching(self) -> bool:
        """Whether somebody is waiting here for an opponent in a quick match."""
        return self.seating.searching

    @property
    def held_seats(self) -> tuple[int, ...]:
        """The accounts that were paired to play here, and still have that match to play."""
        pairing = self.seating.pairing
        if not pairing or self._is_closed:
            return ()
        if not self.seating.matches_started:
            return pairing.players
        return tuple(member.who.player for member in self.players) if self.playing else ()

    def in_play(self, member: Member) -> bool:
        """Whether this member has a well that is still going."""
        return bool(self.referee and member.seat is not None and self.referee.playing(member.seat))

    def listing(self) -> Listing | None:
        """The room as the lobby's list shows it, if it does."""
        return listing_of(self.code, self.seating, self._seated)

    def pings(self) -> tuple[tuple[int, int], ...]:
        """Each player's number and ping, for a `Ping` message."""
        return tuple([(member.number, member.ping) for member in self.players])

    # Coming and going

    def admit(self, hello: Hello, who: Identity, now: float) -> Member:
        """Give somebody the place that they have here, or a new one, or raise a `Refusal`."""
        if hello.want == "quick" and self.members and not self.searching:
            raise Refusal("retry")
        member = self.roster.place_of(hello, who, now)
        if not member:
            member = self.seating.admit(hello, who, now)
        elif self.seating.can_be_followed_by(hello.newest, hello.rule_files):
            if self._is_bound_to_play(member):
                # The result is that account's, even if the device has lost it or changed it since.
                who = member.who._replace(address=who.address, device=who.device)
            self.roster.take_over(member, hello, who, self._services.new_token())
            member.saw_match = False  # a match that is over was shown to their last client
        else:
            raise Refusal("newer_rules")
        for each in self.members:  # whoever was waiting for company has not been idle
            each.active_at = now
        self._remove_outdated_spectators(now)
        return member

    def _is_bound_to_play(self, member: Member) -> bool:
        has_seat = self.playing and member.seat is not None
        return has_seat or member.who.player in self.held_seats

    def _remove_outdated_spectators(self, now: float) -> None:
        """This must come before they are sent anything that they could not read."""
        older = [
            member
            for member in self.members
            if member.revision < NEWEST_REVISION or member.rule_files < RULE_FILE_VERSION
        ]
        for member in older:
            if not self.seating.can_be_followed_by(member.revision, member.rule_files):
                self.remove(member, Refusal("newer_rules"), now)

    def connect(self, member: Member, connection: MemberConnection, now: float) -> None:
        """Give a member a new connection, and send them the room and any match that they need."""
        if member.connection:
            member.connection.refuse(Refusal("replaced"))
            self.mark_away(member, now)
        member.connection = connection
        member.answered_at = now
        member.change(away=False)
        self._changed = True
        welcome = messages.Welcome(member.number, member.token, NEWEST_REVISION, RULE_FILE_VERSION)
        member.send(encode(welcome))
        send_view(self.code, self.seating, [member])
        self._chat.greet(member)
        if self.playing:
            member.saw_match = True
        if not self.referee or not member.saw_match:
            return
        if self.referee.abandoned:
            member.send(encode_refusal(Refusal("abandoned"), final=False))
        else:
            for data in self.referee.catch_up(member.seat, now):
                member.send(data)
            if self._kept:
                member.send(encode(self._kept))

    def mark_away(self, member: Member, now: float) -> None:
        """Note that a member's connection is lost. Their place is kept for a while."""
        member.connection = None
        member.away_since = now
        member.change(away=True)
        self._changed = True
        if self.referee and member.seat is not None:
            self.referee.mark_away(member.seat)

    def remove(self, member: Member, refusal: Refusal, now: float) -> None:
        """Take a member's place away, and send them the reason. A player forfeits their match."""
        if member not in self.members:
            return
        self.roster.remove(member, refusal)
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
        for member in self.members.copy():
            self.roster.remove(member, refusal)
            if member.connection:
                member.connection.refuse(refusal)
        self._is_closed = True
        self._seated = []
        self.referee = None
        self.seating.match_revision = None

    # Messages from members

    def receive(self, member: Member, message: Message, data: bytes, now: float) -> None:
        """Act on a message, which arrived as `data`. Raises a `Problem` if its sender must go."""
        if type(message) is Moves:
            if not self.referee or member.seat is None:
                raise Refusal("impossible")
            self.referee.receive(member.seat, message, data, now)
        elif isinstance(message, messages.Leave):
            self.remove(member, Refusal("left"), now)
        else:
            for other in self.members:  # spectators may sit still while anybody else is busy
                if other is member or other.watching:
                    other.active_at = now
            try:
                self._carry_out(member, message, now)
            except Refusal as refusal:
                member.send(encode_refusal(refusal, final=False))

    def _carry_out(self, member: Member, request: Message, now: float) -> None:
        """Do what a member has asked for, or raise a `Refusal`."""
        if isinstance(request, messages.Say):
            self._chat.say(member, request.text, now)
        elif isinstance(request, messages.Mute):
            self._chat.mute(member, request)
        elif not isinstance(request, messages.Here):
            # Even after a refusal a new view is sent, to undo what the client has shown early.
            self._changed = True
            if isinstance(request, messages.Choose | messages.Rename):
                self._change_member(member, request)
            else:
                self._change_room(member, request, now)
            self._remove_outdated_spectators(now)

    def _change_member(self, member: Member, request: messages.Choose | messages.Rename) -> None:
        if self.playing and member.seat is not None:
            raise Refusal("in_match")
        if isinstance(request, messages.Choose):
            self.seating.choose(member, request)
        elif not member.info.claimed:
            member.asked_name = request.name
            self._services.check_guest_name(request.name, partial(self._rename, member, request))

    def _rename(self, member: Member, request: messages.Rename, allowed_name: str) -> None:
        still_wanted = member.asked_name == request.name and not member.info.claimed
        if member in self.members and still_wanted:  # the answer may have taken a while
            self.roster.name(member, allowed_name)
            self._changed = True

    def _change_room(self, host: Member, request: Message, now: float) -> None:
        if host is not self.roster.host:
            raise Refusal(_WHY_NO_HOST.get(self.seating.kind, "arranged"))
        if isinstance(request, messages.HandOver):
            self.roster.hand_over(self.roster.numbered(request.member))
        elif isinstance(request, messages.Remove):
            self._remove_for_good(self.roster.numbered(request.member), now)
        elif self.playing:
            raise Refusal("in_match")
        elif isinstance(request, messages.RoomOptions):
            self.seating.arrange(host, request)
            self._ready_since = None
        elif isinstance(request, messages.Handicap):
            self.seating.set_handicap(request)
        elif isinstance(request, messages.AddBot):
            self.seating.add_bot(host, request, now)

    def _remove_for_good(self, member: Member, now: float) -> None:
        if self.playing and member.seat is not None:  # or a host could never lose
            raise Refusal("in_match")
        if not member.info.bot:
            self.roster.ban(member, now)
        self.remove(member, Refusal("removed"), now)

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
        elif self.held_seats and now - self._opened_at > NO_SHOW_SECONDS:
            self.close(Refusal("no_show"))
        else:
            self._start_match_when_ready(now)
        if self.members and all(member.info.bot for member in self.members):
            self.close(Refusal("left"))
        if self._changed:  # sent from here, so that a burst of changes costs one message each
            self._changed = False
            send_view(self.code, self.seating, self.members)
        self._chat.send_to_those_behind()
        self._advanced_at = now

    def _remove_absent_members(self, now: float) -> None:
        idle = self._services.limits.idle
        for member in self.members.copy():
            if not member.connection and now - member.away_since > AWAY_SECONDS:
                self.remove(member, Refusal("away", AWAY_SECONDS), now)
            elif self.playing or member.info.bot:
                continue
            elif now - member.active_at > idle:
                self.remove(member, Refusal("idle", idle), now)
            elif warning := idle_warning(member.active_at, idle, self._advanced_at, now):
                member.send(warning)

    def _start_match_when_ready(self, now: float) -> None:
        players = self.seating.ready_players(now)
        if not players:
            self._ready_since = None
        elif self._ready_since is None:
            self._ready_since = now
        elif now - self._ready_since >= START_DELAY_SECONDS:
            self._start_match(players, now)

    def _start_match(self, players: list[Member], now: float) -> None:
        revision = self.seating.match_revision = self.seating.revision
        self._remove_outdated_spectators(now)
        self._seated = players
        for member in self.members:
            member.seat = players.index(member) if member in players else None
            member.saw_match = True
        self.seating.ask_everybody_again()
        self._ready_since = self._kept = None
        self.seating.matches_started += 1
        self._changed = True

        infos = [member.info for member in players]
        setup = online_setup(infos, self.seating.options, self._services.random(2**32), revision)
        start = messages.Start(
            self.seating.matches_started, tuple(info.member for info in infos), setup
        )
        referee_type = ArrangedReferee if self.seating.pairing else Referee
        self.referee = referee_type(start, now, self)
        self._services.log(self.code, "started", f"{len(players)} players")

    def _advance_match(self, referee: Referee, now: float) -> None:
        referee.advance(now)
        for seat, refusal in referee.lagging_seats(now).items():
            self.remove(self._seated[seat], refusal, now)
        idle = self._services.limits.idle
        if referee.match.end:
            self._end_match(referee.match.winners or [], now)
            self._services.log(self.code, "finished", referee.match.end.value)
        elif referee.abandoned:
            self._end_match([], now)
            self.send_to_all(encode_refusal(Refusal("abandoned"), final=False))
        elif now - referee.last_key_at > idle:
            self.close(Refusal("idle", idle))
        elif warning := idle_warning(referee.last_key_at, idle, self._advanced_at, now):
            for member in self._seated:
                member.send(warning)

    def _end_match(self, winners: list[int], now: float) -> None:
        self.seating.match_revision = None
        self._changed = True
        for member in self.members:
            member.active_at = now
        for seat in winners:
            winner = self._seated[seat]
            winner.change(wins=winner.info.wins + 1)

    def keep_result(self, now: float) -> None:
        """The referee calls this as it decides the match."""
        assert self.referee
        accounts, pairing = [member.who.player for member in self._seated], self.seating.pairing
        terms = pairing.terms if pairing else None
        match = finished_match(self.referee, self.seating.kind, accounts, terms, now)
        self._services.keep(match, partial(self._announce_kept, self.referee.start.match))

    def _announce_kept(self, match: int, kept: messages.Kept) -> None:
        if match == self.seating.matches_started:
            self._kept = kept._replace(match=match)
            self.send_to_all(encode(self._kept))

    # Messages to members

    def send_to_all(self, data: bytes, except_seat: int | None = None) -> None:
        """Send to every player and spectator, leaving out at most one seat."""
        for member in self.roster.members:
            if except_seat is None or member.seat != except_seat:
                member.send(data)

    def send_to_seat(self, seat: int, data: bytes) -> None:
        """Send to one player of the latest match."""
        self._seated[seat].send(data)
