"""The little of a player's progress that the menus show."""

from typing import NamedTuple

from chagok.match.games import GAMES
from chagok.match.ranking import Score
from chagok.progress.daily import longest_streak, streak_on
from chagok.progress.records import Feats


class Summary(NamedTuple):
    streak: int
    longest_streak: int
    dailies_done: frozenset[str]  # the games whose challenge is done today
    days_done: frozenset[str]  # the days on which any challenge was
    latest_best: Score | None  # the personal best that was set most recently
    beaten: dict[str, frozenset[int]]  # the levels of bots, for each game that the player can play


def summary_of(feats: Feats, bests: list[Score], today: str) -> Summary:
    """`bests` has the latest first."""
    days_done = frozenset[str]().union(*feats.dailies.values())
    return Summary(
        streak_on(today, days_done),
        longest_streak(days_done),
        frozenset(game for game, days in feats.dailies.items() if today in days),
        days_done,
        bests[0] if bests else None,
        {game: feats.beaten.get(game, frozenset()) for game in GAMES},
    )
