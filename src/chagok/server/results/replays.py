"""Storing a replay, for a match or for a leaderboard."""

from sqlalchemy import Connection, insert

from chagok.server.database.tables import replays


def add_replay(db: Connection, data: bytes) -> int:
    """Store a replay, and return its number."""
    row = insert(replays).values(size=len(data), data=data)
    return int(db.execute(row.returning(replays.c.id)).scalar_one())
