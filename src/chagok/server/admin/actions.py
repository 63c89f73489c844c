"""What `chagok admin` does to one player. Whatever changes runs inside `engine.writing`."""

from typing import NamedTuple

from sqlalchemy import Connection, Table, delete, func, insert, select, update

from chagok.core.problem import Problem
from chagok.net.reasons import Refusal
from chagok.server.accounts.names import keys_to_claim
from chagok.server.accounts.queries import Named, player_named
from chagok.server.database import values
from chagok.server.database.tables import bans, matches, name_keys, players, replays, scores
from chagok.server.leaderboards.queries import remove_scores


class Status(NamedTuple):
    players: int
    matches: int
    replays: int
    replay_bytes: int
    invite_only: bool
    banned: list[str]


def status_of(db: Connection) -> Status:
    def count(table: Table) -> int:
        return db.execute(select(func.count()).select_from(table)).scalar_one()

    banned = select(players.c.name).join_from(bans, players).order_by(bans.c.banned_at)
    return Status(
        count(players),
        count(matches),
        count(replays),
        values.value_of(db, values.REPLAY_BYTES),
        bool(values.value_of(db, values.INVITE_ONLY)),
        list(db.scalars(banned)),
    )


def require_named(db: Connection, name: str) -> Named:
    player = player_named(db, name)
    if not player:
        raise Refusal("no_player", name)
    return player


def ban(db: Connection, player: Named, now: int) -> None:
    if not player.is_banned:
        db.execute(insert(bans).values(player=player.id, banned_at=now))
        values.change_mark(db, values.BANS_MARK)


def unban(db: Connection, player: Named) -> None:
    if not player.is_banned:
        raise Problem("{name} is not banned", name=player.name)
    db.execute(delete(bans).where(bans.c.player == player.id))
    values.change_mark(db, values.BANS_MARK)


def remove_score(db: Connection, player: Named, board: str) -> None:
    """From every period of one leaderboard."""
    if not remove_scores(db, (scores.c.player == player.id) & (scores.c.board == board)):
        raise Problem("{name} has no score on {board}", name=player.name, board=board)


def rename(db: Connection, player: Named, name: str) -> str:
    """The new name must be one that they could have claimed. Return it, as it is kept."""
    name = " ".join(name.split())
    keys = keys_to_claim(name)
    db.execute(delete(name_keys).where(name_keys.c.player == player.id))
    if db.scalar(select(name_keys.c.player).where(name_keys.c.key.in_(keys))) is not None:
        raise Refusal("name_taken", name)
    db.execute(insert(name_keys), [{"key": key, "player": player.id} for key in keys])
    db.execute(update(players).where(players.c.id == player.id).values(name=name))
    return name
