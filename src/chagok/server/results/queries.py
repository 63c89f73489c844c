"""Storing a match, with the ratings and the points that it changes.

`store_match` runs inside `engine.writing`, so all of that happens or none of it does.
"""

import json
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from chagok.net.finished import FinishedMatch, FinishedSeat, Replayed
from chagok.net.messages import Kept, RatingChange
from chagok.server.database.tables import entrants, events, matches, players, ratings, seats
from chagok.server.results.ratings import OPPONENT_DAYS, Skill, after_match
from chagok.server.results.replays import add_replay

DAY = 24 * 3600
WIN_POINTS, DRAW_POINTS = 2, 1  # in an event


class Result(NamedTuple):
    """A finished match, with what the server adds to it."""

    id: str
    ended_at: int
    match: FinishedMatch


class Standing(NamedTuple):
    """A player's place on one ladder."""

    skill: Skill = Skill()
    played: int = 0
    won: int = 0


def standing_of(db: Connection, player: int, ladder: str) -> Standing:
    return standings_of(db, [player]).get((player, ladder), Standing())


def standings_of(db: Connection, wanted: list[int]) -> dict[tuple[int, str], Standing]:
    """By player and ladder. It has only the ladders on which they have played."""
    rows = db.execute(select(ratings).where(ratings.c.player.in_(wanted)))
    return {
        (row.player, row.ladder): Standing(Skill(row.mu, row.sigma), row.played, row.won)
        for row in rows
    }


def store_match(db: Connection, result: Result, replay: Replayed | None) -> Kept:
    """Store a match unless that has been done, and return what its players are to be told."""
    number = db.scalar(select(matches.c.number).where(matches.c.id == result.id))
    if number is None:
        number = _insert_match(db, result, replay)
    rows = db.execute(select(seats).where(seats.c.match == number).order_by(seats.c.seat))
    changes = [
        RatingChange(
            row.seat,
            row.rating_before,
            row.rating_after,
            standing_of(db, row.player, row.ladder).played,
        )
        for row in rows.all()
        if row.ladder and row.player
    ]
    return Kept(id=result.id, ratings=tuple(changes))


def _insert_match(db: Connection, result: Result, replay: Replayed | None) -> int:
    match = result.match
    # An account or an event may have been deleted since the match began.
    wanted = [seat.player for seat in match.seats]
    living = set(db.scalars(select(players.c.id).where(players.c.id.in_(wanted))))
    event = (
        db.scalar(select(events.c.id).where(events.c.id == match.event)) if match.event else None
    )
    row = insert(matches).values(
        id=result.id,
        ended_at=result.ended_at,
        kind=match.kind,
        mode=match.mode,
        first_to=match.first_to,
        ticks=replay.ticks if replay else 0,
        event=event,
        replay=add_replay(db, replay.data) if replay else None,
    )
    number = int(db.execute(row.returning(matches.c.number)).scalar_one())
    rated = _change_ratings(db, result, living) if match.ladder else {}
    unrated = dict.fromkeys(("ladder", "opponent", "rating_before", "rating_after"))
    rows = [
        seat._asdict()
        | rated.get(seat.player, unrated)
        | {
            "match": number,
            "seat": at,
            "player": seat.player if seat.player in living else None,
            "name": "" if seat.player else seat.name,
            "figures": json.dumps(replay.figures[at] if replay else {}, separators=(",", ":")),
        }
        for at, seat in enumerate(match.seats)
    ]
    db.execute(insert(seats), rows)
    if event:
        _give_points(db, result)
    return number


# Ratings


def _change_ratings(db: Connection, result: Result, living: set[int]) -> dict[int, dict[str, Any]]:
    """Return the rating's columns of each player's seat."""
    ladder = result.match.ladder
    winner, loser = sorted(result.match.seats, key=lambda seat: not seat.won)
    before = [standing_of(db, seat.player, ladder) for seat in (winner, loser)]
    gained = _gained_lately(db, winner, loser, result)
    after = after_match(before[0].skill, before[1].skill, gained)
    columns = {}
    for seat, opponent, old, skill in zip(
        (winner, loser), (loser, winner), before, after, strict=True
    ):
        if seat.player in living:
            new = Standing(skill, old.played + 1, old.won + seat.won)
            _write_standing(db, seat.player, new, result)
            columns[seat.player] = {
                "ladder": ladder,
                "opponent": opponent.player,
                "rating_before": old.skill.rating,
                "rating_after": skill.rating,
            }
    return columns


def _gained_lately(
    db: Connection, winner: FinishedSeat, loser: FinishedSeat, result: Result
) -> int:
    query = select(func.sum(seats.c.rating_after - seats.c.rating_before)).join_from(seats, matches)
    query = query.where(
        seats.c.player == winner.player,
        seats.c.ladder == result.match.ladder,
        seats.c.opponent == loser.player,
        matches.c.ended_at > result.ended_at - OPPONENT_DAYS * DAY,
    )
    return int(db.scalar(query) or 0)


def _write_standing(db: Connection, player: int, standing: Standing, result: Result) -> None:
    ladder, skill = result.match.ladder, standing.skill
    values = skill._asdict() | {
        "rating": skill.rating,
        "played": standing.played,
        "won": standing.won,
        "played_at": result.ended_at,
    }
    theirs = update(ratings).where(ratings.c.player == player, ratings.c.ladder == ladder)
    if not db.execute(theirs.values(values)).rowcount:
        db.execute(insert(ratings).values(player=player, ladder=ladder, **values))


# Events


def _give_points(db: Connection, result: Result) -> None:
    first, second = result.match.seats
    is_draw = not (first.won or second.won)
    for seat, opponent in (first, second), (second, first):
        points = DRAW_POINTS if is_draw else WIN_POINTS * seat.won
        theirs = entrants.c.event == result.match.event, entrants.c.player == seat.player
        db.execute(
            update(entrants)
            .where(*theirs)
            .values(
                points=entrants.c.points + points,
                played=entrants.c.played + 1,
                won=entrants.c.won + int(seat.won),
                scored_at=result.ended_at if points else entrants.c.scored_at,
                last_opponent=opponent.player,
            )
        )
