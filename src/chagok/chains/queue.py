"""The order in which pairs come. A pair is two letters, the pivot first."""

from itertools import combinations_with_replacement
from typing import Any

from chagok.chains.rules import COLOURS, Pairs
from chagok.core.prng import PIECES, Prng

POOL = 256


class PairQueue:
    """The pairs to come. Those in `first` come before any that the seed gives."""

    def __init__(self, rules: Pairs, seed: int, first: str = "") -> None:
        self._rules = rules
        self._random = Prng(seed, PIECES)
        self._endless = True
        self._coming = first
        self._refill()

    @property
    def previews(self) -> tuple[str, ...]:
        shown = self._coming[: 2 * self._rules.previews]
        return tuple([shown[at : at + 2] for at in range(0, len(shown), 2)])

    @property
    def left(self) -> int:
        """Pairs still to come, where they are not endless."""
        return len(self._coming) // 2

    def deal(self) -> str:
        """Take the next pair."""
        pair, self._coming = self._coming[:2], self._coming[2:]
        self._refill()
        return pair

    def peek(self, count: int) -> str:
        """The next few pairs, without taking them."""
        before = self.snapshot()
        letters = "".join([self.deal() for _ in range(count)])
        self.restore(before)
        return letters

    def put_back(self, pair: str) -> None:
        self._coming = pair + self._coming

    def replace(self, queue: str) -> None:
        self._coming = queue
        self._refill()

    def limit_to(self, queue: str) -> None:
        """Deal these pairs, and no more."""
        self._coming, self._endless = queue, False

    def _refill(self) -> None:
        colours = COLOURS[: self._rules.colours]
        while self._endless and self.left <= self._rules.previews:
            if self._rules.order == "random":
                pairs = list(combinations_with_replacement(colours, 2))
                self._coming += "".join(pairs[self._random.below(len(pairs))])
                continue
            pool = "".join(self._random.shuffled(list((colours * POOL)[:POOL])))
            if self._coming or len(set(pool[:4])) <= 3:  # a game opens with three colours at most
                self._coming += pool

    def snapshot(self) -> list[Any]:
        return [self._random.state, self._coming]

    def restore(self, snapshot: list[Any]) -> None:
        self._random.state, self._coming = snapshot
