"""TETR.IO's random numbers, and the orders of pieces that it makes from them."""

from collections.abc import Iterator
from itertools import count

from chagok.tetrio.options import Options

_PIECES = "ZLOSIJT"  # every shuffle starts from this order
_PRIME = 2**31 - 1
_FIRST_EXTRAS = (3, 2, 1, 1)  # the pieces added to the first few bags of "7+x-bag"


class Random:
    """Park and Miller's generator. The pieces and the garbage each have one, from the same seed."""

    def __init__(self, seed: int) -> None:
        self._state = seed % _PRIME or _PRIME - 1

    def fraction(self) -> float:
        """From 0 up to 1."""
        self._state = self._state * 16807 % _PRIME
        return (self._state - 1) / (_PRIME - 1)

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def shuffled(self, letters: str) -> str:
        items = list(letters)
        for last in reversed(range(1, len(items))):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return "".join(items)


def bags(options: Options) -> Iterator[str]:
    """The pieces of a game, a bag at a time, for ever."""
    dealt = _bags(options.bagtype, Random(options.seed))
    first = next(dealt)
    if options.no_szo:  # any of the three that lead the bag go to its end
        rest = first.lstrip("SZO")
        first = rest + first.removesuffix(rest)
    yield first
    yield from dealt


def _bags(kind: str, random: Random) -> Iterator[str]:
    bag = extras = ""
    for number in count():
        if kind == "classic":
            bag = _seldom_the_same(random, before=bag)
        elif kind == "total mayhem":
            bag = _any_piece(random)
        elif kind == "pairs":
            order = random.shuffled(_PIECES)
            bag = random.shuffled(order[0] * 3 + order[1] * 3)
        elif kind == "14-bag":
            bag = random.shuffled(_PIECES * 2)
        elif kind == "7+1-bag":
            bag = random.shuffled(_PIECES + _any_piece(random))
        elif kind == "7+2-bag":
            bag = random.shuffled(_PIECES + _any_piece(random) + _any_piece(random))
        elif kind == "7+x-bag" and number < len(_FIRST_EXTRAS):
            extras, added = extras or random.shuffled(_PIECES), _FIRST_EXTRAS[number]
            bag, extras = random.shuffled(_PIECES + extras[:added]), extras[added:]
        else:
            bag = random.shuffled(_PIECES)
        yield bag


def _any_piece(random: Random) -> str:
    return _PIECES[random.below(len(_PIECES))]


def _seldom_the_same(random: Random, before: str) -> str:
    """The first roll has an eighth side, which is no piece. That or a repeat is rolled again."""
    rolled = (_PIECES + "-")[random.below(len(_PIECES) + 1)]
    return _any_piece(random) if rolled in ("-", before) else rolled
