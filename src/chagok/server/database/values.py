"""Numbers about the server as a whole. One that has never been set is 0."""

import secrets

from sqlalchemy import Connection, insert, select, update

from chagok.server.database.tables import server_values

INVITE_ONLY = "invite_only"  # 1 or 0
REPLAY_BYTES = "replay_bytes"  # of every replay, so that nobody need add them up
# These two are *marks*: random numbers, by which a running server notices that something changed.
BANS_MARK = "bans_mark"
RESTORE_MARK = "restore_mark"


def value_of(db: Connection, name: str) -> int:
    return db.scalar(select(server_values.c.value).where(server_values.c.name == name)) or 0


def all_values(db: Connection) -> dict[str, int]:
    """Only those that have been set."""
    return {row.name: row.value for row in db.execute(select(server_values))}


def set_value(db: Connection, name: str, value: int) -> None:
    change = update(server_values).where(server_values.c.name == name).values(value=value)
    if not db.execute(change).rowcount:
        db.execute(insert(server_values).values(name=name, value=value))


def add_to_value(db: Connection, name: str, amount: int) -> None:
    if amount:
        set_value(db, name, value_of(db, name) + amount)


def change_mark(db: Connection, name: str) -> None:
    set_value(db, name, secrets.randbits(62))
