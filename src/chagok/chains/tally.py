"""The running totals of one game of Chains, and the nuisance that its score makes."""

from chagok.chains.popping import Step
from chagok.chains.rules import ChainsRules
from chagok.core.game import Snapshot

_TOTALS = ("score", "pieces", "popped", "all_clear", "spent")


class Tally:
    def __init__(self, rules: ChainsRules) -> None:
        self._rules = rules
        self.score = self.pieces = self.popped = 0
        self.all_clear = False  # its bonus is waiting for the next chain
        self.spent = 0  # the part of the score that has become nuisance

    def pop(self, step: Step, points_for_one: int) -> int:
        """Count a step, and give the nuisance that it makes. Points left over are kept."""
        self.score += step.points
        self.popped += step.cells
        made = (self.score - self.spent) // points_for_one
        self.spent += made * points_for_one
        if self.all_clear:
            made += self._rules.nuisance.all_clear
            self.all_clear = False
        return made

    def snapshot(self) -> Snapshot:
        return {name: getattr(self, name) for name in _TOTALS}

    def restore(self, snapshot: Snapshot) -> None:
        for name in _TOTALS:
            setattr(self, name, snapshot[name])
