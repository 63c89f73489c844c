"""A cost in the mode's own terms.

An adviser counts in rows of attack, or in steps of a chain. Call that the *loss*. A sprint sends
no rows, so there a loss is turned into seconds, and in a game for points into points.
"""

from collections.abc import Callable
from typing import NamedTuple

from chagok.core.problem import N_
from chagok.review.turn import Turn


class Unit(NamedTuple):
    name: str  # in JSON
    in_words: str  # an {amount} of it
    in_brief: str
    total_label: str
    whole: bool = False  # it is written with no decimal point

    def number(self, cost: float) -> str:
        if self.whole:
            two_digits = float(f"{cost:.2g}")  # since it is only an estimate
            return f"{two_digits:,.0f}"
        return f"{cost:,.1f}"


ROWS = Unit("rows", N_("{amount} rows of attack"), N_("{amount} rows"), N_("Attack lost"))
STEPS = Unit("steps", N_("{amount} chain steps"), N_("{amount} steps"), N_("Steps lost"))
SECONDS = Unit("seconds", N_("{amount} seconds"), N_("{amount} s"), N_("Seconds lost"))
POINTS = Unit("points", N_("{amount} points"), N_("{amount} points"), N_("Points lost"), True)


class Measure(NamedTuple):
    unit: Unit
    rate: Callable[[Turn], float] = lambda turn: 1.0  # how much of it a loss of 1 comes to
    loss_a_key: float = 0.0  # for each that was wasted, where time matters and keys are known

    @property
    def counts_keys(self) -> bool:
        return self.loss_a_key > 0
