"""A ladder's players, from the best down. Those who are banned are left out."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, Integer, Row, Select, String, bindparam, func, select

from chagok.core.spreadsheet import name_as_text
from chagok.net.ladders import is_provisional, ladder_of, rank_of
from chagok.server.database.tables import bans, players, rating_counts, ratings
from chagok.server.pages.paging import Data, Paging

# Of two equal ratings, the newer account comes first. That is the order of the table's index.
_BEST_FIRST = ratings.c.rating.desc(), ratings.c.player.desc()
_NOT_BANNED = ratings.c.player.not_in(select(bans.c.player))
_CSV_COLUMNS = "place", "name", "rating", "played", "won", "provisional", "rank"

# How many are ahead of one player: all with a higher rating, less those of them who are banned,
# and the newer accounts with the same rating.
_LADDER = bindparam("ladder", type_=String)
_RATING, _PLAYER = bindparam("rating", type_=Integer), bindparam("player", type_=Integer)
_BANNED_RATING = (
    select(ratings.c.rating)
    .where(ratings.c.player == bans.c.player, ratings.c.ladder == _LADDER)
    .scalar_subquery()
)
_HIGHER = select(func.coalesce(func.sum(rating_counts.c.players), 0)).where(
    rating_counts.c.ladder == _LADDER, rating_counts.c.rating > _RATING
)
_HIGHER_AND_BANNED = select(func.count()).select_from(bans).where(_BANNED_RATING > _RATING)
_NEWER = select(func.count()).where(
    ratings.c.ladder == _LADDER,
    ratings.c.rating == _RATING,
    ratings.c.player > _PLAYER,
    _NOT_BANNED,
)
_AHEAD = select(
    _HIGHER.scalar_subquery() - _HIGHER_AND_BANNED.scalar_subquery() + _NEWER.scalar_subquery()
)


def standings(db: Connection, game: str, bots: bool, paging: Paging) -> Data:
    ladder = ladder_of(game, bots)
    counts = _counts_on(db, ladder)
    # Go down the counts to the page's first rating, so that the database need skip few rows.
    highest, above = 0, 0
    for highest in sorted(counts, reverse=True):
        if above + counts[highest] > paging.skip:
            break
        above += counts[highest]
    query = _rows_of(ladder).where(_NOT_BANNED, ratings.c.rating <= highest).order_by(*_BEST_FIRST)
    query = query.offset(paging.skip - above).limit(paging.size)
    total = counts.total()
    rows = db.execute(query).all() if paging.skip < total else []
    listed = [_standing(place, row) for place, row in enumerate(rows, paging.skip + 1)]
    return {"game": game, "bots": bots, "players": listed} | paging.of(total)


def standing_of(db: Connection, player: int, ladder: str, is_banned: bool = False) -> Data | None:
    """One player's line of the standings, if they have played there."""
    row = db.execute(_rows_of(ladder).where(ratings.c.player == player)).first()
    if not row:
        return None
    if is_banned:
        return _standing(None, row)
    values = {"ladder": ladder, "rating": row.rating, "player": player}
    return _standing(db.execute(_AHEAD, values).scalar_one() + 1, row)


def standings_csv(db: Connection, game: str, bots: bool) -> bytes:
    """The whole ladder. Its byte order mark tells a spreadsheet that it is in UTF-8."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(_CSV_COLUMNS)
    query = _rows_of(ladder_of(game, bots)).where(_NOT_BANNED).order_by(*_BEST_FIRST)
    rows: Iterable[Sequence[Any]] = db.execute(query)
    for place, (_, name, rating, played, won) in enumerate(rows, 1):
        rank = rank_of(rating, played)
        marks = int(is_provisional(played)), rank.name if rank else ""
        table.writerow((place, name_as_text(name), rating, played, won, *marks))
    return text.getvalue().encode("utf-8-sig")


def _rows_of(ladder: str) -> Select[Any]:
    columns = ratings.c.player, players.c.name, ratings.c.rating, ratings.c.played, ratings.c.won
    return select(*columns).join_from(ratings, players).where(ratings.c.ladder == ladder)


def _counts_on(db: Connection, ladder: str) -> Counter[int]:
    """How many players have each rating."""
    query = select(rating_counts.c.rating, rating_counts.c.players)
    counts = Counter(dict(db.execute(query.where(rating_counts.c.ladder == ladder)).all()))
    return counts - Counter(
        db.scalars(select(_BANNED_RATING).select_from(bans), {"ladder": ladder})
    )


def _standing(place: int | None, row: Row[Any]) -> Data:
    name, rating, played, won = row.name, row.rating, row.played, row.won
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
