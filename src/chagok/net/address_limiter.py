"""The limits that are counted for each address, however many connections it has."""

from chagok.net.limits import Limits, RateLimit
from chagok.net.reasons import Refusal

MINUTE = 60.0  # seconds
MEGABYTE = 1_000_000


def _each_minute(count: int, now: float) -> RateLimit:
    return RateLimit(count / MINUTE, count, now)


class _Usage:
    """What one address has used."""

    def __init__(self, limits: Limits, now: float) -> None:
        self.connections = 0
        self.arrivals = _each_minute(limits.arrivals, now)
        self.guesses = _each_minute(limits.guesses, now)
        self.requests = _each_minute(limits.requests, now)
        self.downloads = _each_minute(limits.page_mb * MEGABYTE, now)
        self.catching_up = _each_minute(limits.catch_up_mb * MEGABYTE, now)
        self.bots = _each_minute(limits.bots, now)
        self.seen_at = now


class AddressLimiter:
    """Counts what each address does, and raises a `Refusal` when it goes over a limit."""

    def __init__(self, limits: Limits) -> None:
        self.connections = 0  # from all addresses
        self._limits = limits
        self._usage: dict[str, _Usage] = {}

    def enter(self, address: str, now: float) -> None:
        """Count a new connection. Unless this raises a `Refusal`, call `leave` when it closes."""
        usage, limits = self._usage_of(address, now), self._limits
        if not usage.arrivals.allow(now):
            raise Refusal("arrivals", limits.arrivals)
        if usage.catching_up.tokens(now) < 0:
            raise Refusal("retry")  # every release's client knows to try again after this
        if usage.connections >= limits.per_address:
            raise Refusal("address_full", limits.per_address)
        if self.connections >= limits.connections:
            raise Refusal("server_full", limits.connections)
        usage.connections += 1
        self.connections += 1

    def may_arrive(self, address: str, now: float) -> bool:
        """Whether this address is still within its limit of new connections."""
        return self._usage_of(address, now).arrivals.tokens(now) >= 1

    def leave(self, address: str, now: float) -> None:
        """Stop counting a connection that has closed."""
        self._usage_of(address, now).connections -= 1
        self.connections -= 1

    def allow_request(self, address: str, now: float) -> bool:
        """Count a new socket or an HTTP request, and say whether it is within the limit."""
        return self._usage_of(address, now).requests.allow(now)

    def count_download(self, address: str, now: float, size: int) -> float:
        """Count bytes of the page's files, and give the seconds to wait before sending them."""
        return self._usage_of(address, now).downloads.spend(now, size)

    def count_catching_up(self, address: str, now: float, size: int) -> None:
        """Count bytes for a new connection, which is sent the whole of any match in its room."""
        self._usage_of(address, now).catching_up.spend(now, size)

    def count_bot(self, address: str, now: float) -> None:
        """Count a bot that is to be started, or raise a `Refusal` if it is one too many."""
        if not self._usage_of(address, now).bots.allow(now):
            raise Refusal("bots", self._limits.bots)

    def check_guess(self, address: str, now: float) -> None:
        """Raise a `Refusal` if this address has tried too many unknown codes.

        Call it before looking a code up. If right codes still got in, the address could go on
        guessing, and would know from the answer when it had found one.
        """
        if self._usage_of(address, now).guesses.tokens(now) < 1:
            raise Refusal("guesses", self._limits.guesses)

    def count_wrong_guess(self, address: str, now: float) -> None:
        """Count a code that no room has, or raise a `Refusal` if it is one too many."""
        self.check_guess(address, now)
        self._usage_of(address, now).guesses.allow(now)

    def forget_quiet(self, now: float) -> None:
        """Forget addresses that have been gone for a minute, by when their limits have reset."""
        self._usage = {
            address: usage
            for address, usage in self._usage.items()
            if usage.connections or now - usage.seen_at < MINUTE
        }

    def _usage_of(self, address: str, now: float) -> _Usage:
        if address not in self._usage:
            self._usage[address] = _Usage(self._limits, now)
        usage = self._usage[address]
        usage.seen_at = now
        return usage
