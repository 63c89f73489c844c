"""Who plays whom, in ranked play and at a club night.

Everybody who is waiting has a ticket. Near ratings are paired first, and the longer two have
waited, the further apart they may be.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

FIRST_REACH = 150  # the gap in rating that is allowed at once
REACH_A_SECOND = 30
NEIGHBOURS = 3  # only so many of the next ratings are tried, which keeps a long queue quick
SAME_OPPONENT_SECONDS = 5  # that two who have just played wait, in case somebody else comes free


class Terms(NamedTuple):
    """What match somebody is waiting for. Only tickets with the same terms are paired."""

    rules: str
    first_to: int
    ladder: str = ""  # for a ranked match
    event: str = ""


class Ticket(NamedTuple):
    player: int
    terms: Terms
    rating: int
    waited: float  # seconds
    last_opponent: int = 0


class Pairing(NamedTuple):
    """A match that the server has arranged."""

    players: tuple[int, int]  # the one who has waited longer is first
    terms: Terms


def pair_up(tickets: Iterable[Ticket]) -> list[Pairing]:
    """Every process that is given the same tickets finds the same pairs."""
    queues: dict[Terms, list[Ticket]] = defaultdict(list)
    for ticket in tickets:
        queues[ticket.terms].append(ticket)
    candidates = [pair for queue in queues.values() for pair in _possible_pairs(queue)]
    candidates.sort(key=lambda pair: (_gap(*pair), -pair[0].waited, pair[0].player))
    pairings: list[Pairing] = []
    paired: set[int] = set()
    for first, second in candidates:
        if paired.isdisjoint((first.player, second.player)):
            paired.update((first.player, second.player))
            pairings.append(Pairing((first.player, second.player), first.terms))
    return pairings


def _possible_pairs(queue: list[Ticket]) -> Iterator[tuple[Ticket, Ticket]]:
    queue = sorted(queue, key=lambda ticket: (ticket.rating, ticket.player))
    for at, one in enumerate(queue):
        for other in queue[at + 1 : at + 1 + NEIGHBOURS]:
            if _may_meet(one, other):
                yield (one, other) if one.waited >= other.waited else (other, one)


def _gap(one: Ticket, other: Ticket) -> int:
    return abs(one.rating - other.rating)


def _may_meet(one: Ticket, other: Ticket) -> bool:
    if one.player == other.player:
        return False
    have_just_played = one.player == other.last_opponent or other.player == one.last_opponent
    if have_just_played and min(one.waited, other.waited) < SAME_OPPONENT_SECONDS:
        return False
    return _gap(one, other) <= FIRST_REACH + REACH_A_SECOND * (one.waited + other.waited) / 2
