"""Club nights: the list of them, and one's standings."""

from sqlalchemy import Connection, func, select

from chagok.match.games import RULE_SETS
from chagok.net.reasons import Refusal
from chagok.server.accounts.queries import iso_time
from chagok.server.database.tables import entrants, events
from chagok.server.events import queries
from chagok.server.events.queries import Event
from chagok.server.pages.matches import matches_of_event
from chagok.server.pages.paging import Data, Paging

LATEST_MATCHES = 10  # on an event's own page
# A match that began in time still counts, so the standings can change for a while after the end.
SETTLING_SECONDS = 300


def event_list(db: Connection, paging: Paging, now: int) -> Data:
    found = queries.latest_events(db, paging.size, paging.skip)
    query = select(entrants.c.event, func.count()).group_by(entrants.c.event)
    rows = db.execute(query.where(entrants.c.event.in_([event.id for event in found])))
    counts = dict(rows.all())
    listed = [_event(event, now) | {"entrants": counts.get(event.id, 0)} for event in found]
    total = db.execute(select(func.count()).select_from(events)).scalar_one()
    return {"events": listed} | paging.of(total)


def event_page(db: Connection, id: str, paging: Paging, now: int) -> Data:
    event = _require_event(db, id)
    everybody = queries.standings_of(db, id)

    def lines(skip: int, count: int) -> list[Data]:
        return [
            {"place": place, "name": name, "points": points, "played": played, "won": won}
            for place, (_, name, points, played, won, *_) in enumerate(
                everybody[skip : skip + count], skip + 1
            )
        ]

    latest = matches_of_event(db, id, Paging(1, LATEST_MATCHES))
    podium = [line for line in lines(0, 3) if line["played"]] if now >= event.ends_at else []
    return (
        _event(event, now)
        | {"may_change": now < event.ends_at + SETTLING_SECONDS, "podium": podium}
        | {"players": lines(paging.skip, paging.size)}
        | paging.of(len(everybody))
        | {"matches": latest["matches"], "match_count": latest["total"]}
    )


def event_matches(db: Connection, id: str, paging: Paging, now: int) -> Data:
    return _event(_require_event(db, id), now) | matches_of_event(db, id, paging)


def _require_event(db: Connection, id: str) -> Event:
    event = queries.event_with(db, id)
    if not event:
        raise Refusal("no_event")
    return event


def _event(event: Event, now: int) -> Data:
    rules = RULE_SETS.get(event.rules)
    return {
        "id": event.id,
        "title": event.title,
        "owner": event.owner or None,
        "game": rules.game if rules else None,
        "rules": event.rules,
        "starts": iso_time(event.starts_at),
        "ends": iso_time(event.ends_at),
        "state": "coming" if now < event.starts_at else "on" if now < event.ends_at else "over",
    }
