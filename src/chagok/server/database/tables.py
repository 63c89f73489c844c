"""Every table. Times are whole seconds since 1970, and no player's secret is kept but as a hash."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
)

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


# Accounts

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

# Club nights

events = Table(
    "events",
    metadata,
    Column("id", String, primary_key=True),
    Column("title", String, nullable=False),
    Column("owner", Integer, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("rules", String, nullable=False),  # a built-in rule set's name
    Column("starts_at", BigInteger, nullable=False),
    Column("ends_at", BigInteger, nullable=False, index=True),
)

entrants = Table(
    "entrants",
    metadata,
    Column("event", String, ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
    Column(
        "player",
        Integer,
        ForeignKey("players.id", ondelete="CASCADE"),
        primary_key=True,
        index=True,
    ),
    Column("points", Integer, nullable=False),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("scored_at", BigInteger, nullable=False),  # when they reached these points
    Column("last_opponent", Integer),
)

# Matches and ratings

replays = Table(
    "replays",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("size", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)

matches = Table(
    "matches",
    metadata,
    Column("number", Integer, primary_key=True),  # in the order in which they were stored
    Column("id", String, nullable=False, unique=True),  # as in its page's address
    Column("ended_at", BigInteger, nullable=False),
    Column("kind", String, nullable=False),  # room, quick, ranked or event
    Column("mode", String, nullable=False),  # versus or race
    Column("first_to", Integer, nullable=False),
    Column("ticks", Integer, nullable=False),  # of play
    Column("event", String, ForeignKey("events.id", ondelete="SET NULL")),
    Column("replay", Integer, ForeignKey("replays.id", ondelete="SET NULL"), index=True),
    Index("ix_matches_event", "event", "number"),
    sqlite_autoincrement=True,
)

# One row for each player in each match.
seats = Table(
    "seats",
    metadata,
    Column("match", Integer, ForeignKey("matches.number", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player", Integer, ForeignKey("players.id", ondelete="SET NULL")),
    # Only a guest's or a bot's. An account's name is in `players`, so it goes when that does.
    Column("name", String, nullable=False),
    Column("bot", Integer, nullable=False),  # the level of one of the server's own, or else 0
    Column("team", Integer, nullable=False),
    Column("rules", String, nullable=False),
    Column("rounds", Integer, nullable=False),  # won
    Column("won", Boolean, nullable=False),
    Column("forfeit", String, nullable=False),  # a key of `net/reasons.py`, or empty
    Column("figures", String, nullable=False),  # JSON: the totals of `chagok replay --json`
    # These are null unless the match was ranked.
    Column("ladder", String),
    Column("opponent", Integer),
    Column("rating_before", Integer),
    Column("rating_after", Integer),
    Index("ix_seats_player", "player", "match"),
    Index("ix_seats_ladder", "player", "ladder", "match"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("player", Integer, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("ladder", String, primary_key=True),  # see `net/ladders.py`
    Column("mu", Double, nullable=False),  # these two are OpenSkill's
    Column("sigma", Double, nullable=False),
    Column("rating", Integer, nullable=False),  # `mu`, as players see it
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("played_at", BigInteger, nullable=False),
    Index("ix_ratings_ladder", "ladder", "rating", "player"),
)

# How many players have each rating, so that a place is found without counting those above it.
# Triggers, which `v4_admin.py` makes, keep it up to date. So a backup leaves it out.
rating_counts = Table(
    "rating_counts",
    metadata,
    Column("ladder", String, primary_key=True),
    Column("rating", Integer, primary_key=True, autoincrement=False),
    Column("players", Integer, nullable=False),
)

# Leaderboards

# Each player's best on each board, in each period. One run may have a row in several periods.
scores = Table(
    "scores",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("board", String, nullable=False),  # see `progress/boards.py`, for `period` too
    Column("period", String, nullable=False, index=True),
    Column("player", Integer, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("cost", BigInteger, nullable=False),  # lower is better, on every board
    Column("score", BigInteger, nullable=False),
    Column("ticks", Integer, nullable=False),
    Column("played_at", BigInteger, nullable=False),
    Column("run", String, nullable=False, index=True),  # names it in its replay's address
    Column("replay", Integer, ForeignKey("replays.id", ondelete="SET NULL"), index=True),
    Index("ix_scores_player", "player", "board", "period", unique=True),
    Index("ix_scores_board", "board", "period", "cost", "id", "player"),
    sqlite_autoincrement=True,
)

# Every run that has counted lately, so that none counts twice.
runs = Table(
    "runs",
    metadata,
    Column("id", String, primary_key=True),
    Column("keys_hash", String, nullable=False, unique=True),
    Column("expires_at", BigInteger, nullable=False, index=True),
)

# It has one row, with the key that signs the tickets of runs.
run_keys = Table("run_keys", metadata, Column("key", String, primary_key=True))

# What the server's owner decides

bans = Table(
    "bans",
    metadata,
    Column("player", Integer, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("banned_at", BigInteger, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("hash", String, nullable=False, unique=True),
    Column("note", String, nullable=False),
    Column("uses_left", Integer, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    sqlite_autoincrement=True,
)

# Numbers about the server as a whole. `values.py` names them.
server_values = Table(
    "server_values",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", BigInteger, nullable=False),
)
