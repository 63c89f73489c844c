"""Club nights, matches with their replays, and ratings."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
)

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "events",
        Column("id", String, primary_key=True),
        Column("title", String, nullable=False),
        Column("owner", Integer, ForeignKey("players.id", ondelete="SET NULL"), index=True),
        Column("rules", String, nullable=False),
        Column("starts_at", BigInteger, nullable=False),
        Column("ends_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "entrants",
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
        Column("scored_at", BigInteger, nullable=False),
        Column("last_opponent", Integer),
    )
    op.create_table(
        "replays",
        Column("id", Integer, primary_key=True),
        Column("size", Integer, nullable=False),
        Column("data", LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "matches",
        Column("number", Integer, primary_key=True),
        Column("id", String, nullable=False, unique=True),
        Column("ended_at", BigInteger, nullable=False),
        Column("kind", String, nullable=False),
        Column("mode", String, nullable=False),
        Column("first_to", Integer, nullable=False),
        Column("ticks", Integer, nullable=False),
        Column("event", String, ForeignKey("events.id", ondelete="SET NULL")),
        Column("replay", Integer, ForeignKey("replays.id", ondelete="SET NULL"), index=True),
        Index("ix_matches_event", "event", "number"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "seats",
        Column(
            "match", Integer, ForeignKey("matches.number", ondelete="CASCADE"), primary_key=True
        ),
        Column("seat", Integer, primary_key=True),
        Column("player", Integer, ForeignKey("players.id", ondelete="SET NULL")),
        Column("name", String, nullable=False),
        Column("bot", Integer, nullable=False),
        Column("team", Integer, nullable=False),
        Column("rules", String, nullable=False),
        Column("rounds", Integer, nullable=False),
        Column("won", Boolean, nullable=False),
        Column("forfeit", String, nullable=False),
        Column("figures", String, nullable=False),
        Column("ladder", String),
        Column("opponent", Integer),
        Column("rating_before", Integer),
        Column("rating_after", Integer),
        Index("ix_seats_player", "player", "match"),
        Index("ix_seats_ladder", "player", "ladder", "match"),
    )
    op.create_table(
        "ratings",
        Column("player", Integer, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("ladder", String, primary_key=True),
        Column("mu", Double, nullable=False),
        Column("sigma", Double, nullable=False),
        Column("rating", Integer, nullable=False),
        Column("played", Integer, nullable=False),
        Column("won", Integer, nullable=False),
        Column("played_at", BigInteger, nullable=False),
        Index("ix_ratings_ladder", "ladder", "rating", "player"),
    )
