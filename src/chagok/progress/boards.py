"""A server's leaderboards: which there are, and the game that each one ranks."""

from typing import NamedTuple

from chagok.core.problem import N_
from chagok.core.ticks import clock
from chagok.match.games import GAMES
from chagok.match.setup import Seat, Setup, solo_setup
from chagok.modes.catalogue import MODES
from chagok.modes.mode import Mode
from chagok.progress.daily import DAILY_MODES, daily_setup

ALL_TIME = "all"  # any other period is a month, such as 2027-01, or a day


class Board(NamedTuple):
    """Each has its game's default rules, and its mode's default goal."""

    name: str
    title: str
    game: str
    mode_name: str
    is_daily: bool = False

    @property
    def mode(self) -> Mode:
        return MODES[self.game][self.mode_name]

    def setup(self, seed: int, day: str) -> Setup:
        """A daily challenge has its day's seed, and the others have no use for the day."""
        if self.is_daily:
            return daily_setup(self.game, day)
        rules = GAMES[self.game].default_rules
        return solo_setup(self.mode, Seat(rules, seed, rules.starting_levels[0]))

    def periods(self, day: str) -> list[str]:
        """Those that a run on this day counts in, from the longest."""
        month = day.rpartition("-")[0]
        return [ALL_TIME, month, day] if self.is_daily else [ALL_TIME, month]

    def shown(self, score: int, ticks: int) -> str:
        """A result as players write it."""
        return clock(ticks, 2) if self.mode.ranked_by_time else f"{score:,}"


BOARDS = {
    board.name: board
    for board in (
        Board("sprint", N_("Sprint"), "blocks", "sprint"),
        Board("ultra", N_("Ultra"), "blocks", "ultra"),
        Board("dig", N_("Dig"), "blocks", "dig"),
        Board("attack", N_("Score attack"), "chains", "attack"),
        Board("daily-blocks", N_("Daily Blocks"), "blocks", DAILY_MODES["blocks"], True),
        Board("daily-chains", N_("Daily Chains"), "chains", DAILY_MODES["chains"], True),
    )
}
