"""The running totals of one game of Chains."""

from typing import Any

from chagok.chains.popping import Step
from chagok.chains.rules import ChainsRules


class Tally:
    def __init__(self, rules: ChainsRules) -> None:
        self._rules = rules
        self.score = self.pieces = self.popped = self.attack = 0
        self.chains = self.max_chain = self.all_clears = 0
        self.all_clear = False  # its bonus is waiting for the next chain
        self._spent = 0  # the part of the score that has become nuisance

    def pop(self, step: Step, rate: int) -> int:
        """Count a step, and give the nuisance that it makes at so many points for one."""
        self.score += step.points
        self.popped += step.cells
        self.chains += step.number == 2
        self.max_chain = max(self.max_chain, step.number)
        made = (self.score - self._spent) // rate
        self._spent += made * rate
        if self.all_clear:
            made += self._rules.nuisance.all_clear
            self.all_clear = False
        self.attack += made
        return made

    def snapshot(self) -> list[Any]:
        return [
            [self.score, self.pieces, self.popped, self.attack, self._spent],
            [self.chains, self.max_chain, self.all_clears, self.all_clear],
        ]

    def restore(self, snapshot: list[Any]) -> None:
        self.score, self.pieces, self.popped, self.attack, self._spent = snapshot[0]
        self.chains, self.max_chain, self.all_clears, self.all_clear = snapshot[1]
