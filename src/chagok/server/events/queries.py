"""Everything about events that is read from the database or changed in it.

Points are given as each match is stored, in `results/queries.py`.
"""

from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select

from chagok.net.reasons import Refusal
from chagok.server.database.tables import bans, entrants, events, players

MOST_OPEN = 2  # events that one player has opened, and that are not over
MOST_ENTRANTS = 1000


class Event(NamedTuple):
    id: str
    title: str
    owner: str  # a name, which is empty if the account has gone
    rules: str
    starts_at: int
    ends_at: int


class Entrant(NamedTuple):
    player: int
    name: str
    points: int
    played: int
    won: int
    last_opponent: int | None


_OWNER = func.coalesce(players.c.name, "")
_EVENTS = select(
    events.c.id, events.c.title, _OWNER, events.c.rules, events.c.starts_at, events.c.ends_at
).outerjoin_from(events, players)


def event_with(db: Connection, id: str) -> Event | None:
    row = db.execute(_EVENTS.where(events.c.id == id)).first()
    return Event(*row) if row else None


def latest_events(db: Connection, count: int, skip: int = 0) -> list[Event]:
    """The one that ends last comes first."""
    query = _EVENTS.order_by(events.c.ends_at.desc(), events.c.id).limit(count).offset(skip)
    return [Event(*row) for row in db.execute(query)]


def standings_of(db: Connection, event: str) -> list[Entrant]:
    """The most points come first. Equal points go by fewer matches, and then by who was sooner."""
    columns = [entrants.c[key] for key in ("points", "played", "won", "last_opponent")]
    # For a join, PostgreSQL may read every player. This way it looks up only the entrants.
    name = select(players.c.name).where(players.c.id == entrants.c.player).scalar_subquery()
    query = select(entrants.c.player, name, *columns)
    query = query.where(entrants.c.player.not_in(select(bans.c.player)))
    order = entrants.c.points.desc(), entrants.c.played, entrants.c.scored_at, entrants.c.player
    return [
        Entrant(*row) for row in db.execute(query.where(entrants.c.event == event).order_by(*order))
    ]


def has_joined(db: Connection, event: str, player: int) -> bool:
    theirs = entrants.c.event == event, entrants.c.player == player
    return db.scalar(select(entrants.c.player).where(*theirs)) is not None


def open_event(db: Connection, event: Event, owner: int, now: int) -> None:
    """Store a new event, or raise a `Refusal`."""
    _require_account(db, owner)
    still_open = select(func.count()).where(events.c.owner == owner, events.c.ends_at > now)
    if db.execute(still_open).scalar_one() >= MOST_OPEN:
        raise Refusal("events", MOST_OPEN)
    db.execute(insert(events).values(event._asdict() | {"owner": owner}))


def join_event(db: Connection, event: str, player: int, now: int) -> None:
    """Put a player in the standings, unless they are there already. May raise a `Refusal`."""
    _require_account(db, player)
    entered = db.scalars(select(entrants.c.player).where(entrants.c.event == event)).all()
    if player in entered:
        return
    if len(entered) >= MOST_ENTRANTS:
        raise Refusal("event_full", MOST_ENTRANTS)
    nothing_yet = {"points": 0, "played": 0, "won": 0, "scored_at": now}
    db.execute(insert(entrants).values(event=event, player=player, **nothing_yet))


def _require_account(db: Connection, player: int) -> None:
    if db.scalar(select(players.c.id).where(players.c.id == player)) is None:
        raise Refusal("claim_first")
