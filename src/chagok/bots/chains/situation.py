"""What a Chains player can see, and what they can do about it."""

from typing import NamedTuple

from chagok.chains.rules import ChainsRules
from chagok.core.ticks import NEVER


class Rival(NamedTuple):
    """The opponent who is furthest from losing. Amounts are in the nuisance that we send."""

    room: int  # how much more would bury them
    answers: tuple[int, ...]  # what they could send back during a chain of 1, 2... steps
    field: int = 0  # once any chain in it is over
    pairs: tuple[str, ...] = ()  # none, unless they play Chains in a well like ours


class Situation(NamedTuple):
    rules: ChainsRules
    field: int
    pairs: tuple[str, ...]  # the pair in hand, then the previews
    gravity: int = NEVER  # ticks a row
    incoming: int = 0  # with the rest of any chain that is going off
    falls_in: int = 0  # ticks until that chain is over, or the gauge is ready
    points_for_one: int = 70
    bonus: int = 0  # nuisance that an all clear adds to our next chain
    rival: Rival | None = None
    racing: bool = False  # only keeping the field low matters, not what a chain sends
    points_to_win: int = 0  # in a race, those that are still needed

    def rows_lost(self, think: int, key: int) -> int:
        """How far a pair falls before it gets anywhere, at so many ticks to think and for a key."""
        return min((think + 2 * key) // self.gravity, self.rules.well.height // 2)


class Move(NamedTuple):
    x: int  # the pivot's column
    turn: int
