"""How much one address may ask of a server."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from chagok.net.limits import Limits, RateLimit
from chagok.net.reasons import Refusal

Network = IPv4Network | IPv6Network
MINUTE = 60.0


def is_trusted(peer: str, proxies: Sequence[Network]) -> bool:
    address = _parse(peer)
    return address is not None and any(address in network for network in proxies)


def address_of(peer: str, forwarded: Sequence[str], proxies: Sequence[Network]) -> str:
    """Whom a connection counts against. Each trusted proxy vouches for the hop before it."""
    for hop in reversed([hop for header in forwarded for hop in header.split(",")]):
        if not (is_trusted(peer, proxies) and _parse(hop)):
            break
        peer = hop
    address = _parse(peer)
    if isinstance(address, IPv6Address):  # one household has a whole /64
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)


def _parse(hop: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(_without_port(hop.strip()))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _without_port(hop: str) -> str:
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop


class _Use:
    def __init__(self, limits: Limits, now: float) -> None:
        self.open, self.seen_at = 0, now
        self.arrivals = RateLimit(limits.arrivals / MINUTE, limits.arrivals, now)
        self.guesses = RateLimit(limits.guesses / MINUTE, limits.guesses, now)


class Gate:
    def __init__(self, limits: Limits) -> None:
        self.open = 0
        self._limits = limits
        self._uses: dict[str, _Use] = {}

    def _use(self, address: str, now: float) -> _Use:
        use = self._uses.get(address) or self._uses.setdefault(address, _Use(self._limits, now))
        use.seen_at = now
        return use

    def enter(self, address: str, now: float) -> None:
        """Unless this raises a Refusal, `leave` must follow."""
        use, limits = self._use(address, now), self._limits
        if not use.arrivals.allow(now):
            raise Refusal("arrivals", limits.arrivals)
        if use.open >= limits.per_address:
            raise Refusal("address_full", limits.per_address)
        if self.open >= limits.connections:
            raise Refusal("server_full", limits.connections)
        use.open += 1
        self.open += 1

    def leave(self, address: str, now: float) -> None:
        self._use(address, now).open -= 1
        self.open -= 1

    def may_guess(self, address: str, now: float) -> None:
        """Past the limit a right code is refused too, or the answer would tell them apart."""
        if self._use(address, now).guesses.tokens(now) < 1:
            raise Refusal("guesses", self._limits.guesses)

    def guessed_wrong(self, address: str, now: float) -> None:
        self.may_guess(address, now)
        self._use(address, now).guesses.allow(now)

    def forget(self, now: float) -> None:
        """After a quiet minute an address is as good as new."""
        uses = self._uses.items()
        self._uses = {name: use for name, use in uses if use.open or now - use.seen_at < MINUTE}
