"""A ladder's players, from the best down. Those who are banned are left out."""

import csv
import io
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, func, select, tuple_

from chagok.core.spreadsheet import name_as_text
from chagok.net.ladders import is_provisional, ladder_of, rank_of
from chagok.server.database.tables import bans, players, ratings
from chagok.server.pages.paging import Data, Paging

# Of two equal ratings, the newer account comes first. That is the order of the table's index.
_BEST_FIRST = ratings.c.rating.desc(), ratings.c.player.desc()
_WORST_FIRST = ratings.c.rating, ratings.c.player
_NOT_BANNED = ratings.c.player.not_in(select(bans.c.player))
_CSV_COLUMNS = "place", "name", "rating", "played", "won", "provisional", "rank"


def standings(db: Connection, game: str, bots: bool, paging: Paging) -> Data:
    ladder = ladder_of(game, bots)
    total = _count(db, ratings.c.ladder == ladder)
    size = max(0, min(paging.size, total - paging.skip))
    after = total - paging.skip - size
    # A database counts its way to a page, so this has it read only the index, from the nearer end.
    chosen = select(ratings.c.player).where(ratings.c.ladder == ladder, _NOT_BANNED).limit(size)
    if paging.skip <= after:
        chosen = chosen.order_by(*_BEST_FIRST).offset(paging.skip)
    else:
        chosen = chosen.order_by(*_WORST_FIRST).offset(max(0, after))
    query = _rows_of(ladder).where(ratings.c.player.in_(db.scalars(chosen).all()))
    rows = sorted(db.execute(query), key=lambda row: (row.rating, row.player), reverse=True)
    listed = [_standing(place, row) for place, row in enumerate(rows, paging.skip + 1)]
    return {"game": game, "bots": bots, "players": listed} | paging.of(total)


def standing_of(db: Connection, player: int, ladder: str, is_banned: bool = False) -> Data | None:
    """One player's line of the standings, if they have played there."""
    row = db.execute(_rows_of(ladder).where(ratings.c.player == player)).first()
    if not row:
        return None
    if is_banned:
        return _standing(None, row)
    is_above = tuple_(ratings.c.rating, ratings.c.player) > (row.rating, player)
    return _standing(1 + _count(db, ratings.c.ladder == ladder, is_above), row)


def standings_csv(db: Connection, game: str, bots: bool) -> bytes:
    """The whole ladder. Its byte order mark tells a spreadsheet that it is in UTF-8."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(_CSV_COLUMNS)
    query = _rows_of(ladder_of(game, bots)).where(_NOT_BANNED).order_by(*_BEST_FIRST)
    for place, (_, name, rating, played, won) in enumerate(db.execute(query), 1):
        rank = rank_of(rating, played)
        marks = int(is_provisional(played)), rank.name if rank else ""
        table.writerow((place, name_as_text(name), rating, played, won, *marks))
    return text.getvalue().encode("utf-8-sig")


def _rows_of(ladder: str) -> Select[*tuple[Any, ...]]:
    columns = ratings.c.player, players.c.name, ratings.c.rating, ratings.c.played, ratings.c.won
    return select(*columns).join_from(ratings, players).where(ratings.c.ladder == ladder)


def _count(db: Connection, *conditions: ColumnElement[bool]) -> int:
    """To count everybody and then the few who are banned is quicker than to ask of each."""
    everybody = select(func.count()).select_from(ratings).where(*conditions)
    banned = everybody.where(ratings.c.player.in_(select(bans.c.player)))
    return db.execute(everybody).scalar_one() - db.execute(banned).scalar_one()


def _standing(place: int | None, row: Row[*tuple[Any, ...]]) -> Data:
    _, name, rating, played, won = row
    rank = rank_of(rating, played)
    return {
        "place": place,
        "name": name,
        "rating": rating,
        "played": played,
        "won": won,
        "provisional": is_provisional(played),
        "rank": rank.name if rank else None,
    }
