"""Every message that a client and a server exchange. docs/protocol.md is the reference.

Each message is a named tuple. Except in `Moves` and `Ping`, a field's name is its JSON key, so to
rename one is to change the protocol. A field's annotation says which values are allowed, and
`core/schema.py` checks them as a message is read. `encoding.py` turns messages into bytes.
"""

import unicodedata
from typing import Annotated, Any, NamedTuple

from chagok.core import schema
from chagok.core.inputs import MAX_ATTACK, Attack
from chagok.core.problem import Problem
from chagok.core.rules import FIRST_REVISION, NEWEST_REVISION
from chagok.core.schema import Flag, Kind, ListOf, OneOf, PlayerName, ShortText, WholeNumber
from chagok.match.games import GAMES, RULE_FILE_VERSION, RULE_SETS, Rules, rule_sets_in
from chagok.match.setup import (
    BOT_LEVEL,
    FIRST_REVISION_SEATS,
    FULL_STRENGTH,
    MAX_SEATS,
    NAME,
    STRENGTH,
    Setup,
)
from chagok.match.setup_table import read_setup, write_setup
from chagok.modes.catalogue import VERSUS
from chagok.net.host_rules import HostRules
from chagok.net.older_text import older_text
from chagok.net.reasons import MAX_VALUE, REASONS, Refusal

PROTOCOL = 1
MAX_CODE = 16  # characters in a room's code
MAX_LISTED = 50  # rooms in the lobby's list
MAX_AUDIENCE = 32  # spectators who are named in a room's view
MAX_NAME = 24  # characters; more than a player may type, since a server may add " (2)"
MAX_SAID = 120  # characters in a line of chat
CHAT_LINES = 30  # that a room remembers
MAX_ROUNDS = 1000
MAX_NUMBER = 2**27
# Sent in place of a tick when a well has ended. It is later than any real tick, so it says that
# no more inputs will ever come from that well.
WELL_ENDED = MAX_NUMBER

Message = Any  # any of the named tuples below

# The kinds of value that fields hold


class RoomCode(ShortText):
    """A room's code. Case, spaces and full-width letters make no difference to it.

    Nor do characters that the first release cannot read, since its clients need the code too.
    """

    def read(self, value: object, key: str) -> str:
        if isinstance(value, str):
            if len(value) > 10 * self.most:  # which would be slow to normalize
                raise self.refuse(value, key)
            value = "".join(unicodedata.normalize("NFKC", value).upper().split())
        return older_text(super().read(value, key))


class OpenRecord(Kind):
    """A JSON object, read into a named tuple. Unknown keys are ignored: a release may add some."""

    def __init__(self, defaults: Any) -> None:
        self._defaults = defaults

    def allowed(self) -> Any:
        return schema.TableOf(self._defaults._fields, self).allowed()

    def read(self, value: object, key: str) -> Any:
        if isinstance(value, dict):
            value = {name: value[name] for name in self._defaults._fields if name in value}
        return schema.read(value, self._defaults, key)

    def write(self, value: Any) -> object:
        return schema.write(value)


class _OnlineSetup(Kind):
    """The set-up of an online match, written as it is in a replay's header."""

    def read(self, value: object, key: str) -> Setup:
        setup = read_setup(value)
        if not setup.online:
            raise Problem("missing").at("online")
        return setup

    def write(self, value: Any) -> object:
        return write_setup(value)


CODE = RoomCode(MAX_CODE)
FIRST_TO = WholeNumber(1, 10)
TEAM = WholeNumber(0, 4)  # 0 is no team
_NUMBER = WholeNumber(0, MAX_NUMBER)
_SEAT = WholeNumber(0, MAX_SEATS - 1)

_Number = Annotated[int, _NUMBER]
_Revision = Annotated[int, WholeNumber(FIRST_REVISION, MAX_NUMBER)]
_Round = Annotated[int, WholeNumber(0, MAX_ROUNDS)]
_Seat = Annotated[int, _SEAT]
_Flag = Annotated[bool, Flag()]
_Code = Annotated[str, CODE]
NAMED_RULES = tuple(rule_sets_in(NEWEST_REVISION))  # any others go as `RoomOptions.own`
_Rules = Annotated[str, OneOf(*NAMED_RULES)]
_Word = Annotated[str, ShortText(80)]
_Value = Annotated[str, ShortText(MAX_VALUE)]
_Name = Annotated[str, PlayerName(MAX_NAME)]
_Said = Annotated[str, PlayerName(MAX_SAID)]  # as with a name, what cannot be seen is nothing
Rating = Annotated[int, WholeNumber(-MAX_NUMBER, MAX_NUMBER)]
_Strength = Annotated[int, STRENGTH]

# To a server

_ROOM_WANTS = "list", "quick", "create", "join", "resume"
_OTHER_WANTS = "account", "ranked", "event", "boards", "records"


