"""The challenge of each day, and the streak of days on which one was done.

A challenge is an ordinary game with a chosen seed, and the seed holds the date. So a replay or a
score says by itself which day's challenge it was, and no format needs a field for that.
"""

from collections.abc import Collection
from datetime import date

from chagok.match.games import GAMES
from chagok.match.ranking import TableKey, table_of
from chagok.match.setup import Seat, Setup, solo_setup
from chagok.modes.catalogue import MODES

DAILY_MODES = {"blocks": "sprint", "chains": "attack"}
# The seed of 31 January 2027 is 9020270131. No seed that is drawn at random is as large.
_FIRST_SEED = 9_000_000_000


def day_number(day: str) -> int:
    """Days since the year 1, for a date such as 2027-01-31."""
    return date.fromisoformat(day).toordinal()


def day_from(number: int) -> str:
    return date.fromordinal(number).isoformat()


def is_day(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def daily_setup(game: str, day: str) -> Setup:
    rules = GAMES[game].default_rules
    seat = Seat(rules, _FIRST_SEED + int(day.replace("-", "")), rules.starting_levels[0])
    return solo_setup(MODES[game][DAILY_MODES[game]], seat)._replace(chosen_seed=True)


def daily_table(game: str, day: str) -> TableKey:
    return table_of(daily_setup(game, day))


def challenge_day(table: TableKey) -> str:
    """The day whose challenge a table ranks. Empty for any other table."""
    seed = table.seed
    if seed is None or table.mode != DAILY_MODES.get(table.game) or table.rule_changes:
        return ""
    digits = str(seed - _FIRST_SEED)
    day = f"{digits[:4]}-{digits[4:6]}-{digits[6:]}"
    usual_level = table.level == GAMES[table.game].default_rules.starting_levels[0]
    return day if usual_level and is_day(day) else ""


def is_in_time(challenge: str, day: str) -> bool:
    """Whether a challenge may be done on this day. One begun before midnight may end after it."""
    return is_day(day) and day_number(day) - day_number(challenge) in (0, 1)


def streak_on(today: str, days_done: Collection[str]) -> int:
    """Days in a row with a challenge done. Today does not break it, since it is not yet over."""
    last = day_number(today) if today in days_done else day_number(today) - 1
    streak = 0
    while day_from(last - streak) in days_done:
        streak += 1
    return streak


def longest_streak(days_done: Collection[str]) -> int:
    streaks: dict[int, int] = {}  # by the day that each had reached
    for number in sorted(map(day_number, days_done)):
        streaks[number] = streaks.get(number - 1, 0) + 1
    return max(streaks.values(), default=0)
