"""What a server's owner decides, and the total size of the replays."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, String

revision = "4"
down_revision = "3"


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
