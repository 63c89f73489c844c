"""Who may come into a room, and what its members may choose for the next match.

Nothing here sends a message or knows how a match is played. `room.py` does both.
"""

from chagok.match.games import RULE_FILE_VERSION, RULE_SETS
from chagok.net.host_rules import MOST_SEATS
from chagok.net.identity import Identity
from chagok.net.member import Member
from chagok.net.messages import NAMED_RULES, AddBot, Choose, Handicap, Hello, RoomOptions
from chagok.net.pairing import Pairing
from chagok.net.reasons import Refusal
from chagok.net.revisions import (
    can_follow,
    nearest_rule_set,
    require_options,
    require_rule_set,
    seats_in,
    shared_revision,
)
from chagok.net.room_rules import allowed_rules, made_consistent
from chagok.net.room_services import RoomServices
from chagok.net.roster import Roster

# A player whose connection is lost holds up the next match for this long: time enough to reload.
WAIT_FOR_AWAY_SECONDS = 10.0


class Seating:
    """Each method that takes a request either carries it out or raises a `Refusal`."""

    def __init__(self, code: str, opener: Hello | Pairing, services: RoomServices) -> None:
        self.pairing = opener if isinstance(opener, Pairing) else None
        if isinstance(opener, Pairing):
            terms = opener.terms
            self.kind = "event" if terms.event else "ranked"
            self.options = RoomOptions(terms.first_to, rules=terms.rules)
        else:
            self.kind = "quick" if opener.want == "quick" else "room"
            self.options = RoomOptions(listed=opener.listed and self.kind == "room")
            if self.kind == "room" and opener.rules not in NAMED_RULES:
                options = self.options._replace(own=RULE_SETS[opener.rules])
                self.options = made_consistent(options, opener.rules)
        self.quick = self.kind == "quick"
        self.roster = Roster(has_host=self.kind == "room", name_key=services.name_key)
        self.matches_started = 0
        self.match_revision: int | None = None  # while a match is being played
        self._code = code
        self._services = services

    @property
    def playing(self) -> bool:
        return self.match_revision is not None

    @property
    def searching(self) -> bool:
        """Whether somebody is waiting here for an opponent in a quick match."""
        if not self.quick or self.matches_started:
            return False
        players = self.roster.players
        return len(players) == 1 and players[0].connection is not None

    @property
    def revision(self) -> int:
        """The revision of the rules that the next match would have."""
        players, host = self.roster.players, self.roster.host
        return shared_revision([*players, host] if host else players)

    def can_be_followed_by(self, revision: int, rule_files: int) -> bool:
        """Whether a client that knows these versions could read what the room would send it."""
        if self.options.own and rule_files < RULE_FILE_VERSION:
            return False
        return can_follow(revision, self.roster.players, self.options.mode, self.match_revision)

    # Coming in

    def admit(self, hello: Hello, who: Identity, now: float) -> Member:
        """Make a place for a newcomer. If there is no seat for them, they watch."""
        self._require_entry(hello, who, now)
        revision = min(self.revision, hello.newest)  # if they come in as a player
        rules = allowed_rules(hello.rules, self.options, self.quick)
        if self.pairing:
            watching = not self._has_seat_for(self.pairing, hello, who)
        elif self.quick:  # somebody who comes by its code has come to watch
            watching = hello.want != "quick"
            rules = nearest_rule_set(rules, revision)
        else:
            is_full = len(self.roster.players) >= seats_in(revision, self.options)
            watching = hello.watching or is_full or (hello.undecided and self.playing)
        if watching:
            self._require_space_to_watch()
        elif self.quick:
            for member in self.roster.players:
                member.choose(rules=nearest_rule_set(member.info.choice.rules, revision))
        if not self.can_be_followed_by(hello.newest, hello.rule_files):
            raise Refusal("newer_rules")
        if rules not in NAMED_RULES:
            if not watching:
                raise Refusal("host_rules", rules)
            rules = nearest_rule_set(rules, revision)
        if not watching:
            require_rule_set(rules, revision)
        choice = Choose(rules, watching=watching, ready=self.kind != "room" and not watching)
        return self.roster.add(hello, who, choice, self._services.new_token(), now)

    def _has_seat_for(self, pairing: Pairing, hello: Hello, who: Identity) -> bool:
        """Somebody who has been sent here, and can no longer play, is sent back to the queue."""
        was_sent = who.device and not (hello.watching or hello.make or hello.undecided)
        if was_sent and not who.player:  # the queue will say why their account is not known
            raise Refusal("match_over")
        if hello.watching or who.player not in pairing.players:
            return False
        if any(member.who.player == who.player for member in self.roster.players):
            raise Refusal("already_playing")
        if self.matches_started and not hello.undecided:
            raise Refusal("match_over")
        return not self.matches_started

    def _require_entry(self, hello: Hello, who: Identity, now: float) -> None:
        if self.roster.is_banned(who, now):
            raise Refusal("banned")
        if self.roster.has_been_here(hello, who):
            return
        if self.options.entry == "nobody":
            raise Refusal("locked")
        if self.options.entry == "claimed" and not who.player:
            raise Refusal("claimed_only")

    def _require_free_seat(self, revision: int) -> None:
        if len(self.roster.players) >= seats_in(revision, self.options):
            raise Refusal("seats", seats_in(revision, self.options))

    def _require_space_to_watch(self) -> None:
        if len(self.roster.spectators) >= self._services.limits.spectators:
            raise Refusal("room_full")

    # What anybody may ask for

    def choose(self, member: Member, choice: Choose) -> None:
        before, revision = member.info.choice, min(self.revision, member.revision)
        if self.pairing:
            if choice != before:
                raise Refusal("arranged")
            return
        if self.quick and (choice.team or choice.watching != before.watching):
            raise Refusal("quick_match")
        if before.watching and not choice.watching:
            self._require_free_seat(revision)
        elif choice.watching and not before.watching:
            self._require_space_to_watch()
        if not choice.watching:
            rules = allowed_rules(choice.rules, self.options, self.quick)
            if choice.rules not in (rules, before.rules):
                raise Refusal("full_size" if self.quick else "fixed_rules")
            require_rule_set(rules, revision)
            choice = choice._replace(rules=rules)
        member.change(choice=choice)
        self.roster.find_host()

    # What the host may ask for

    def arrange(self, host: Member, options: RoomOptions) -> None:
        if host.has_first_release:  # they cannot see the other options, so those are put back
            options = RoomOptions(options.first_to, options.listed)
        before, options = self.options, made_consistent(options, host.info.choice.rules)
        require_options(options, self.revision)
        if options.own:
            if any(
                member.rule_files < RULE_FILE_VERSION for member in [host, *self.roster.players]
            ):
                raise Refusal("older_player", options.own.name)
            if len(self.roster.players) > MOST_SEATS:
                raise Refusal("own_seats", MOST_SEATS)
        self.options = options
        if _what_is_played(options) != _what_is_played(before):
            for member in self.roster.players:
                member.choose(rules=allowed_rules(member.info.choice.rules, options))
            self.ask_everybody_again()

    def set_handicap(self, request: Handicap) -> None:
        self.roster.numbered(request.member).change(strength=request.strength)
        self.ask_everybody_again()

    def add_bot(self, host: Member, request: AddBot, now: float) -> None:
        """The bot's place begins as that of somebody who is away, and the bot resumes it."""
        rules = allowed_rules(request.rules, self.options)
        self._require_free_seat(self.revision)
        require_rule_set(rules, self.revision)
        token, name = self._services.new_token(), f"Bot {request.level}"
        self._services.start_bot(self._code, token, request.level, host.who.address)
        choice = Choose(rules, request.team)
        self.roster.add(Hello(name=name), Identity(name=name), choice, token, now, request.level)

    # Being ready

    def ask_everybody_again(self) -> None:
        """Somebody who was ready for one match has not agreed to another."""
        for member in self.roster.members:
            member.choose(ready=False)

    def ready_players(self, now: float) -> list[Member]:
        """Who would play, if a match can start now. If it cannot, nobody."""
        players = [member for member in self.roster.players if _is_waited_for(member, now)]
        # A player with no team is a side alone. Negative numbers cannot clash with a team's.
        sides = {member.info.choice.team or -member.number for member in players}
        asked = players
        if all(member.info.bot for member in players) and (host := self.roster.host):
            asked = [*players, host]  # or the server's bots would play one another for ever
        all_ready = all(member.info.choice.ready and member.connection for member in asked)
        return players if len(sides) >= 2 and all_ready else []


def _what_is_played(options: RoomOptions) -> tuple[object, ...]:
    return options.mode, options.game, options.rules, options.own


def _is_waited_for(member: Member, now: float) -> bool:
    if member.connection or member.info.bot:  # a bot is away only while its process starts
        return True
    return now - member.away_since < WAIT_FOR_AWAY_SECONDS
