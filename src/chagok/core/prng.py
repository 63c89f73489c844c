"""SplitMix64, so that a seed deals the same pieces on every Python and every machine."""

from typing import TypeVar

T = TypeVar("T")

# One seed gives several streams, so that drawing from one never changes what another gives.
PIECES, GARBAGE, ROUNDS, BOTS = range(4)
MAX_SEED = 2**53 - 1  # the largest integer that every JSON reader keeps exact
_MASK = 2**64 - 1


class Prng:
    """One stream of random numbers. Its whole state is the integer `state`."""

    def __init__(self, seed: int, stream: int = PIECES) -> None:
        self.state = (seed + stream * 0xD1B54A32D192ED03) & _MASK

    def below(self, limit: int) -> int:
        """The next random whole number, from 0 to `limit` - 1."""
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & _MASK
        return (bits ^ bits >> 31) * limit >> 64

    def shuffled(self, items: list[T]) -> list[T]:
        """A copy of a list, in random order."""
        items = items.copy()
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items
