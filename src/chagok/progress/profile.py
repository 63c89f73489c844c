"""Everything that the profile and `chagok stats` show."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from chagok.core.ticks import MINUTE, SECOND
from chagok.match.games import GAMES
from chagok.match.ranking import Score
from chagok.progress.daily import day_number
from chagok.progress.history import History
from chagok.progress.records import Days
from chagok.progress.summary import Summary, summary_of
from chagok.progress.totals import Totals, added_up

MOST_POINTS = 60  # in a graph. Over a longer time, each point stands for several days
Measure = Callable[[Totals], float | None]  # gives None if nothing was played that could tell


def sprint_seconds(totals: Totals) -> float | None:
    return totals.best_sprint / SECOND or None


def pieces_a_second(totals: Totals) -> float | None:
    return (
        totals.speed_pieces * SECOND / totals.speed_ticks if totals.speed_ticks >= SECOND else None
    )


def finesse(totals: Totals) -> float | None:
    """The per cent of pieces that took no more keys than they needed."""
    return 100 * (1 - totals.faults / totals.judged) if totals.judged else None


def attack_a_minute(totals: Totals) -> float | None:
    if not totals.attack or totals.attack_ticks < SECOND:
        return None
    return totals.attack * MINUTE / totals.attack_ticks


def longest_chain(totals: Totals) -> float | None:
    return totals.longest_chain or None


def accuracy(totals: Totals) -> float | None:
    """The mean, over the moves that have been reviewed."""
    return totals.accuracy / totals.reviewed if totals.reviewed else None


MEASURES: dict[str, Measure] = {  # by the names that JSON gives them
    "sprint_seconds": sprint_seconds,
    "pieces_a_second": pieces_a_second,
    "finesse": finesse,
    "attack_a_minute": attack_a_minute,
    "longest_chain": longest_chain,
    "accuracy": accuracy,
}


class Point(NamedTuple):
    day: int  # as `day_number` gives it
    value: float


class Profile(NamedTuple):
    days: Days  # the earliest first
    by_game: dict[str, Totals]  # only the games that have been played
    totals: Totals
    summary: Summary
    bests: list[Score]  # the one that was set last comes first

    def graph(self, measure: Measure, game: str, since: str = "") -> list[Point]:
        """A point for each day that has a value, from `since` on."""
        played = [
            (day_number(day), games[game])
            for day, games in self.days.items()
            if day >= since and game in games and measure(games[game]) is not None
        ]
        if not played:
            return []
        (first, _), (last, _) = played[0], played[-1]
        days_a_point = ceil((last - first + 1) / MOST_POINTS) if len(played) > MOST_POINTS else 1
        groups: dict[int, list[tuple[int, Totals]]] = {}
        for day, totals in played:
            groups.setdefault((day - first) // days_a_point, []).append((day, totals))
        points = []
        for group in groups.values():
            last_day, _ = group[-1]
            points.append(Point(last_day, measure(added_up([its for _, its in group])) or 0))
        return points


def profile_of(history: History, bests: list[Score], today: str) -> Profile:
    days, by_game = history.days(), {}
    for game in GAMES:
        if played := [games[game] for games in days.values() if game in games]:
            by_game[game] = added_up(played)
    summary = summary_of(history.feats(), bests, today)
    return Profile(days, by_game, added_up(list(by_game.values())), summary, bests)
