"""A replay's result as plain data."""

from typing import Any

from chagok.core.ticks import SECOND
from chagok.match.match import Match


def report(match: Match) -> dict[str, Any]:
    """The object of `chagok replay --json`. docs/api.md lists its keys."""
    setup, first = match.setup, match.setup.seats[0]
    players = [
        {"name": seat.name, "game": seat.rules.game, "wins": match.wins[n]} | match.totals(n)
        for n, seat in enumerate(setup.seats)
    ]
    if setup.mode.imported:
        players = [each | {"agrees": not setup.mode.differs(n)} for n, each in enumerate(players)]
    return {
        "game": first.rules.game,
        "mode": setup.mode.name,
        "parameters": setup.mode.values,
        "rules": setup.rules_label,
        "seed": first.seed,
        "scored": setup.scored and not match.versus,
        "ticks": match.tick,
        "seconds": round(played_ticks(match) / SECOND, 3),
        "end": match.end and match.end.value,
        "winners": match.winners if match.end and match.versus else None,
        "checksum": f"{match.checksum():08x}",
        "players": players,
    }


def played_ticks(match: Match) -> int:
    """Time in play, without countdowns or the breaks between rounds."""
    return max(totals["ticks"] for totals in match.all_totals())
