"""Ranked play: its rules, its ladders, and how a rating is shown.

Each game has one ladder for people, named after the game, and one for programs.
"""

from typing import NamedTuple

from chagok.core.problem import N_

RANKED_RULES = {"blocks": "league", "chains": "tsu"}
RANKED_FIRST_TO = 3
FIRST_RATING = 1500
PROVISIONAL_MATCHES = 10  # a rating is provisional until so many have been played


class Rank(NamedTuple):
    """A band of ratings, whose name is a player's badge."""

    name: str
    title: str
    lowest: int


RANKS = (
    Rank("stone", N_("Stone"), 0),
    Rank("bronze", N_("Bronze"), 1200),
    Rank("silver", N_("Silver"), 1400),
    Rank("gold", N_("Gold"), 1600),
    Rank("jade", N_("Jade"), 1800),
    Rank("diamond", N_("Diamond"), 2000),
)


def ladder_of(game: str, bots: bool) -> str:
    return f"{game} bots" if bots else game


def is_provisional(played: int) -> bool:
    return played < PROVISIONAL_MATCHES


def rank_of(rating: int, played: int) -> Rank | None:
    """A provisional rating has no rank."""
    if is_provisional(played):
        return None
    return next((rank for rank in reversed(RANKS) if rating >= rank.lowest), RANKS[0])


def shown_rating(rating: int, played: int) -> str:
    """As in chess, a question mark shows that a rating is provisional."""
    return f"{rating}?" if is_provisional(played) else str(rating)
