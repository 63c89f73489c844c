"""Games that bots play with no screen and no clock, and how they went."""

from collections.abc import Sequence
from typing import Any

from chagok.bots.games import bot_for
from chagok.core.schema import WholeNumber
from chagok.match.games import Rules
from chagok.match.match import Match
from chagok.match.setup import Seat, Setup, versus_setup
from chagok.modes.catalogue import TRIAL
from chagok.modes.mode import Mode

PIECE_COUNT = WholeNumber(1, 1_000_000)


def solo_trial(rules: Rules, level: int, seed: int, mode: Mode = TRIAL) -> Setup:
    return Setup(mode, (Seat(rules, seed, rules.starting_levels[0]),)).with_bots([level])


def versus_trial(rules: Sequence[Rules], levels: Sequence[int], seed: int) -> Setup:
    return versus_setup(rules, seed, [100] * len(rules)).with_bots(levels)


def piece_limit(setup: Setup, asked: object, place: str) -> int | None:
    """Unless one is asked for, only a game that would never end has a limit."""
    if asked is not None:
        return int(PIECE_COUNT.read(asked, place))
    return None if setup.mode.ends_by_itself else bot_for(setup.seats[0].rules.game).usual_pieces


def outcome(match: Match) -> dict[str, Any]:
    """How it went for the first seat."""
    totals = match.totals(0)
    found: dict[str, Any] = {
        "game": match.setup.seats[0].rules.game,
        "seed": match.setup.seats[0].seed,
        "topped_out": match.games[0].lost,
    }
    kept = ("pieces", "score", "attack", "lines", "max_chain", "ticks")
    found |= {name: totals[name] for name in kept if name in totals}
    if match.versus:
        found["won"] = match.winners == [0] if match.end else None
    return found
