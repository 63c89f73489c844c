"""Players, with their names, devices and codes."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, String

revision = "1"
down_revision = None


def _owner() -> Column[int]:
    player = ForeignKey("players.id", ondelete="CASCADE")
    return Column("player", Integer, player, nullable=False, index=True)


def upgrade() -> None:
    op.create_table(
        "players",
        Column("id", Integer, primary_key=True),
        Column("name", String, nullable=False),
        Column("claimed_at", BigInteger, nullable=False),
        Column("recovery_hash", String, nullable=False, unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table("name_keys", Column("key", String, primary_key=True), _owner())
    op.create_table(
        "devices",
        Column("id", Integer, primary_key=True),
        _owner(),
        Column("hash", String, nullable=False, unique=True),
        Column("kind", String, nullable=False),
        Column("added_at", BigInteger, nullable=False),
        Column("seen_at", BigInteger, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "device_codes",
        Column("hash", String, primary_key=True),
        _owner(),
        Column("prefix", String, nullable=False, index=True),
        Column("misses", Integer, nullable=False),
        Column("expires_at", BigInteger, nullable=False),
    )
    op.create_table(
        "address_uses",
        Column("id", Integer, primary_key=True),
        Column("address_hash", String, nullable=False, index=True),
        Column("action", String, nullable=False),
        Column("expires_at", BigInteger, nullable=False, index=True),
    )
