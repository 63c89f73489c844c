"""The scores in the database. A player has their best in each period, and nothing more."""

import secrets
import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, delete, func, insert, or_, select

from chagok.net.reasons import Refusal
from chagok.progress.boards import ALL_TIME, BOARDS
from chagok.server.database.tables import bans, players, replays, run_keys, runs, scores
from chagok.server.leaderboards.checks import Checked
from chagok.server.leaderboards.tickets import TICKET_DAYS, Ticket
from chagok.server.results.replays import add_replay, remove_replays

DAY = 24 * 3600
KEPT_DAYS = 62  # for the board of a month or a day, from when it began
FORGOTTEN_AT_ONCE = 50


class Entry(NamedTuple):
    """One line of a leaderboard."""

    place: int
    board: str
    player: int
    name: str
    score: int
    ticks: int
    played_at: int
    run: str  # for `replay_of`


def day_at(seconds: float) -> str:
    """The date in UTC."""
    return time.strftime("%Y-%m-%d", time.gmtime(seconds))


def month_at(seconds: float) -> str:
    return day_at(seconds).rpartition("-")[0]


# Looking

_COLUMNS = (
    *(scores.c.board, scores.c.player, players.c.name),
    *(scores.c.score, scores.c.ticks, scores.c.played_at, scores.c.run),
)


def _on(board: str, period: str) -> ColumnElement[bool]:
    return and_(scores.c.board == board, scores.c.period == period)


def shown_on(board: str, period: str) -> ColumnElement[bool]:
    """A banned player's scores are kept, in case they are let back, and are not shown."""
    return and_(_on(board, period), scores.c.player.not_in(select(bans.c.player)))


def top_of(db: Connection, board: str, period: str, count: int, skip: int = 0) -> list[Entry]:
    """The best first. Of two equal results, the one that was sent first is higher."""
    order = scores.c.cost, scores.c.id
    page = (
        select(scores.c.id)
        .where(shown_on(board, period))
        .order_by(*order)
        .limit(count)
        .offset(skip)
    )
    query = select(*_COLUMNS).join_from(scores, players).where(scores.c.id.in_(page))
    rows = db.execute(query.order_by(*order))
    return [Entry(place, *row) for place, row in enumerate(rows, skip + 1)]


def entry_of(db: Connection, player: int, board: str, period: str) -> Entry | None:
    query = select(scores.c.cost, scores.c.id, *_COLUMNS).join_from(scores, players)
    row = db.execute(query.where(_on(board, period), scores.c.player == player)).first()
    if not row:
        return None
    ahead = or_(scores.c.cost < row.cost, scores.c.id < row.id)
    count = select(func.count()).where(shown_on(board, period), scores.c.cost <= row.cost, ahead)
    return Entry(db.execute(count).scalar_one() + 1, *row[2:])


def bests_of(db: Connection, player: int) -> list[Entry]:
    """Their best of all time, on each board that they are on."""
    return [entry for board in BOARDS if (entry := entry_of(db, player, board, ALL_TIME))]


def replay_of(db: Connection, run: str) -> bytes | None:
    query = select(replays.c.data).join_from(scores, replays).where(scores.c.run == run)
    data: bytes | None = db.scalar(query.limit(1))
    return data


# Changing


def key_in(db: Connection) -> str | None:
    """The key that signs tickets, if it has been made."""
    key: str | None = db.scalar(select(run_keys.c.key))
    return key


def make_key(db: Connection) -> str:
    if not (key := key_in(db)):
        key = secrets.token_hex(32)
        db.execute(insert(run_keys).values(key=key))
    return key


def store_run(db: Connection, ticket: Ticket, checked: Checked, data: bytes) -> None:
    """Enter a run in each period in which it is the player's best. May raise a `Refusal`."""
    played_at = int(ticket.began_at)
    _forget_old(db, played_at)
    if db.scalar(select(players.c.id).where(players.c.id == ticket.player)) is None:
        raise Refusal("claim_first")
    is_known = or_(runs.c.id == ticket.run, runs.c.keys_hash == checked.keys_hash)
    if db.scalar(select(runs.c.id).where(is_known).limit(1)):
        raise Refusal("run_twice")
    expires_at = played_at + (TICKET_DAYS + 1) * DAY
    db.execute(
        insert(runs).values(id=ticket.run, keys_hash=checked.keys_hash, expires_at=expires_at)
    )

    replay = None
    for period in BOARDS[ticket.board].periods(ticket.day):
        theirs = and_(_on(ticket.board, period), scores.c.player == ticket.player)
        best = db.scalar(select(scores.c.cost).where(theirs))
        if best is not None and best <= checked.cost:
            continue
        remove_scores(db, theirs)
        replay = replay or add_replay(db, data)
        whose = {"board": ticket.board, "period": period, "player": ticket.player}
        result = {"cost": checked.cost, "score": checked.score, "ticks": checked.ticks}
        run = {"played_at": played_at, "run": ticket.run, "replay": replay}
        db.execute(insert(scores).values(whose | result | run))


def remove_scores(db: Connection, which: ColumnElement[bool]) -> int:
    """Remove some scores, and those of their replays that no other needs. Return how many."""
    theirs = db.scalars(delete(scores).where(which).returning(scores.c.replay)).all()
    needed = db.scalars(select(scores.c.replay).where(scores.c.replay.in_(theirs)))
    if unneeded := set(theirs) - set(needed) - {None}:
        remove_replays(db, unneeded)
    return len(theirs)


def _forget_old(db: Connection, now: int) -> None:
    """A few at a time, as new runs come. Periods are dates, and sort before the word "all"."""
    db.execute(delete(runs).where(runs.c.expires_at < now))
    old = select(scores.c.id).where(scores.c.period < day_at(now - KEPT_DAYS * DAY))
    remove_scores(db, scores.c.id.in_(db.scalars(old.limit(FORGOTTEN_AT_ONCE)).all()))
