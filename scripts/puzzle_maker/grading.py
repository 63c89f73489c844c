"""A puzzle's rating, from how seldom chance would solve it and from how much there is to see."""

from math import log2

LOWEST, HIGHEST = 400, 2400


def rating(chance: float, extra: int) -> int:
    """`chance` is that of reaching the goal when every move is picked at random.

    Each halving of it adds 60 points. Every piece halves it several times, so depth counts too.
    """
    points = 450 + 60 * -log2(chance) + extra
    return min(max(round(points / 10) * 10, LOWEST), HIGHEST)
