"""The messages of somebody who waits for a ranked match, or follows a club night.

Such a connection is in no room. When a match has been arranged, the client is sent its room's code,
and opens a new connection to that room. docs/protocol.md is the reference.
"""

from typing import Annotated, NamedTuple

from chagok.core.schema import ListOf, OneOf, PlayerName, ShortText, WholeNumber
from chagok.net.messages import CODE, MAX_NAME, MAX_NUMBER, NAMED_RULES, OpenRecord, Rating

MAX_EVENTS = 20  # in the list
MAX_ROWS = 50  # of an event's standings
EVENT_TITLE = PlayerName(32)
EVENT_MINUTES = WholeNumber(1, 360)
STARTS_IN_MINUTES = WholeNumber(0, 7 * 24 * 60)

_Number = Annotated[int, WholeNumber(0, MAX_NUMBER)]
_Code = Annotated[str, CODE]
_Name = Annotated[str, PlayerName(MAX_NAME)]
_Title = Annotated[str, EVENT_TITLE]


class OpenEvent(NamedTuple):
    """A player who is looking at the list opens a club night."""

    title: _Title = ""
    rules: Annotated[str, OneOf(*NAMED_RULES)] = "league"
    minutes: Annotated[int, EVENT_MINUTES] = 60
    starts_in: Annotated[int, STARTS_IN_MINUTES] = 0


class EventOpened(NamedTuple):
    event: _Code = ""


class Waiting(NamedTuple):
    """The client is in the queue for a ranked match."""

    rating: Rating = 0
    played: _Number = 0
    others: _Number = 0  # who are waiting on the same ladder


class Paired(NamedTuple):
    """The client has a seat in this room."""

    room: _Code = ""


class EventInfo(NamedTuple):
    """One club night. Its times are counted from when the message was sent."""

    event: _Code = ""
    title: _Title = ""
    owner: _Name = ""
    rules: Annotated[str, ShortText(80)] = ""  # a later release may have more rule sets
    starts_in: _Number = 0  # seconds, or 0 if it has started
    ends_in: _Number = 0  # the same


class EventList(NamedTuple):
    events: Annotated[tuple[EventInfo, ...], ListOf(OpenRecord(EventInfo()), 0, MAX_EVENTS)] = ()


class EventRow(NamedTuple):
    """One line of the standings. Sent by itself, it is the receiver's own."""

    place: _Number = 0
    name: _Name = ""
    points: _Number = 0
    played: _Number = 0
    won: _Number = 0
    room: _Code = ""  # where they are playing now


class EventView(NamedTuple):
    """A club night and the top of its standings. It is sent again whenever those change."""

    info: Annotated[EventInfo, OpenRecord(EventInfo())] = EventInfo()
    entrants: _Number = 0
    playing: _Number = 0  # matches that are going on, and that will count even if time is up
    rows: Annotated[tuple[EventRow, ...], ListOf(OpenRecord(EventRow()), 0, MAX_ROWS)] = ()
