"""Who is first, second and so on in a round."""

from chagok.core.game import End
from chagok.match.match import Match


def places(match: Match) -> list[int]:
    """Each seat's place, from 1. Players who are level share one."""
    merits = [_merit(match, seat) for seat in range(len(match.games))]
    return [1 + len([other for other in merits if other > merit]) for merit in merits]


def _merit(match: Match, seat: int) -> tuple[int, float]:
    """Higher is better: first those who reached the goal, then those in play, then the rest."""
    game, mode = match.games[seat], match.setup.mode
    if game.end is End.GOAL:
        return 2, -match.clock_of(seat)
    if not game.end:
        return 1, mode.part_done(game)
    return 0, mode.part_done(game) if mode.first_to_goal_wins else match.clock_of(seat)
