"""Games that bots play with no screen and no clock, and how they went."""

from collections.abc import Sequence
from typing import Any

from chagok.core.game import TRIAL, End
from chagok.core.schema import WholeNumber
from chagok.match.games import Rules
from chagok.match.match import Match
from chagok.match.setup import Seat, Setup, versus_setup

USUAL_PIECES = {"blocks": 500, "chains": 50}
PIECE_COUNT = WholeNumber(1, 1_000_000)
_SURVIVED = (None, End.GOAL, End.TIME_UP, End.RETIRED)


def solo_trial(rules: Rules, level: int, seed: int, mode: str = TRIAL.name) -> Setup:
    return Setup(mode, (Seat(rules, seed, rules.starting_levels[0]),)).with_bots([level])


def versus_trial(rules: Sequence[Rules], levels: Sequence[int], seed: int) -> Setup:
    return versus_setup(rules, seed, [100] * len(rules)).with_bots(levels)


def piece_limit(setup: Setup, asked: object, place: str) -> int | None:
    """Unless one is asked for, only a game that would never end has a limit."""
    if asked is not None:
        return int(PIECE_COUNT.read(asked, place))
    mode = setup.mode_for(setup.seats[0])
    ends = mode.goal or mode.time_limit or mode.versus
    return None if ends else USUAL_PIECES[setup.seats[0].rules.game]


def outcome(match: Match) -> dict[str, Any]:
    """How it went for the first seat."""
    totals = match.totals(0)
    found = {
        "game": match.setup.seats[0].rules.game,
        "seed": match.setup.seats[0].seed,
        "topped_out": match.games[0].end not in _SURVIVED,
    }
    kept = ("pieces", "score", "attack", "lines", "max_chain", "ticks")
    found |= {name: totals[name] for name in kept if name in totals}
    return found | ({"won": match.winners == [0] if match.end else None} if match.versus else {})
