"""One match, its replay, and lists of matches."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select

from chagok.core.ticks import SECOND
from chagok.match.games import RULE_SETS
from chagok.net.reasons import Refusal
from chagok.server.accounts.queries import iso_time
from chagok.server.database.tables import events, matches, players, replays, seats
from chagok.server.pages.paging import Data, Paging

REPLAY_SUFFIX = ".chagok"


def match_with(db: Connection, id: str) -> Data:
    """With each player's figures. Raises a `Refusal` if there is no such match."""
    number = db.scalar(select(matches.c.number).where(matches.c.id == id))
    if number is None:
        raise Refusal("no_match")
    return described(db, [number], with_figures=True)[0]


def replay_of(db: Connection, id: str) -> bytes:
    query = select(replays.c.data).outerjoin_from(matches, replays).where(matches.c.id == id)
    row = db.execute(query).first()
    if not row or row.data is None:
        raise Refusal("replay_gone" if row else "no_match")
    return bytes(row.data)


def matches_of_player(
    db: Connection, player: int, paging: Paging, with_figures: bool = False
) -> Data:
    """The latest first. Each has `seat`, which is this player's."""
    theirs = seats.c.player == player
    numbers, total = _page_of(db, seats.c.match, theirs, paging)
    return {"matches": described(db, numbers, with_figures, player)} | paging.of(total)


def matches_of_event(db: Connection, event: str, paging: Paging) -> Data:
    numbers, total = _page_of(db, matches.c.number, matches.c.event == event, paging)
    return {"matches": described(db, numbers)} | paging.of(total)


def _page_of(
    db: Connection, number: ColumnElement[int], wanted: ColumnElement[bool], paging: Paging
) -> tuple[Sequence[int], int]:
    """Both queries read only an index, so even the last of a thousand pages is quick."""
    page = select(number).where(wanted).order_by(number.desc())
    total = db.execute(select(func.count(number)).where(wanted)).scalar_one()
    return db.scalars(page.offset(paging.skip).limit(paging.size)).all(), total


def described(
    db: Connection, numbers: Sequence[int], with_figures: bool = False, player: int | None = None
) -> list[Data]:
    """These matches, with the latest first."""
    query = select(matches, events.c.title).outerjoin_from(matches, events)
    query = query.where(matches.c.number.in_(numbers)).order_by(matches.c.number.desc())
    found = {row.number: _match(row) for row in db.execute(query)}
    query = select(seats, players.c.name.label("account")).outerjoin_from(seats, players)
    query = query.where(seats.c.match.in_(numbers)).order_by(seats.c.match, seats.c.seat)
    for row in db.execute(query):
        seat = _seat(row) | ({"figures": json.loads(row.figures)} if with_figures else {})
        found[row.match]["players"].append(seat)
        if player is not None and row.player == player:
            found[row.match]["seat"] = row.seat
    return list(found.values())


def _match(row: Row[Any]) -> Data:
    return {
        "id": row.id,
        "ended": iso_time(row.ended_at),
        "kind": row.kind,
        "mode": row.mode,
        "first_to": row.first_to,
        "seconds": round(row.ticks / SECOND, 3),
        "event": {"id": row.event, "title": row.title} if row.event else None,
        "replay": f"matches/{row.id}{REPLAY_SUFFIX}" if row.replay else None,
        "players": [],
    }


def _seat(row: Row[Any]) -> Data:
    """A seat that has neither an account nor a name was that of an account which has gone."""
    rules = RULE_SETS.get(row.rules)
    return {
        "name": row.account or row.name or None,
        "claimed": row.account is not None,
        "bot": row.bot,
        "team": row.team,
        "game": rules.game if rules else None,
        "rules": row.rules,
        "rounds": row.rounds,
        "won": row.won,
        "forfeit": row.forfeit or None,
        "rating_before": row.rating_before,
        "rating_after": row.rating_after,
    }
