"""Filling the history from the scores and replays that it lacks.

Those are the games of a release that had no history, and any that a crash kept out of it. The work
is done a little at a time, and may be dropped at any point: what has been counted stays counted,
and the rest is found again next time.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Protocol

from chagok.core.problem import Problem
from chagok.core.slices import Sliced
from chagok.match.ranking import Score
from chagok.match.setup import Setup
from chagok.progress.attempt import attempt_from_score, attempt_of, counts
from chagok.progress.daily import is_day
from chagok.progress.history import History, KeyCounts
from chagok.progress.records import are_counts
from chagok.progress.study import Study
from chagok.replay.format import Replay

SCORES_AT_ONCE = 100
SLICES_AT_ONCE = 8  # of a study. A browser draws a frame after each step, which costs more than one
# A score has every figure but finesse, which needs its replay to be played again. That is slow
# enough to be done for only the latest of them.
MOST_SCORES_STUDIED = 300


class StoredGames(Protocol):
    """A store's games, each known by the name of its replay, which may have been deleted."""

    def replay_names(self) -> list[str]: ...

    def score_names(self) -> list[str]: ...

    def unfinished_names(self) -> list[str]: ...

    def scores_named(self, names: list[str]) -> list[Score]:
        """Without any that cannot be read."""

    def replay(self, name: str) -> Replay: ...

    def played(self, name: str) -> str:
        """When a replay was played."""


def catch_up(history: History, games: StoredGames, player: str) -> Iterator[float]:
    """After each slice, give the part that is done, from 0 to 1. `player` is the player's name."""
    replays = set(games.replay_names())
    yield 0.0
    scores = set(games.score_names())
    # Listed last, so that a game which has begun meanwhile is not taken for a finished one.
    unfinished = games.unfinished_names()
    yield 0.0
    missing = (replays | scores).difference(unfinished, history.names())
    scored, unscored = (
        sorted(missing & scores, reverse=True),
        sorted(missing - scores, reverse=True),
    )
    for first in range(0, len(scored), SCORES_AT_ONCE):
        found = games.scores_named(scored[first : first + SCORES_AT_ONCE])
        attempts = {
            score.replay: attempt_from_score(score).played_at(score.played)
            for score in found
            if _is_sound(score)
        }
        if attempts:
            history.add(attempts, to_study=first < MOST_SCORES_STUDIED)
        yield 0.5 * first / len(scored)
    done_before = 0.5 if scored else 0.0
    jobs = [_count_replay(history, games, name, player) for name in unscored]
    jobs += [_count_keys(history, games, name) for name in history.unstudied_names()]
    for number, job in enumerate(jobs):
        for _ in islice(job, 0, None, SLICES_AT_ONCE):
            yield done_before + (1 - done_before) * number / len(jobs)


def _is_sound(score: Score) -> bool:
    figures = score.ticks, score.pieces, score.score, *score.statistics.values()
    return is_day(score.played[:10]) and are_counts(*figures)


def _count_replay(history: History, games: StoredGames, name: str, player: str) -> Sliced[None]:
    yield
    try:
        replay, played = games.replay(name), games.played(name)
        seat = own_seat(replay.setup, player)
        study = None if seat is None else Study(replay, seat)
        if study:
            yield from study.work()
    except Problem:  # it is left as it is, for a release that can read it
        return
    attempt = attempt_of(study.match, seat) if study else None
    if study and attempt and seat is not None:
        keys = study.seats[seat].key_counts if attempt.for_speed else KeyCounts()
        attempt = attempt.played_at(played)._replace(**keys._asdict())
    history.add({name: attempt if is_day(played[:10]) else None})


def own_seat(setup: Setup, player: str) -> int | None:
    """An online replay is the same for every player and spectator, so only the name can tell."""
    if not counts(setup):
        return None
    if setup.online:
        # The server calls somebody who has no name "Player 1", "Player 2" and so on.
        pattern = re.escape(player) if player else r"Player \d+"
        seats = [seat for seat in setup.people if re.fullmatch(pattern, setup.seats[seat].name)]
        return seats[0] if len(seats) == 1 else None
    return setup.people[0]


def _count_keys(history: History, games: StoredGames, name: str) -> Sliced[None]:
    yield
    if not (attempt := history.unstudied(name)):  # another window has seen to it
        return
    keys = KeyCounts()
    try:
        study = Study(games.replay(name), attempt.seat)
        yield from study.work()
    except Problem:  # its replay has gone, so it will never have a finesse
        pass
    else:
        if attempt.seat < len(study.seats):
            keys = study.seats[attempt.seat].key_counts
    history.add_keys(name, keys)
