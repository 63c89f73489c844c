"""Every table. Times are whole seconds since 1970, and no secret is kept except as a hash."""

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, MetaData, String, Table

# Every constraint gets a name, so that a later migration can change it in both databases.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _owner() -> Column[int]:
    """The player that a row belongs to. The row is deleted along with them."""
    return Column(
        "player", ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True
    )


players = Table(
    "players",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", String, nullable=False),
    Column("claimed_at", BigInteger, nullable=False),
    Column("recovery_hash", String, nullable=False, unique=True),
    sqlite_autoincrement=True,  # or SQLite could give a deleted player's number to the next
)

# Each name takes one or two keys, which no other name may have. See `accounts/names.py`.
name_keys = Table("name_keys", metadata, Column("key", String, primary_key=True), _owner())

devices = Table(
    "devices",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner(),
    Column("hash", String, nullable=False, unique=True),
    Column("kind", String, nullable=False),
    Column("added_at", BigInteger, nullable=False),
    Column("seen_at", BigInteger, nullable=False),
    sqlite_autoincrement=True,
)

# A player has one at most. `accounts/codes.py` explains `prefix` and `misses`.
device_codes = Table(
    "device_codes",
    metadata,
    Column("hash", String, primary_key=True),
    _owner(),
    Column("prefix", String, nullable=False, index=True),
    Column("misses", Integer, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)

# What each address has done lately, for the limits that all of a server's processes share.
address_uses = Table(
    "address_uses",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("address_hash", String, nullable=False, index=True),
    Column("action", String, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
)
