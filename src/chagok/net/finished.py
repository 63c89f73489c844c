"""A match that is over, as a server keeps it. It has all that is needed to make the replay."""

from typing import Any, NamedTuple

from chagok.net.encoding import FROM_SERVER, decode
from chagok.net.live_match import LiveMatch
from chagok.replay.report import played_ticks


class FinishedSeat(NamedTuple):
    player: int  # their account, or 0
    name: str
    bot: int  # its level, if it is one of the server's
    team: int
    rules: str
    rounds: int  # won
    won: bool
    forfeit: str  # the reason, if they did


class FinishedMatch(NamedTuple):
    kind: str  # room, quick, ranked or event
    mode: str
    first_to: int
    seats: tuple[FinishedSeat, ...]
    messages: tuple[bytes, ...]  # what a spectator who came at the end would be sent
    ladder: str = ""  # only if it was ranked
    event: str = ""


class Replayed(NamedTuple):
    """What comes of playing a match again."""

    data: bytes  # the replay's file
    ticks: int  # of play
    figures: list[dict[str, Any]]  # each seat's totals


def replayed(messages: tuple[bytes, ...]) -> Replayed:
    """Make the replay just as a spectator would, so that it has the same bytes as everybody's."""
    start, *others = (decode(data, FROM_SERVER) for data in messages)
    live = LiveMatch(start, member=0, send=lambda message: None)
    for message in others:
        live.receive(message, now=0.0)
    while live.replay.behind:
        live.replay.work()
    match = live.replay.match
    return Replayed(live.replay.data(), played_ticks(match), match.all_totals())
