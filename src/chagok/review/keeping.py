"""Which reviews go into the player's profile."""

from chagok.progress.attempt import Attempt, blank_attempt
from chagok.progress.catch_up import own_seat
from chagok.progress.history import History
from chagok.review.review import Review


def own_attempt(
    history: History, name: str, review: Review, player: str, now: str
) -> Attempt | None:
    """The attempt that this is a review of, if it is the player's own and was played in earnest.

    `name` is the replay's, and `player` the player's. A history that keeps only totals does not
    know when a game was played, so there it counts for `now`.
    """
    setup, guess = review.setup, None
    if own_seat(setup, player) == review.seat:
        guess = blank_attempt(setup, review.seat).played_at(now)
    attempt = history.attempt(name, guess) if name else None
    return attempt if attempt and attempt.seat == review.seat and attempt.for_speed else None
