"""Every message, and its bytes. docs/protocol.md describes them.

The frequent ones are a code and some numbers. The rest are JSON objects with a `type`.
"""

import json
import unicodedata
from typing import Annotated, Any, NamedTuple

from chagok.core import schema
from chagok.core.inputs import MAX_ATTACK
from chagok.core.problem import Problem
from chagok.core.rules import NEWEST_REVISION
from chagok.core.schema import Flag, Kind, ListOf, OneOf, ShortText, WholeNumber
from chagok.core.text import parse_json
from chagok.match.games import RULE_SETS
from chagok.match.setup import BOT_LEVEL, MAX_SEATS, NAME, Setup
from chagok.match.setup_table import read_setup, write_setup
from chagok.modes.catalogue import VERSUS
from chagok.net.reasons import REASONS, Refusal
from chagok.replay.inputs import read_number, write_number

PROTOCOL = 1
MAX_CODE, MOST_LISTED, MOST_ROUNDS = 16, 50, 1000
OVER = 2**27  # in place of a tick: this well has ended, and nothing more will come from it


class Code(ShortText):
    """A room's code, however it was typed."""

    def read(self, value: object, key: str) -> str:
        if isinstance(value, str):
            value = "".join(unicodedata.normalize("NFKC", value).upper().split())
        return super().read(value, key)


class Record(Kind):
    """Keys that a later release adds are passed over."""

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


class _SetupKind(Kind):
    def read(self, value: object, key: str) -> Setup:
        setup = read_setup(value)
        if not setup.online:
            raise Problem("missing").at("online")
        return setup

    def write(self, value: Any) -> object:
        return write_setup(value)


