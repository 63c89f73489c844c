"""Nuisance: what a score sends, and what waits in the tray."""

from typing import Any

from chagok.chains.rules import Nuisance
from chagok.core.inputs import Attack
from chagok.core.prng import GARBAGE, Prng
from chagok.core.rules import nth
from chagok.core.ticks import SECOND


def points_for_one(rules: Nuisance, elapsed: int) -> int:
    """The score that sends one nuisance. It falls step by step once margin time has begun."""
    overtime = elapsed - rules.margin * SECOND
    return nth(rules.points, 0 if overtime < 0 else 1 + overtime // (rules.margin_step * SECOND))


class Tray:
    """The nuisance that is waiting above a well."""

    def __init__(self, seed: int) -> None:
        self._random = Prng(seed, GARBAGE)
        self._ready = 0
        self._building: dict[int, int] = {}  # from each sender whose chain is still going

    @property
    def waiting(self) -> int:
        return self._ready + sum(self._building.values())

    @property
    def ready(self) -> int:
        """The part that falls after this pair, since its chain is over."""
        return self._ready

    def accept(self, attack: Attack) -> None:
        amount = self._building.pop(attack.sender, 0) + attack.amount
        if attack.final:
            self._ready += amount
        else:
            self._building[attack.sender] = amount

    def offset(self, amount: int) -> int:
        """Spend an attack on what is waiting, and give what is left of it."""
        spent = min(amount, self._ready)
        self._ready -= spent
        for sender, building in self._building.items():
            more = min(amount - spent, building)
            self._building[sender] -= more
            spent += more
        return amount - spent

    def falling(self, width: int, most: int) -> list[int]:
        """The column of each that falls now: whole rows, then distinct columns at random."""
        count = min(most, self._ready)
        self._ready -= count
        rows, rest = divmod(count, width)
        columns = list(range(width))
        return columns * rows + (self._random.shuffled(columns)[:rest] if rest else [])

    def snapshot(self) -> list[Any]:
        return [self._random.state, self._ready, [list(item) for item in self._building.items()]]

    def restore(self, snapshot: list[Any]) -> None:
        self._random.state, self._ready, building = snapshot
        self._building = dict(building)
