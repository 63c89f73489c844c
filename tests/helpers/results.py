"""Looking into a server's database, and filling one without a server."""

import contextlib

from sqlalchemy import insert, select

from chagok.net.finished import FinishedMatch, FinishedSeat
from chagok.server.database import engine, tables
from chagok.server.results.queries import Result


@contextlib.contextmanager
def opened(url):
    made = engine.make_engine(engine.database_url(url, ""))
    try:
        engine.upgrade(made)
        yield made
    finally:
        made.dispose()


def rows_of(url, table):
    """In the order of their keys."""
    table = getattr(tables, table)
    with opened(url) as made, made.connect() as db:
        return db.execute(select(table).order_by(*table.primary_key)).all()


def add_players(db, *names):
    rows = [{"name": name, "claimed_at": 0, "recovery_hash": name} for name in names]
    db.execute(insert(tables.players), rows)


def result(id, winner, loser, ended_at=0, **more):
    """Of a ranked match between two accounts, unless `more` says otherwise."""
    seats = tuple(
        FinishedSeat(player, "", 0, 0, "league", 3 * (player == winner), player == winner, "")
        for player in (winner, loser)
    )
    match = FinishedMatch("ranked", "versus", 3, seats, (), ladder="blocks")
    return Result(id, ended_at, match._replace(**more))