CODE, FIRST_TO, TEAM = Code(MAX_CODE), WholeNumber(1, 10), WholeNumber(0, MAX_SEATS // 2)
_Number = Annotated[int, WholeNumber(0, OVER)]
_Round = Annotated[int, WholeNumber(0, MOST_ROUNDS)]
_Seat = Annotated[int, WholeNumber(0, MAX_SEATS - 1)]
_Flag = Annotated[bool, Flag()]
_Code = Annotated[str, CODE]
_Rules = Annotated[str, OneOf(*RULE_SETS)]
_Word = Annotated[str, ShortText(80)]
_Name = Annotated[str, ShortText(24)]  # with the number that tells two of a name apart

# To a server


class Hello(NamedTuple):
    want: Annotated[str, OneOf("list", "quick", "create", "join", "resume")] = "list"
    room: _Code = ""
    make: _Flag = False  # if there is no such room
    listed: _Flag = False
    name: Annotated[str, NAME] = ""
    rules: _Rules = "modern"
    watching: _Flag = False
    token: _Word = ""
    attempt: _Number = 0  # at resuming: one that was given up may yet arrive, after the next
    protocol: _Number = PROTOCOL
    revision: _Number = NEWEST_REVISION


class Choose(NamedTuple):
    rules: _Rules = "modern"
    team: Annotated[int, TEAM] = 0
    watching: _Flag = False
    ready: _Flag = False


class Rename(NamedTuple):
    name: Annotated[str, NAME] = ""


class RoomOptions(NamedTuple):
    first_to: Annotated[int, FIRST_TO] = 1
    listed: _Flag = False


class AddBot(NamedTuple):
    level: Annotated[int, BOT_LEVEL] = 1
    rules: _Rules = "modern"
    team: Annotated[int, TEAM] = 0


class Remove(NamedTuple):
    member: _Number = 0


class Here(NamedTuple):
    """A key has been pressed, on whatever screen."""


class Leave(NamedTuple):
    pass


# From a server


class Welcome(NamedTuple):
    member: _Number = 0
    token: _Word = ""


class MemberInfo(NamedTuple):
    """A member, as the others see them."""

    member: _Number = 0
    name: _Name = ""
    bot: Annotated[int, WholeNumber(0, BOT_LEVEL.high)] = 0
    choice: Annotated[Choose, Record(Choose())] = Choose()
    away: _Flag = False
    wins: _Number = 0  # matches, in this room


class RoomView(NamedTuple):
    code: _Code = ""
    host: _Number = 0
    arranged: Annotated[RoomOptions, Record(RoomOptions())] = RoomOptions()
    searching: _Flag = False  # a quick match that has no opponent yet
    playing: _Flag = False
    faces: Annotated[tuple[MemberInfo, ...], ListOf(Record(MemberInfo()), 0, MAX_SEATS + 1)] = ()
    spectators: _Number = 0


class Listing(NamedTuple):
    code: _Code = ""
    host: _Name = ""
    players: _Number = 0
    playing: _Flag = False


class Rooms(NamedTuple):
    rooms: Annotated[tuple[Listing, ...], ListOf(Record(Listing()), 0, MOST_LISTED)] = ()


class Start(NamedTuple):
    match: _Number = 0
    members: Annotated[tuple[int, ...], ListOf(WholeNumber(0, OVER), 2, MAX_SEATS)] = ()  # by seat
    setup: Annotated[Setup, _SetupKind()] = Setup(VERSUS, ())


class Go(NamedTuple):
    """This round is being played, and the server's clock is at this tick of it."""

    round: _Round = 0
    tick: _Number = 0


class IssuedAttack(NamedTuple):
    round: _Round = 0
    id: _Number = 0  # counts the attacks on this well in this round
    amount: Annotated[int, WholeNumber(0, MAX_ATTACK)] = 0
    final: _Flag = True
    sender: _Seat = 0


class Aim(NamedTuple):
    seat: _Seat = 0


class Verdict(NamedTuple):
    round: _Round = 0
    winners: Annotated[tuple[int, ...], ListOf(WholeNumber(0, MAX_SEATS - 1), 0, MAX_SEATS)] = ()


class Forfeit(NamedTuple):
    seat: _Seat = 0
    reason: _Word = ""
    value: Annotated[str, ShortText(400)] = ""


class Refused(NamedTuple):
    reason: _Word = ""
    value: Annotated[str, ShortText(400)] = ""
    text: Annotated[str, ShortText(600)] = ""  # for a client that does not know the reason
    final: _Flag = True  # the connection is being closed


# Either way


class Moves(NamedTuple):
    """More of a well's events. No others will come from before `tick`."""

    round: int
    seat: int
    tick: int
    offset: int  # how many bytes of the well's events came before these
    check: int  # 0, or one more than the checksum of the well at `tick`
    events: bytes


class Ping(NamedTuple):
    """A client sends the stamp back. From a server, each player's number and milliseconds."""

    stamp: int
    delays: tuple[tuple[int, int], ...] = ()


Message = Any
MOVES, PING = 1, 2
TO_SERVER: dict[str, Message] = {
    "hello": Hello(),
    "choose": Choose(),
    "rename": Rename(),
    "arrange": RoomOptions(),
    "add_bot": AddBot(),
    "remove": Remove(),
    "here": Here(),
    "leave": Leave(),
}
FROM_SERVER: dict[str, Message] = {
    "welcome": Welcome(),
    "room": RoomView(),
    "rooms": Rooms(),
    "start": Start(),
    "go": Go(),
    "attack": IssuedAttack(),
    "aim": Aim(),
    "verdict": Verdict(),
    "forfeit": Forfeit(),
    "refused": Refused(),
}
_TYPES = {type(blank): name for name, blank in (TO_SERVER | FROM_SERVER).items()}


def encode(message: Message) -> bytes:
    if type(message) is Moves:
        return _numbers(MOVES, *message[:5]) + message.events
    if type(message) is Ping:
        return _numbers(PING, message.stamp, *(n for pair in message.delays for n in pair))
    table = {"type": _TYPES[type(message)]} | schema.write(message)
    return json.dumps(table, separators=(",", ":")).encode()


def _numbers(*numbers: int) -> bytes:
    out = bytearray()
    for number in numbers:
        write_number(out, number)
    return bytes(out)


def decode(data: bytes, known: dict[str, Message]) -> Message:
    """None for a type that is not known."""
    stream = iter(data)
    code = next(stream, 0)
    if code == MOVES:
        numbers = [read_number(stream) for _ in range(5)]
        if numbers[0] > MOST_ROUNDS or numbers[2] > OVER:
            raise Problem("a number in it is malformed")
        return Moves(*numbers, bytes(stream))  # type: ignore[call-arg,arg-type]
    if code == PING:
        stamp, rest = read_number(stream), [read_number(stream, first) for first in stream]
        return Ping(stamp, tuple(zip(rest[::2], rest[1::2], strict=False)))
    table = parse_json(data)
    if not isinstance(table, dict) or not isinstance(table.get("type"), str):
        raise Problem("missing").at("type")
    if table["type"] == "hello":
        _check_version(table)
    blank = known.get(table["type"])
    return None if blank is None else Record(blank).read(table, "")


def _check_version(hello: dict[str, Any]) -> None:
    """Before anything else, since another version may mean something else by it."""
    if (hello.get("protocol"), hello.get("revision")) != (PROTOCOL, NEWEST_REVISION):
        raise Refusal("version", f"protocol {PROTOCOL}, rules {NEWEST_REVISION}")


def refused(refusal: Refusal, final: bool = True) -> bytes:
    return encode(Refused(refusal.reason, refusal.value, str(refusal), final))


def problem_in(message: Refused | Forfeit) -> Problem:
    if message.reason in REASONS:
        return Refusal(message.reason, message.value)
    return Problem("{reason}", reason=getattr(message, "text", "") or message.reason)


def as_refusal(problem: Problem) -> Refusal:
    return problem if isinstance(problem, Refusal) else Refusal("bad_message", str(problem)[:400])
