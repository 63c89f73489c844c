"""Leaderboards."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, String

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "scores",
        Column("id", Integer, primary_key=True),
        Column("board", String, nullable=False),
        Column("period", String, nullable=False, index=True),
        Column("player", Integer, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        Column("cost", BigInteger, nullable=False),
        Column("score", BigInteger, nullable=False),
        Column("ticks", Integer, nullable=False),
        Column("played_at", BigInteger, nullable=False),
        Column("run", String, nullable=False, index=True),
        Column("replay", Integer, ForeignKey("replays.id", ondelete="SET NULL"), index=True),
        Index("ix_scores_player", "player", "board", "period", unique=True),
        Index("ix_scores_board", "board", "period", "cost", "id", "player"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "runs",
        Column("id", String, primary_key=True),
        Column("keys_hash", String, nullable=False, unique=True),
        Column("expires_at", BigInteger, nullable=False, index=True),
    )
    op.create_table("run_keys", Column("key", String, primary_key=True))
