"""How the figures of results and of progress are written."""

from chagok.core.problem import Translate
from chagok.core.ticks import MINUTE, SECOND, clock
from chagok.match.ranking import Score


def headline_of(score: Score) -> str:
    """The figure that a score is ranked by."""
    return clock(score.ticks, 2) if score.mode.ranked_by_time else f"{score.score:,}"


def time_played(ticks: int, say: Translate) -> str:
    hours, minutes = divmod(ticks // MINUTE, 60)
    if hours:
        return say("{hours} h {minutes} min").format(hours=f"{hours:,}", minutes=minutes)
    if minutes:
        return say("{minutes} min").format(minutes=minutes)
    return say("{seconds} s").format(seconds=ticks // SECOND)


def count_of_days(days: int, say: Translate) -> str:
    return say("1 day") if days == 1 else say("{count} days").format(count=days)


def per_cent(share: float) -> str:
    """It is rounded down, so that only a perfect figure is 100%."""
    return f"{int(round(share, 6))}%"
