"""How the figures of results and of progress are written."""

from chagok.core.ticks import clock
from chagok.match.ranking import Score


def headline_of(score: Score) -> str:
    """The figure that a score is ranked by."""
    return clock(score.ticks, 2) if score.mode.ranked_by_time else f"{score.score:,}"
