"""The order in which pieces come."""

from typing import Any

from chagok.blocks.rules import Pieces
from chagok.core.prng import PIECES, Prng


class PieceQueue:
    """The pieces to come. Those in `first` come before any that the seed gives."""

    def __init__(self, rules: Pieces, seed: int, first: str = "") -> None:
        self._rules = rules
        self._letters = rules.letters
        self._random = Prng(seed, PIECES)
        self._endless = True
        self._coming = first
        self._refill()

    @property
    def previews(self) -> str:
        return self._coming[: self._rules.previews]

    @property
    def left_in_bag(self) -> str:
        """The pieces that can come straight after the previews, if pieces are dealt in bags.

        A player can work this out by counting. It does not tell their order.
        """
        unseen = self._coming[self._rules.previews :]
        in_this_bag = unseen[: len(unseen) % len(self._letters)] or self._letters
        return "".join(sorted(in_this_bag))

    def bag_starts(self, count: int) -> tuple[int, ...]:
        """Which of the next few pieces are the first of a bag, counting from 0."""
        if self._rules.order != "bag" or not self._endless:
            return ()
        # Whole bags are added at the end, so count back from there. Pieces that were typed in
        # may come before them, and are in no bag.
        size, start = len(self._letters), len(self._coming)
        while start >= size and len(set(self._coming[start - size : start])) == size:
            start -= size
        return tuple(range(start, count, size))

    @property
    def left(self) -> int:
        """Pieces still to come, where they are not endless."""
        return len(self._coming)

    def deal(self) -> str:
        """Take the next piece, or nothing if a limited queue has run out."""
        letter, self._coming = self._coming[:1], self._coming[1:]
        self._refill()
        return letter

    def peek(self, count: int) -> str:
        """The next few pieces, without taking them."""
        before = self.snapshot()
        letters = "".join([self.deal() for _ in range(count)])
        self.restore(before)
        return letters

    def put_back(self, letter: str) -> None:
        self._coming = letter + self._coming

    def replace(self, queue: str) -> None:
        self._coming = queue
        self._refill()

    def limit_to(self, queue: str) -> None:
        """Deal these pieces, and no more."""
        self._coming, self._endless = queue, False

    def _refill(self) -> None:
        # Two at least, so that a reroll always has the piece before it to look at.
        while self._endless and len(self._coming) < max(self._rules.previews, 2):
            if self._rules.order == "bag":
                self._coming += "".join(self._random.shuffled(list(self._letters)))
            else:
                self._coming += self._roll()

    def _roll(self) -> str:
        """One piece by chance. A second roll, where there is one, makes repeats rarer."""
        order = self._rules.order
        # The NES rolls a die with eight sides, one of which is no piece at all.
        count = len(self._letters)
        number = self._random.below(count + 1 if order == "nes" else count)
        if number == count or (order != "random" and self._coming.endswith(self._letters[number])):
            number = self._random.below(count)
        return self._letters[number]

    def snapshot(self) -> list[Any]:
        return [self._random.state, self._coming]

    def restore(self, snapshot: list[Any]) -> None:
        self._random.state, self._coming = snapshot
