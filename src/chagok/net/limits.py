"""The limits on what a client may send and a server will hold, and a way to enforce a rate.

docs/protocol.md explains the fixed ones, and docs/server.md those that can be changed.
"""

from typing import Annotated, NamedTuple

from chagok.core.schema import WholeNumber
from chagok.core.ticks import SECOND

# Both ends rely on these constants, so they are part of the protocol.

# Sizes, in bytes.
MAX_MESSAGE = 8 * 1024  # of a message to a server
MAX_TRACK = 512 * 1024  # of one player's inputs in a match; a server may send them all at once
MAX_BACKLOG = 18 * MAX_TRACK  # waiting to be sent to one client; more than a whole match

# Rates.
MESSAGES_A_SECOND = 150
MESSAGES_AT_ONCE = 600
BYTES_A_SECOND = 16 * 1024  # in those messages
BYTES_AT_ONCE = 64 * 1024
PRESSES_A_SECOND = 60

# Times, in seconds.
REPORT_SECONDS = 0.1  # how often a player reports their tick while they press nothing
PING_SECONDS = 1.0
SILENCE = 10.0  # a connection that is silent for this long counts as lost
SILENCE_IN_PLAY = 2.0  # the same, for somebody who is playing
AWAY_SECONDS = 30  # how long a place is kept for somebody whose connection is lost

# Times, in ticks.
MAX_LEAD = SECOND // 2  # how far a player's clock may be ahead of the server's
MAX_LAG = 5 * SECOND  # and how far behind it
ACCEPT_WITHIN = 5 * SECOND  # how long a player has to accept an attack
# A little over AWAY_SECONDS, since a loss takes a while to notice and a resume to arrive.
MAX_FROZEN = (AWAY_SECONDS + 3) * SECOND

MAX_DEVICES = 100  # of one account, whatever `Limits.devices` is

_COUNT = WholeNumber(0, 1_000_000)
_RATE = WholeNumber(1, _COUNT.high)


class Limits(NamedTuple):
    """The limits that `chagok serve --limit NAME=N` can change."""

    connections: Annotated[int, _COUNT] = 2000
    per_address: Annotated[int, _COUNT] = 32
    arrivals: Annotated[int, _COUNT] = 300  # new connections a minute, from one address
    guesses: Annotated[int, _COUNT] = 20  # unknown room codes a minute, from one address
    requests: Annotated[int, _RATE] = 6000  # HTTP requests and new sockets a minute, likewise
    page_mb: Annotated[int, _RATE] = 600  # of the page's files a minute, to one address
    catch_up_mb: Annotated[int, _RATE] = 100  # a minute, to one address's new connections
    bots: Annotated[int, _COUNT] = 30  # that one address may add in a minute
    claims: Annotated[int, _COUNT] = 60  # names claimed in an hour, from one address
    wrong_codes: Annotated[int, _COUNT] = 10  # for accounts, in ten minutes, from one address
    devices: Annotated[int, WholeNumber(1, MAX_DEVICES)] = 16  # of one account
    replay_mb: Annotated[int, _COUNT] = 20_000  # in the database; past this, the oldest go
    rooms: Annotated[int, _COUNT] = 1000
    spectators: Annotated[int, _COUNT] = 32  # in one room
    idle: Annotated[int, WholeNumber(1, _COUNT.high)] = 600  # seconds without a key
    drain: Annotated[int, _COUNT] = 900  # seconds for matches to finish when the server stops
    workers: Annotated[int, _COUNT] = 16  # child processes that may do heavy work at once
    ssh: Annotated[int, _COUNT] = 64  # SSH players at once
    visitors: Annotated[int, _COUNT] = 2000  # SSH players who have a folder
    visitor_kb: Annotated[int, _COUNT] = 4096  # the size of each such folder


class RateLimit:
    """Allows something `burst` times at once, and after that `rate` times a second.

    This is known as a token bucket. The bucket starts with `burst` tokens, each use takes some
    out, and they come back at `rate` a second until it is full again.
    """

    __slots__ = ("_burst", "_counted_at", "_rate", "_tokens")

    def __init__(self, rate: float, burst: float, now: float) -> None:
        self._rate = rate
        self._burst = burst
        self._tokens = burst
        self._counted_at = now

    def tokens(self, now: float) -> float:
        """How many uses would be allowed now."""
        return min(self._burst, self._tokens + (now - self._counted_at) * self._rate)

    def allow(self, now: float, cost: int = 1) -> bool:
        """Take `cost` tokens if there are that many, and say whether there were."""
        # This runs several times for every message, so it does without `tokens` and `min`.
        tokens = self._tokens + (now - self._counted_at) * self._rate
        if tokens > self._burst:
            tokens = self._burst
        self._counted_at = now
        if tokens < cost:
            self._tokens = tokens
            return False
        self._tokens = tokens - cost
        return True

    def spend(self, now: float, cost: int) -> float:
        """Take tokens even if there are too few, and give the seconds until they are paid back."""
        if self.allow(now, cost):
            return 0.0
        self._tokens -= cost
        return -self._tokens / self._rate
