"""Working out which address a connection comes from, when there may be proxies in between.

A proxy adds the address that it was reached from to the end of the `X-Forwarded-For` header. But
a client can write anything at the start of that header, so an entry is believed only if a trusted
proxy added it.
"""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

Network = IPv4Network | IPv6Network


def is_trusted(peer: str, proxies: Sequence[Network]) -> bool:
    """Whether this address is one of the trusted proxies."""
    address = _parse(peer)
    return address is not None and any(address in network for network in proxies)


def address_of(peer: str, forwarded: Sequence[str] = (), proxies: Sequence[Network] = ()) -> str:
    """The address whose limits a connection counts against.

    `peer` is the other end of the socket, and `forwarded` has its `X-Forwarded-For` headers.
    """
    hops = [hop for header in forwarded for hop in header.split(",")]
    for hop in reversed(hops):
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
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped
    return address


def _without_port(hop: str) -> str:
    if hop.startswith("["):  # "[2001:db8::5]:80"
        return hop[1:].partition("]")[0]
    if hop.count(":") == 1:  # "192.0.2.1:80"
        return hop.partition(":")[0]
    return hop
