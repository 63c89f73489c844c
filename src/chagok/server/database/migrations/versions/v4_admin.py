"""What a server's owner decides, and the totals that save counting replays and ratings."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, String

revision = "4"
down_revision = "3"

_COUNT_NEW = """
    INSERT INTO rating_counts VALUES (NEW.ladder, NEW.rating, 1)
    ON CONFLICT (ladder, rating) DO UPDATE SET players = rating_counts.players + 1;
"""
_UNCOUNT_OLD = """
    UPDATE rating_counts SET players = players - 1
    WHERE ladder = OLD.ladder AND rating = OLD.rating;
"""
_TRIGGERS = {"insert": _COUNT_NEW, "update": _UNCOUNT_OLD + _COUNT_NEW, "delete": _UNCOUNT_OLD}


def upgrade() -> None:
    op.create_table(
        "bans",
        Column("player", Integer, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("banned_at", BigInteger, nullable=False),
    )
    op.create_table(
        "invitations",
        Column("id", Integer, primary_key=True),
        Column("hash", String, nullable=False, unique=True),
        Column("note", String, nullable=False),
        Column("uses_left", Integer, nullable=False),
        Column("expires_at", BigInteger, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "server_values",
        Column("name", String, primary_key=True),
        Column("value", BigInteger, nullable=False),
    )
    op.execute(
        "INSERT INTO server_values"
        " SELECT 'replay_bytes', sum(size) FROM replays HAVING count(*) > 0"
    )
    op.create_table(
        "rating_counts",
        Column("ladder", String, primary_key=True),
        Column("rating", Integer, primary_key=True, autoincrement=False),
        Column("players", Integer, nullable=False),
    )
    op.execute(
        "INSERT INTO rating_counts"
        " SELECT ladder, rating, count(*) FROM ratings GROUP BY ladder, rating"
    )
    for change, statements in _TRIGGERS.items():
        _after_each(change, statements)


def _after_each(change: str, statements: str) -> None:
    name = f"count_rating_{change}"
    trigger = f"CREATE TRIGGER {name} AFTER {change} ON ratings FOR EACH ROW"
    if op.get_bind().dialect.name == "sqlite":
        op.execute(f"{trigger} BEGIN {statements} END")
        return
    op.execute(
        f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql"
        f" AS $$ BEGIN {statements} RETURN NULL; END $$"
    )
    op.execute(f"{trigger} EXECUTE FUNCTION {name}()")
