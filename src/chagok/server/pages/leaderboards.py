"""Leaderboards, and one player's bests. To find a place is to count, so only the top have one."""

import re
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select

from chagok.core.problem import Problem
from chagok.core.schema import word
from chagok.core.ticks import SECOND
from chagok.net.reasons import Refusal
from chagok.progress.boards import ALL_TIME, BOARDS, Board
from chagok.server.accounts.queries import Named, iso_time
from chagok.server.database.tables import scores
from chagok.server.leaderboards import queries
from chagok.server.leaderboards.queries import Entry, day_at, month_at
from chagok.server.pages.matches import REPLAY_SUFFIX
from chagok.server.pages.paging import Data, Paging

MOST_LISTED = 10_000  # on a leaderboard's pages
MOST_PLACED = 100  # on a player's own
LEADERS = 5  # of each leaderboard, on the page that has them all


def read_period(typed: str, now: int) -> str:
    """all, a month or a day. The words "month" and "day" mean those that it is now, in UTC."""
    named = {ALL_TIME: ALL_TIME, "month": month_at(now), "day": day_at(now)}
    period = named.get(word(typed), typed.strip())
    if period != ALL_TIME and not re.fullmatch(r"[0-9]{4}(-[0-9]{2}){1,2}", period):
        raise Problem("use all, month, day, or a date such as 2027-01 or 2027-01-31").at("period")
    return period


def every_board(db: Connection, period: str) -> Data:
    boards = [
        _board(board) | {"players": [*map(_line, queries.top_of(db, name, period, LEADERS))]}
        for name, board in BOARDS.items()
    ]
    return {"period": period, "boards": boards}


def one_board(db: Connection, name: str, period: str, paging: Paging) -> Data:
    if name not in BOARDS:
        raise Refusal("no_page")
    total = _count(db, MOST_LISTED, queries.shown_on(name, period))
    size = min(paging.size, total - paging.skip)
    entries = queries.top_of(db, name, period, size, paging.skip) if size > 0 else []
    listed = {"period": period, "players": [*map(_line, entries)]}
    return _board(BOARDS[name]) | listed | paging.of(total)


def bests_of(db: Connection, player: Named) -> list[Data]:
    """Of all time, in the order of the leaderboards."""
    # Asked for the period too, SQLite may go through everybody's scores of that period.
    rows = db.execute(select(scores).where(scores.c.player == player.id))
    theirs = {row.board: row for row in rows if row.period == ALL_TIME}
    return [
        _board(board) | {"place": _place(db, player, theirs[name])} | _result(theirs[name])
        for name, board in BOARDS.items()
        if name in theirs
    ]


def scores_of(db: Connection, player: int) -> list[Data]:
    """Every one that is kept, in every period."""
    rows = db.execute(select(scores).where(scores.c.player == player).order_by(scores.c.id))
    return [{"board": row.board, "period": row.period} | _result(row) for row in rows]


def replay_of_run(db: Connection, run: str) -> bytes:
    """A run is kept only while it is somebody's best."""
    data = queries.replay_of(db, run.lower())
    if data is None:
        raise Refusal("no_run")
    return bytes(data)


def _place(db: Connection, player: Named, score: Row[Any]) -> int | None:
    if player.is_banned:
        return None
    is_ahead = (scores.c.cost < score.cost) | (scores.c.id < score.id)
    shown = queries.shown_on(score.board, ALL_TIME)
    ahead = _count(db, MOST_PLACED, shown, scores.c.cost <= score.cost, is_ahead)
    return ahead + 1 if ahead < MOST_PLACED else None


def _count(db: Connection, most: int, *conditions: ColumnElement[bool]) -> int:
    found = select(scores.c.cost).where(*conditions).order_by(scores.c.cost).limit(most)
    return db.execute(select(func.count()).select_from(found.subquery())).scalar_one()


def _board(board: Board) -> Data:
    ranked_by = "seconds" if board.mode.ranked_by_time else "score"
    return {"board": board.name, "game": board.game, "ranked_by": ranked_by}


def _line(entry: Entry) -> Data:
    return {"place": entry.place, "name": entry.name} | _result(entry)


def _result(score: Entry | Row[Any]) -> Data:
    return {
        "score": score.score,
        "seconds": round(score.ticks / SECOND, 3),
        "played": iso_time(score.played_at),
        "run": score.run,
        "replay": f"runs/{score.run}{REPLAY_SUFFIX}",
    }
