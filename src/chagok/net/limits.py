"""How much either end puts up with. docs/server.md gives the reasons."""

from typing import Annotated, NamedTuple

from chagok.core.schema import WholeNumber
from chagok.core.ticks import SECOND

# Both ends rely on these, so they are part of the protocol.
MAX_MESSAGE = 8 * 1024  # to a server
MAX_TRACK = 512 * 1024  # one player's events in a match, and so the most in a message from one
MAX_BACKLOG = 12 * MAX_TRACK  # unsent to one client: more than a whole match
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 150, 600
PRESSES_A_SECOND = 60
REPORT_SECONDS = 0.1
PING_SECONDS = 1.0
SILENCE_IN_PLAY, SILENCE = 2.0, 10.0  # seconds after which a connection counts as lost
AWAY_SECONDS = 30
MAX_LEAD, MAX_LAG, ACCEPT_WITHIN = SECOND // 2, 5 * SECOND, 5 * SECOND
# A drop may take a while to notice, and a resume to arrive.
MAX_FROZEN = (AWAY_SECONDS + 3) * SECOND

_COUNT = WholeNumber(0, 1_000_000)


class Limits(NamedTuple):
    """What whoever runs a server may change."""

    connections: Annotated[int, _COUNT] = 2000
    per_address: Annotated[int, _COUNT] = 32
    arrivals: Annotated[int, _COUNT] = 300  # a minute, from one address
    guesses: Annotated[int, _COUNT] = 20  # likewise
    rooms: Annotated[int, _COUNT] = 1000
    spectators: Annotated[int, _COUNT] = 32
    idle: Annotated[int, WholeNumber(1, _COUNT.high)] = 600  # seconds
    drain: Annotated[int, _COUNT] = 900  # seconds
    workers: Annotated[int, _COUNT] = 16
    ssh: Annotated[int, _COUNT] = 64
    visitors: Annotated[int, _COUNT] = 2000
    visitor_kb: Annotated[int, _COUNT] = 4096


class Allowance:
    """So many at once, and then so many a second."""

    __slots__ = ("_burst", "_left", "_rate", "_since")

    def __init__(self, rate: float, burst: float, now: float) -> None:
        self._rate, self._burst, self._left, self._since = rate, burst, burst, now

    def left(self, now: float) -> float:
        return min(self._burst, self._left + (now - self._since) * self._rate)

    def spend(self, now: float, cost: int = 1) -> bool:
        left = self.left(now)
        self._left, self._since = left - cost * (left >= cost), now
        return left >= cost
