"""A cost in the mode's own terms.

An adviser counts in rows of attack, or in steps of a chain. Call that the *loss*. A sprint sends
no rows, so there a loss is turned into seconds, and in a game for points into points.
"""

from collections.abc import Callable
from typing import NamedTuple

from chagok.core.problem import N_, Phrase
from chagok.review.turn import Turn


class Unit(NamedTuple):
    name: str  # in JSON
    amount: str  # an {amount} of it
    total_label: str
    places: int = 1  # after the point

    def number(self, cost: float) -> str:
        return f"{cost:,.{self.places}f}"

    def words(self, cost: float) -> Phrase:
        return Phrase(self.amount, amount=self.number(cost))


ROWS = Unit("rows", N_("{amount} rows of attack"), N_("Attack lost"))
STEPS = Unit("steps", N_("{amount} chain steps"), N_("Steps lost"))
SECONDS = Unit("seconds", N_("{amount} seconds"), N_("Seconds lost"))
POINTS = Unit("points", N_("{amount} points"), N_("Points lost"), places=0)


class Measure(NamedTuple):
    unit: Unit
    rate: Callable[[Turn], float] = lambda turn: 1.0  # how much of it a loss of 1 comes to
    loss_a_key: float = 0.0  # for each that was wasted, where time matters

    @property
    def counts_keys(self) -> bool:
        return self.unit is SECONDS
