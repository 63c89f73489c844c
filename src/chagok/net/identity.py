"""Who is at the other end of a connection. A server works this out before a room hears of them."""

from typing import NamedTuple

GUEST_MARK = " (guest)"  # after the name of a guest who could be taken for somebody else


class Identity(NamedTuple):
    """A client with no secret, such as the first release's, is known only by its address."""

    address: str = ""
    device: str = ""  # a hash of the client's secret, or of its SSH key
    player: int = 0  # the number of the account that the device belongs to, or 0 for a guest
    name: str = ""  # the account's name, or what a guest may be called in place of their hello's
