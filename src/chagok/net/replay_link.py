"""The links that lead to a replay on a server: a match's page, or the game's own page."""

import re
from typing import NamedTuple

from chagok.core.problem import Problem
from chagok.net.link import Address, read_address
from chagok.net.messages import CODE
from chagok.net.record_messages import RecordsRequest

_IN_THE_GAME = re.compile(r"([^#?]*)[^#]*#(match|review|run)=([^&]*).*")
_A_PAGE = re.compile(r"([^#?]*?)(?:/api)?/(matches|runs)/([^#?/.]*)(?:\.chagok)?/?(?:[#?].*)?")


class ReplayLink(NamedTuple):
    address: Address
    request: RecordsRequest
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
    request = RecordsRequest("run" if kind in ("run", "runs") else "replay", id=id)
    return ReplayLink(read_address(site), request, review=kind == "review")
