"""What a game reports as it is played.

Inputs go into a game, and events come out. A game adds each event to its `EventLog`, and never
looks at the log again. Sounds, effects and coaches each keep an `EventReader` on it, so none of
them has to guess what happened, and none can take an event away from another.
"""

from collections import deque
from typing import NamedTuple

from chagok.core.position import Cells

EVENTS_KEPT = 100  # far more than happen between two frames


class Moved(NamedTuple):
    """The piece went sideways, by one cell or by several at once."""

    direction: int  # -1 is left and 1 is right


class Turned(NamedTuple):
    quarters: int  # clockwise


class Held(NamedTuple):
    letter: str


class Locked(NamedTuple):
    """The piece has become part of the stack."""

    cells: Cells
    dropped: int  # rows, if a hard drop brought it down
    placement: object  # the same place in the game's own terms, for its coach and its bot


class Spun(NamedTuple):
    """The piece that has just locked was turned into a tight place."""

    mini: bool


class Cleared(NamedTuple):
    """Full rows have gone."""

    lines: int
    cells: Cells  # where they were
    perfect: bool  # nothing is left in the well
    combo: int  # clears in a row before this one
    back_to_back: int  # difficult clears in a row before this one


class ChainStep(NamedTuple):
    """Groups have begun to pop."""

    number: int  # 1 for the first step of a chain
    cells: Cells  # with the nuisance that goes with them
    points: int


class Burst(NamedTuple):
    """The cells of a chain's step vanish, two thirds of the way through it."""

    cells: Cells


class AllClear(NamedTuple):
    """A chain has left the well empty."""

    steps: int


class AttackSent(NamedTuple):
    """A clear or a step of a chain has made an attack, in the well's own units."""

    amount: int
    cancelled: int  # the part of it that was spent on what was waiting to come in


class AttackTaken(NamedTuple):
    """An attack has begun to wait for this well."""

    amount: int


class GarbageRose(NamedTuple):
    rows: int


class NuisanceFell(NamedTuple):
    amount: int


class WellReplaced(NamedTuple):
    """The well was edited, or put back as it was at another time."""

    tick: int


Event = (
    Moved
    | Turned
    | Held
    | Locked
    | Spun
    | Cleared
    | ChainStep
    | Burst
    | AllClear
    | AttackSent
    | AttackTaken
    | GarbageRose
    | NuisanceFell
    | WellReplaced
)


class EventLog:
    """A game's latest events. Older ones are dropped, so a game that nobody reads stays small."""

    def __init__(self) -> None:
        self.latest: deque[Event] = deque(maxlen=EVENTS_KEPT)
        self.count = 0  # of all that there have been

    def add(self, event: Event) -> None:
        self.latest.append(event)
        self.count += 1


class EventReader:
    """One reader's place in a log. It starts after the events that are there already."""

    def __init__(self, log: EventLog) -> None:
        self._log = log
        self._seen = log.count

    def take(self) -> list[Event]:
        """The events since the last call, the oldest first."""
        unseen = self._log.count - self._seen
        if not unseen:
            return []
        self._seen = self._log.count
        return list(self._log.latest)[-unseen:]
