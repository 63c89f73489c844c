"""A replay's result as plain data."""

from typing import Any

from chagok.core.game import elapsed
from chagok.core.ticks import SECOND
from chagok.match.games import rules_label
from chagok.match.match import Match


def report(match: Match) -> dict[str, Any]:
    setup = match.setup
    players = [
        {"name": seat.name, "game": seat.rules.game, "score": game.score, "pieces": game.pieces}
        | game.statistics()
        for seat, game in zip(setup.seats, match.games, strict=True)
    ]
    first = setup.seats[0]
    return {
        "game": first.rules.game,
        "mode": setup.mode,
        "rules": rules_label(first.rules),
        "seed": first.seed,
        "ticks": match.tick,
        "seconds": round(elapsed(match.games[0]) / SECOND, 3),
        "end": match.end and match.end.value,
        "checksum": f"{match.checksum():08x}",
        "players": players,
    }
