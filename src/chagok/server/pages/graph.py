"""Where the points and the lines of a rating's graph go."""

from math import ceil, floor
from typing import NamedTuple

STEPS = 10, 20, 50, 100, 200, 500, 1000  # that may lie between two of its lines
MOST_STEPS = 4


class Graph(NamedTuple):
    """Places are in per cent, from the left and from the top."""

    points: list[tuple[float, float]]
    lines: list[tuple[int, float]]  # a round rating, and how far down it is


def graph_of(ratings: list[int]) -> Graph:
    """There must be two or more. They are evenly spaced, however long each took."""
    least, most = min(ratings), max(ratings)
    step = next(
        (step for step in STEPS if ceil(most / step) - floor(least / step) <= MOST_STEPS), STEPS[-1]
    )
    low = floor(least / step) * step
    high = max(ceil(most / step) * step, low + step)

    def down(rating: int) -> float:
        return round(100 * (high - rating) / (high - low), 1)

    last = len(ratings) - 1
    points = [(round(100 * at / last, 1), down(rating)) for at, rating in enumerate(ratings)]
    return Graph(points, [(rating, down(rating)) for rating in range(low, high + 1, step)])
