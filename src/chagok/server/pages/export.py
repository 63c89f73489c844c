"""All of one player's data, for "Take your data". It must fit in one message."""

import json

from sqlalchemy import Connection, func, select

from chagok.net.limits import MAX_TRACK
from chagok.server.accounts import queries
from chagok.server.accounts.queries import Caller, iso_time
from chagok.server.database.tables import entrants, events
from chagok.server.pages.leaderboards import scores_of
from chagok.server.pages.matches import matches_of_player
from chagok.server.pages.paging import Data, Paging
from chagok.server.pages.players import ratings_of, require_named

MOST_MATCHES, MOST_EVENTS = 1000, 500  # the latest
MOST_BYTES = 2 * MAX_TRACK - 32 * 1024  # of the largest message that a client takes


def all_data(db: Connection, caller: Caller) -> Data:
    player = queries.require_player(db, caller)
    data = queries.data_of(db, player, caller) | {"banned": player.is_banned}
    data["ratings"] = ratings_of(db, require_named(db, player.name))
    data["scores"] = scores_of(db, player.id)
    data |= _events_of(db, player.id)
    latest = matches_of_player(db, player.id, Paging(1, MOST_MATCHES), with_figures=True)
    kept, room = [], MOST_BYTES - _size_of(data)
    for match in latest["matches"]:
        for seat, each in enumerate(match["players"]):
            if seat != match["seat"]:
                del each["figures"]
        room -= _size_of(match) + 1
        if room < 0:
            break
        kept.append(match)
    return data | {"matches": kept, "matches_left_out": latest["total"] - len(kept)}


def _size_of(data: Data) -> int:
    return len(json.dumps(data, separators=(",", ":")))


def _events_of(db: Connection, player: int) -> Data:
    """Those that they have opened or joined."""
    theirs = entrants.c.player == player
    joined = events.outerjoin(entrants, (entrants.c.event == events.c.id) & theirs)
    wanted = theirs | (events.c.owner == player)
    query = select(events, entrants.c.points, entrants.c.played, entrants.c.won)
    query = query.select_from(joined).where(wanted).order_by(events.c.ends_at.desc())
    listed = [
        {
            "id": row.id,
            "title": row.title,
            "starts": iso_time(row.starts_at),
            "opened": row.owner == player,
            "points": row.points,
            "played": row.played,
            "won": row.won,
        }
        for row in db.execute(query.limit(MOST_EVENTS))
    ]
    total = db.execute(select(func.count()).select_from(joined).where(wanted)).scalar_one()
    return {"events": listed, "events_left_out": total - len(listed)}
