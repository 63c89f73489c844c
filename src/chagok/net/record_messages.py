"""Asking a server for its standings, a player's history or a replay. See docs/protocol.md.

As with an account, each request has a connection to itself. The client sends a hello that wants
"records", and then a `RecordsRequest`. It closes the connection when it has the answer.
"""

import base64
import json
from typing import Annotated, NamedTuple

from chagok.core import schema
from chagok.core.schema import Flag, ListOf, OneOf, PlayerName, ShortText, WholeNumber
from chagok.match.games import DEFAULT_GAME, GAMES
from chagok.match.setup import BOT_LEVEL, MAX_SEATS
from chagok.net.messages import CODE, MAX_NAME, MAX_NUMBER, Message, OpenRecord, Rating, Refused

STANDINGS_ROWS = 50  # on a page
GRAPH_POINTS = 101  # a hundred matches, and the rating before them
PIECE_BYTES = 48 * 1024  # of a replay, in one message

_Number = Annotated[int, WholeNumber(0, MAX_NUMBER)]
_Flag = Annotated[bool, Flag()]
_Word = Annotated[str, ShortText(80)]
_Name = Annotated[str, PlayerName(MAX_NAME)]
_RATING = WholeNumber(-MAX_NUMBER, MAX_NUMBER)


class RecordsRequest(NamedTuple):
    what: Annotated[str, OneOf("standings", "history", "replay", "run")] = "standings"
    game: Annotated[str, OneOf(*GAMES)] = DEFAULT_GAME  # of the standings, as is `bots`
    bots: _Flag = False
    name: _Name = ""  # whose history; if it is empty, that of whoever is asking
    page: Annotated[int, WholeNumber(1, 1_000_000)] = 1
    id: Annotated[str, CODE] = ""  # of the match ("replay") or the leaderboard's "run" to fetch


class Line(NamedTuple):
    """One player's line of the standings."""

    place: _Number = 0  # 0 if they have none
    name: _Name = ""
    rating: Rating = 0
    played: _Number = 0
    won: _Number = 0


class Standings(NamedTuple):
    page: _Number = 1
    pages: _Number = 1
    total: _Number = 0
    rows: Annotated[tuple[Line, ...], ListOf(OpenRecord(Line()), 0, STANDINGS_ROWS)] = ()
    own: Annotated[Line, OpenRecord(Line())] = Line()


class Ladder(NamedTuple):
    """How a player stands on one ladder. It is a part of `History`."""

    game: _Word = ""
    bots: _Flag = False
    line: Annotated[Line, OpenRecord(Line())] = Line()
    graph: Annotated[tuple[int, ...], ListOf(_RATING, 0, GRAPH_POINTS)] = ()


class Played(NamedTuple):
    """One match, from one player's side. It is a part of `History`."""

    id: _Word = ""
    ended: _Word = ""  # in ISO 8601 and UTC
    kind: _Word = ""
    mode: _Word = ""
    game: _Word = ""
    seat: Annotated[int, WholeNumber(0, MAX_SEATS - 1)] = 0
    players: _Number = 2
    rival: _Name = ""  # the first of the others; empty if their account has been deleted
    rival_bot: Annotated[int, WholeNumber(0, BOT_LEVEL.high)] = 0
    result: _Word = ""  # won, lost or drawn
    rounds: _Number = 0
    rival_rounds: _Number = 0  # the most that any of the others won
    change: Rating = 0
    has_replay: _Flag = False


class History(NamedTuple):
    name: _Name = ""
    page: _Number = 1
    pages: _Number = 1
    total: _Number = 0
    ladders: Annotated[tuple[Ladder, ...], ListOf(OpenRecord(Ladder()), 0, 20)] = ()
    matches: Annotated[tuple[Played, ...], ListOf(OpenRecord(Played()), 0, 100)] = ()


class ReplayPiece(NamedTuple):
    size: _Number = 0  # of the whole replay, in bytes
    data: Annotated[str, ShortText(2 * PIECE_BYTES)] = ""  # in Base64


# For `encoding.decode`.
REQUESTS: dict[str, Message] = {"records": RecordsRequest()}
ANSWERS: dict[str, Message] = {
    "standings": Standings(),
    "history": History(),
    "replay": ReplayPiece(),
    "refused": Refused(),
}
_TYPE_NAMES = {type(defaults): name for name, defaults in (REQUESTS | ANSWERS).items()}


def encode_record(message: RecordsRequest | Standings | History | ReplayPiece) -> bytes:
    table = {"type": _TYPE_NAMES[type(message)]} | schema.write(message)
    return json.dumps(table, separators=(",", ":")).encode()


def replay_pieces(data: bytes) -> list[bytes]:
    """The messages that carry a replay."""
    pieces = (data[at : at + PIECE_BYTES] for at in range(0, len(data), PIECE_BYTES))
    return [encode_record(ReplayPiece(len(data), base64.b64encode(p).decode())) for p in pieces]
