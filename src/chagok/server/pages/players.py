"""One player: their ratings, how those have gone, their bests and their matches."""

from sqlalchemy import Connection, select

from chagok.match.games import GAMES
from chagok.net.ladders import ladder_of
from chagok.net.reasons import Refusal
from chagok.net.record_messages import GRAPH_POINTS
from chagok.server.accounts.queries import Named, iso_time, player_named
from chagok.server.database.tables import matches, ratings, seats
from chagok.server.pages.leaderboards import bests_of
from chagok.server.pages.matches import matches_of_player
from chagok.server.pages.paging import Data, Paging
from chagok.server.pages.standings import standing_of

LONGEST_ASKED = 80  # characters; nobody's name is nearly so long


def require_named(db: Connection, name: str) -> Named:
    player = player_named(db, name) if len(name) <= LONGEST_ASKED else None
    if not player:
        raise Refusal("no_player", name[:LONGEST_ASKED])
    return player


def player_page(db: Connection, player: Named, paging: Paging) -> Data:
    return {
        "name": player.name,
        "claimed": iso_time(player.claimed_at),
        "banned": player.is_banned,
        "ratings": ratings_of(db, player),
        "bests": bests_of(db, player),
    } | matches_of_player(db, player.id, paging)


def ratings_of(db: Connection, player: Named) -> list[Data]:
    """One for each ladder on which they have played."""
    theirs = set(db.scalars(select(ratings.c.ladder).where(ratings.c.player == player.id)))
    found = []
    for bots in False, True:
        for game in GAMES:
            ladder = ladder_of(game, bots)
            if ladder in theirs and (line := standing_of(db, player.id, ladder, player.is_banned)):
                history = _history(db, player.id, ladder)
                found.append({"game": game, "bots": bots} | line | {"history": history})
    return found


def _history(db: Connection, player: int, ladder: str) -> list[Data]:
    """Their rating before and after each of their latest matches, with the earliest first."""
    latest = select(seats.c.match, seats.c.rating_before, seats.c.rating_after)
    latest = latest.where(seats.c.player == player, seats.c.ladder == ladder)
    chosen = latest.order_by(seats.c.match.desc()).limit(GRAPH_POINTS - 1).subquery()
    query = select(matches.c.id, matches.c.ended_at, chosen.c.rating_before, chosen.c.rating_after)
    query = query.join_from(chosen, matches, chosen.c.match == matches.c.number)
    return [
        {"match": id, "ended": iso_time(ended_at), "before": before, "after": after}
        for id, ended_at, before, after in db.execute(query.order_by(chosen.c.match))
    ]


def graph_points(rating: Data) -> list[int]:
    """The ratings that a graph joins up."""
    history = rating["history"]
    return [history[0]["before"], *(each["after"] for each in history)] if history else []
