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
    """The nuisance that is waiting above a well. It is in three parts.

    - What is *ready* falls after this pair.
    - What is *building* comes from chains that are still going. It is ready when they end.
    - The *gauge* gathers the attacks of another game, which come with no warning. It is ready
      some seconds after the first of them, so there is time to set off an answer.
    """

    def __init__(self, seed: int) -> None:
        self._random = Prng(seed, GARBAGE)
        self._ready = 0
        self._building: dict[int, int] = {}  # from each sender whose chain is still going
        self.gauge = 0
        self.gauge_ready_at = 0

    @property
    def waiting(self) -> int:
        return self._ready + self.gauge + sum(self._building.values())

    def ready(self, now: int) -> int:
        """How much would fall if a turn ended now, were there no limit."""
        return self._ready + (self.gauge if now >= self.gauge_ready_at else 0)

    def accept(self, attack: Attack) -> None:
        amount = self._building.pop(attack.sender, 0) + attack.amount
        if attack.final:
            self._ready += amount
        else:
            self._building[attack.sender] = amount

    def gather(self, amount: int, now: int, wait: int) -> None:
        """Add to the gauge. If it was empty, its wait begins."""
        self._empty_gauge_if_ready(now)
        if not self.gauge:
            self.gauge_ready_at = now + wait
        self.gauge += amount

    def _empty_gauge_if_ready(self, now: int) -> None:
        if now >= self.gauge_ready_at:
            self._ready += self.gauge
            self.gauge = 0

    def offset(self, amount: int) -> int:
        """Spend an attack on what is waiting, and give what is left of it."""
        from_ready = min(amount, self._ready)
        from_gauge = min(amount - from_ready, self.gauge)
        self._ready -= from_ready
        self.gauge -= from_gauge
        left = amount - from_ready - from_gauge
        for sender, building in self._building.items():
            spent = min(left, building)
            self._building[sender] -= spent
            left -= spent
        return left

    def falling(self, width: int, most: int, now: int) -> list[int]:
        """The column of each that falls now: whole rows, then distinct columns at random."""
        self._empty_gauge_if_ready(now)
        count = min(most, self._ready)
        self._ready -= count
        rows, rest = divmod(count, width)
        columns = list(range(width))
        return columns * rows + (self._random.shuffled(columns)[:rest] if rest else [])

    def snapshot(self) -> list[Any]:
        building = [list(item) for item in self._building.items()]
        return [self._random.state, self._ready, building, self.gauge, self.gauge_ready_at]

    def restore(self, snapshot: list[Any]) -> None:
        self._random.state, self._ready, building, self.gauge, self.gauge_ready_at = snapshot
        self._building = dict(building)