class Hello(NamedTuple):
    """The first message on every connection. It says what the connection is for."""

    want: Annotated[str, OneOf(*_ROOM_WANTS, *_OTHER_WANTS)] = "list"
    room: _Code = ""
    make: _Flag = False  # open the room if there is none with that code
    listed: _Flag = False  # show a new room in the lobby
    name: Annotated[str, NAME] = ""
    rules: Annotated[str, OneOf(*RULE_SETS)] = "modern"
    watching: _Flag = False
    token: _Word = ""  # from `Welcome`, to resume
    attempt: _Number = 0  # counts connections, so that an old one arriving late can be refused
    protocol: _Number = PROTOCOL
    revision: _Number = FIRST_REVISION  # the oldest rules that the client can play
    newest: _Revision = NEWEST_REVISION  # and the newest
    secret: _Word = ""  # this device's, for this server alone
    undecided: _Flag = False  # watch if a match is on, and otherwise play
    movable: _Flag = False  # the client will follow an `Elsewhere`
    program: _Flag = False  # a bot is playing, and not a person
    rule_files: _Number = RULE_FILE_VERSION  # the newest version that the client can read


class Choose(NamedTuple):
    """A member's choices for the next match."""

    rules: _Rules = "modern"
    team: Annotated[int, TEAM] = 0
    watching: _Flag = False
    ready: _Flag = False


class Rename(NamedTuple):
    """A member changes their name."""

    name: Annotated[str, NAME] = ""


class RoomOptions(NamedTuple):
    """The options that a room's host sets."""

    first_to: Annotated[int, FIRST_TO] = 1
    listed: _Flag = False
    mode: Annotated[str, OneOf("versus", "race")] = "versus"
    game: Annotated[str, OneOf("any", *GAMES)] = "any"  # that everybody must play
    rules: Annotated[str, OneOf("any", *NAMED_RULES)] = "any"  # the same; this also fixes the game
    entry: Annotated[str, OneOf("anyone", "claimed", "nobody")] = "anyone"  # who may come in
    # What everybody plays by. If there are any, `rules` is the default set of their game.
    own: Annotated[Rules | None, HostRules()] = None


class AddBot(NamedTuple):
    """The host gives a seat to one of the server's bots."""

    level: Annotated[int, BOT_LEVEL] = 1
    rules: _Rules = "modern"
    team: Annotated[int, TEAM] = 0


class Remove(NamedTuple):
    """The host removes a member from the room."""

    member: _Number = 0


class HandOver(NamedTuple):
    """The host makes somebody else the host."""

    member: _Number = 0


class Handicap(NamedTuple):
    """The host sets what per cent of their attacks a player sends."""

    member: _Number = 0
    strength: _Strength = FULL_STRENGTH


class Say(NamedTuple):
    """A member writes a line of chat."""

    text: _Said = ""


class Mute(NamedTuple):
    """A member stops seeing somebody's chat, or starts again. Member 0 is everybody."""

    member: _Number = 0
    muted: _Flag = True


class Here(NamedTuple):
    """The player has pressed a key, on whatever screen, and so is not idle."""


class Leave(NamedTuple):
    """A member gives up their place in the room."""


# From a server


class Welcome(NamedTuple):
    """The client has a place in a room: its number there, and the secret that resumes it."""

    member: _Number = 0
    token: _Word = ""
    newest: _Revision = FIRST_REVISION  # the server's, which shows what it can be asked for
    rule_files: _Number = 1  # likewise. A server that reads only version 1 takes no `own` rules


class Elsewhere(NamedTuple):
    """The room is held by another of the server's processes, whose WebSocket is at this URL."""

    socket: Annotated[str, ShortText(250)] = ""


class MemberInfo(NamedTuple):
    """What everybody in a room may know about one member. It is a part of `RoomView`."""

    member: _Number = 0
    name: _Name = ""
    bot: Annotated[int, WholeNumber(0, BOT_LEVEL.high)] = 0  # a server's bot's level, or else 0
    choice: Annotated[Choose, OpenRecord(Choose())] = Choose()
    away: _Flag = False  # their connection is lost
    wins: _Number = 0  # matches won in this room
    claimed: _Flag = False  # the name is that of their account
    program: _Flag = False  # a bot that somebody has sent
    strength: _Strength = FULL_STRENGTH  # their handicap


class RoomView(NamedTuple):
    """The whole state of a room. It is sent again whenever any of it changes."""

    code: _Code = ""
    host: _Number = 0  # a member's number; a quick match has no host
    arranged: Annotated[RoomOptions, OpenRecord(RoomOptions())] = RoomOptions()
    searching: _Flag = False  # it is a quick match that has no opponent yet
    playing: _Flag = False
    # Each player, and then the receiver if they are a spectator whom `audience` leaves out.
    faces: Annotated[
        tuple[MemberInfo, ...], ListOf(OpenRecord(MemberInfo()), 0, MAX_SEATS + 1)
    ] = ()
    spectators: _Number = 0
    revision: _Revision = FIRST_REVISION  # of the rules of its next match; see `revisions.py`
    kind: _Word = "room"  # or else quick, ranked or event
    event: _Code = ""  # the club night that it belongs to
    audience: Annotated[
        tuple[MemberInfo, ...], ListOf(OpenRecord(MemberInfo()), 0, MAX_AUDIENCE)
    ] = ()

    @property
    def is_duel(self) -> bool:
        """Whether the server brought two players together here. If so, there is no host."""
        return self.kind != "room"


