"""The links that lead to a replay on a server: a match's page, or the game's own page."""

import re
from typing import NamedTuple

from chagok.core.problem import Problem
from chagok.net.link import Address, read_address
from chagok.net.messages import CODE

_IN_THE_GAME = re.compile(r"([^#?]*)[^#]*#(match|review)=([^&]*).*")
_A_PAGE = re.compile(r"([^#?]*?)(?:/api)?/(match)es/([^#?/.]*)(?:\.chagok)?/?(?:[#?].*)?")


class ReplayLink(NamedTuple):
    address: Address
    id: str
    review: bool


def read_replay_link(url: str) -> ReplayLink | None:
    """None for any other kind of link. Raises a `Problem` for one of these that is spoilt."""
    found = _IN_THE_GAME.fullmatch(url.strip()) or _A_PAGE.fullmatch(url.strip())
    if not found:
        return None
    site, kind, typed = found.groups()
    id = CODE.read(typed, kind)
    if not id:
        raise Problem("missing").at(kind)
    return ReplayLink(read_address(site), id, review=kind == "review")
