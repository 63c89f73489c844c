"""Storing a replay, for a match or for a leaderboard, and keeping them all within a limit.

Replays must be added and removed here, since this keeps the total of their sizes.
"""

from collections.abc import Collection

from sqlalchemy import Connection, delete, insert, select

from chagok.server.database.tables import matches, replays
from chagok.server.database.values import REPLAY_BYTES, add_to_value, value_of

DROPPED_AT_ONCE = 500  # so that nobody waits long for their own turn to write


def add_replay(db: Connection, data: bytes) -> int:
    """Store a replay, and return its number."""
    add_to_value(db, REPLAY_BYTES, len(data))
    row = insert(replays).values(size=len(data), data=data)
    return int(db.execute(row.returning(replays.c.id)).scalar_one())


def remove_replays(db: Connection, numbers: Collection[int]) -> None:
    removal = delete(replays).where(replays.c.id.in_(numbers)).returning(replays.c.size)
    add_to_value(db, REPLAY_BYTES, -sum(db.scalars(removal)))


def drop_oldest_replays(db: Connection, most_bytes: int) -> int:
    """Drop some of the matches' replays if there are too many bytes, and say how many went.

    A leaderboard's replays belong to no match, and so stay.
    """
    too_many = value_of(db, REPLAY_BYTES) - most_bytes
    oldest = select(matches.c.replay).where(matches.c.replay.is_not(None))
    oldest = oldest.order_by(matches.c.replay).limit(DROPPED_AT_ONCE)
    sizes = select(replays.c.id, replays.c.size).where(replays.c.id.in_(oldest))
    dropped = []
    for number, size in db.execute(sizes.order_by(replays.c.id)).all():
        if too_many > 0:
            dropped.append(number)
            too_many -= size
    if dropped:
        remove_replays(db, dropped)
    return len(dropped)