class Said(NamedTuple):
    """A line of chat."""

    member: _Number = 0
    name: _Name = ""  # as it was then
    text: _Said = ""


class Chat(NamedTuple):
    """The recent chat, in place of all that the receiver has, and whom they have muted."""

    lines: Annotated[tuple[Said, ...], ListOf(OpenRecord(Said()), 0, CHAT_LINES)] = ()
    muted: Annotated[tuple[int, ...], ListOf(_NUMBER, 0, MAX_NUMBER)] = ()


class Listing(NamedTuple):
    """One room in the lobby's list."""

    code: _Code = ""
    host: _Name = ""
    players: _Number = 0
    playing: _Flag = False
    seats: _Number = FIRST_REVISION_SEATS
    rival: _Name = ""  # only in a quick match, where `host` is the other player


class Rooms(NamedTuple):
    """The lobby's list of rooms."""

    rooms: Annotated[tuple[Listing, ...], ListOf(OpenRecord(Listing()), 0, MAX_LISTED)] = ()


class Start(NamedTuple):
    """A match has begun. Its wells stand still until `Go`."""

    match: _Number = 0  # counts the room's matches
    members: Annotated[tuple[int, ...], ListOf(_NUMBER, 2, MAX_SEATS)] = ()  # who has each seat
    setup: Annotated[Setup, _OnlineSetup()] = Setup(VERSUS, ())


class Go(NamedTuple):
    """This round is being played, and the server's clock is at this tick of it."""

    round: _Round = 0
    tick: _Number = 0


class IssuedAttack(NamedTuple):
    """An attack on the receiver's well. They accept it by adding it to their track."""

    round: _Round = 0
    id: _Number = 0  # counts the attacks on this well in this round, from 0
    amount: Annotated[int, WholeNumber(0, MAX_ATTACK)] = 0
    final: _Flag = True
    sender: _Seat = 0

    def as_input(self) -> Attack:
        """The input that accepts this attack."""
        return Attack(self.amount, self.final, self.sender)


class Aim(NamedTuple):
    """The seat that the receiver's attacks are now aimed at."""

    seat: _Seat = 0


class Verdict(NamedTuple):
    """A round is over, and these seats have won it. A draw has no winners."""

    round: _Round = 0
    winners: Annotated[tuple[int, ...], ListOf(_SEAT, 0, MAX_SEATS)] = ()


class Forfeit(NamedTuple):
    """A player is out of the match, for one of the reasons in `reasons.py`."""

    seat: _Seat = 0
    reason: _Word = ""
    value: _Value = ""


class RatingChange(NamedTuple):
    """What a ranked match has done to one player's rating. It is a part of `Kept`."""

    seat: _Seat = 0
    before: Rating = 0
    after: Rating = 0
    played: _Number = 0  # ranked matches, which says whether the rating is provisional


class Kept(NamedTuple):
    """The server has stored a match, which now has a page."""

    match: _Number = 0  # as in `Start`
    id: _Word = ""
    ratings: Annotated[tuple[RatingChange, ...], ListOf(OpenRecord(RatingChange()), 0, 2)] = ()


class Refused(NamedTuple):
    """The server refuses something, for one of the reasons in `reasons.py`."""

    reason: _Word = ""
    value: _Value = ""
    text: Annotated[str, ShortText(600)] = ""  # in English, for a client that lacks the reason
    final: _Flag = True  # the connection is being closed


def problem_in(message: Refused | Forfeit) -> Problem:
    """The message's reason, as a problem to show. A newer server may give one that we lack."""
    if message.reason in REASONS:
        return Refusal(message.reason, message.value)
    text = message.text if isinstance(message, Refused) else ""
    return Problem("{reason}", reason=text or message.reason)


def is_unknown_want(message: Message) -> bool:
    """Whether this is what an older server says to a hello that wants something newer."""
    is_refusal = isinstance(message, Refused) and message.reason == "bad_message"
    return is_refusal and bool(message.value.startswith("want:"))


# Either way


class Moves(NamedTuple):
    """The next part of a well's track, which `track.py` explains. It may hold no inputs at all."""

    round: int
    seat: int
    tick: int  # how far the well has run: no more inputs will come from before this tick
    offset: int  # how many bytes of the track come before `inputs`
    check: int  # the `well_check` of the well at `tick`, or 0 for no check
    inputs: bytes


class Ping(NamedTuple):
    """The server sends one every second, and the client sends its stamp back."""

    stamp: int
    delays: tuple[tuple[int, int], ...] = ()  # pairs of a member and their ping in milliseconds
