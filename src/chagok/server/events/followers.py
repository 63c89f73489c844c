"""The clients that follow a club night, or the list of them.

An event lives in the database, and no process holds it. Each process reads the events that its own
clients follow, about once a second. So an event goes on through a restart of any or all of them.
"""

import asyncio
import secrets
import time
from functools import partial

from sqlalchemy import Connection

from chagok.net.connection import Receiver, Sender
from chagok.net.encoding import encode, encode_refusal
from chagok.net.identity import Identity
from chagok.net.messages import Hello, Message
from chagok.net.pairing import Terms, Ticket
from chagok.net.queue_messages import (
    MAX_EVENTS,
    MAX_ROWS,
    EventInfo,
    EventList,
    EventOpened,
    EventRow,
    EventView,
    OpenEvent,
)
from chagok.net.reasons import Refusal
from chagok.net.room_manager import CODE_LETTERS
from chagok.server.database.threads import Database, DatabaseDown
from chagok.server.events import queries
from chagok.server.events.queries import Entrant, Event
from chagok.server.matchmaking.queue import Queue
from chagok.server.matchmaking.waiters import Waiter, Waiters
from chagok.server.tasks import Tasks

CODE_LENGTH = 8
RATING_A_POINT = 10  # for pairing, in which points stand in for a rating
THE_LIST = ""  # in place of an event's code


class _Follower(Waiter):
    def __init__(self, sender: Sender, hello: Hello, who: Identity) -> None:
        super().__init__(sender, hello, who)
        self.plays = not hello.watching
        self.is_opening = False  # an event
        self.version: object = None  # of what they were last sent


class Followers:
    def __init__(self, database: Database, queue: Queue, waiters: Waiters, tasks: Tasks) -> None:
        self._database = database
        self._queue = queue
        self._waiters = waiters
        self._tasks = tasks
        self._following: dict[str, list[_Follower]] = {}  # by event

    async def admit(self, sender: Sender, hello: Hello, who: Identity) -> Receiver:
        """Let a client follow the event that their hello names, or raise a `Refusal`."""
        code = hello.room
        if code != THE_LIST:
            event = await self._database.read(partial(queries.event_with, id=code))
            if not event:
                raise Refusal("no_event")
            if not hello.watching and _now() < event.ends_at:
                await self._join(code, who.player)
        follower = _Follower(sender, hello, who)
        await self._update(code, [follower])
        if code == THE_LIST:
            follower.connection.on_request = partial(self._take_request, follower)
        self._waiters.add(follower)
        self._following.setdefault(code, []).append(follower)
        return follower.connection

    async def _join(self, code: str, player: int) -> None:
        if not player:
            raise Refusal("claim_first")
        # They come back after every match, and to look is far cheaper than to write.
        if not await self._database.read(partial(queries.has_joined, event=code, player=player)):
            join = partial(queries.join_event, event=code, player=player, now=_now())
            await self._database.write(join)

    # Keeping them up to date

    async def update_all(self) -> None:
        """Call this about once a second."""
        for code, followers in list(self._following.items()):
            followers[:] = [each for each in followers if each.connection.is_open]
            if not followers:
                del self._following[code]
                continue
            try:
                await self._update(code, followers.copy())
            except DatabaseDown:
                for follower in followers:  # since we could not tell when the time is up
                    follower.ticket = None
            except Refusal as refusal:
                for follower in followers:
                    follower.connection.refuse(refusal)

    async def _update(self, code: str, followers: list[_Follower]) -> None:
        if code == THE_LIST:
            events = await self._database.read(partial(queries.latest_events, count=MAX_EVENTS))
            version = [(event, _phase(event)) for event in events]
            _send_if_new(followers, version, EventList(tuple(map(_info, events))))
            return
        event, entrants = await self._database.read(partial(_read_event, code=code))
        seats = await self._queue.seats_of([entrant.player for entrant in entrants])
        rooms = {player: seat.room for player, seat in seats.items() if seat.event == code}
        rows = {
            each.player: EventRow(place, *each[1:5], room=rooms.get(each.player, ""))
            for place, each in enumerate(entrants, 1)
        }
        top, playing = tuple(rows.values())[:MAX_ROWS], len(set(rooms.values()))
        view = EventView(_info(event), len(entrants), playing, top)
        _send_if_new(followers, (event, _phase(event), view[1:]), view)

        by_player = {entrant.player: entrant for entrant in entrants}
        for follower in followers:
            follower.may_idle = _phase(event) != "over"  # it may be on a projector
            if entrant := by_player.get(follower.player):
                follower.tell(rows[follower.player])
                is_playing = follower.plays and _phase(event) == "on"
                follower.ticket = _ticket(event, entrant) if is_playing else None

    # Opening one

    def _take_request(self, follower: _Follower, request: Message) -> None:
        if isinstance(request, OpenEvent) and not follower.is_opening:
            follower.is_opening = True
            self._tasks.start(self._open(follower, request))

    async def _open(self, follower: _Follower, request: OpenEvent) -> None:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        starts_at = _now() + 60 * request.starts_in
        ends_at = starts_at + 60 * request.minutes
        event = Event(code, request.title or code, "", request.rules, starts_at, ends_at)
        try:
            await self._database.write(
                partial(queries.open_event, event=event, owner=follower.player, now=_now())
            )
        except Refusal as refusal:
            follower.connection.send(encode_refusal(refusal, final=False))
            await asyncio.sleep(1)  # so that refused requests cannot keep the database busy
            follower.is_opening = False
        else:
            follower.tell(EventOpened(code))  # and this connection opens no other


def _read_event(db: Connection, code: str) -> tuple[Event, list[Entrant]]:
    event = queries.event_with(db, code)
    if not event:
        raise Refusal("no_event")
    return event, queries.standings_of(db, code)


def _send_if_new(followers: list[_Follower], version: object, message: Message) -> None:
    """The times in a message change every second, so its `version` leaves them out."""
    behind = [follower for follower in followers if follower.version != version]
    data = encode(message) if behind else b""
    for follower in behind:
        follower.version = version
        follower.connection.send(data)


def _now() -> int:
    return int(time.time())


def _phase(event: Event) -> str:
    now = _now()
    return "coming" if now < event.starts_at else "on" if now < event.ends_at else "over"


def _info(event: Event) -> EventInfo:
    starts_in, ends_in = (max(0, moment - _now()) for moment in (event.starts_at, event.ends_at))
    return EventInfo(event.id, event.title, event.owner, event.rules, starts_in, ends_in)


def _ticket(event: Event, entrant: Entrant) -> Ticket:
    terms = Terms(event.rules, first_to=1, event=event.id)
    rating = RATING_A_POINT * entrant.points
    return Ticket(entrant.player, terms, rating, 0, entrant.last_opponent or 0)
