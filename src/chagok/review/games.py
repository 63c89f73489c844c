"""The review of each game."""

from collections.abc import Callable
from typing import Any

from chagok.match.games import Rules
from chagok.review.blocks.review import BlocksReview
from chagok.review.chains.review import ChainsReview
from chagok.review.game_review import GameReview

_REVIEWS: dict[str, Callable[[Any], GameReview]] = {"blocks": BlocksReview, "chains": ChainsReview}


def game_review_for(rules: Rules) -> GameReview:
    return _REVIEWS[rules.game](rules)
