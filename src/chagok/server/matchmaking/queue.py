"""Everybody's tickets, and the room in which each paired player has a seat."""

from collections.abc import Collection
from typing import NamedTuple

from chagok.net.pairing import Ticket


class Seat(NamedTuple):
    room: str
    event: str  # or empty, for a ranked match


class Queue:
    """The queue of a process that runs alone. `RedisQueue` is the one that is shared."""

    def __init__(self) -> None:
        self._seats: dict[int, Seat] = {}

    async def share(self, tickets: list[Ticket]) -> list[Ticket]:
        """Announce this process's tickets, and return those of the other processes."""
        return []

    async def seats_of(self, players: Collection[int]) -> dict[int, Seat]:
        """The seat of each of these players who has one."""
        return {player: self._seats[player] for player in players if player in self._seats}

    async def claim(self, players: Collection[int], seat: Seat) -> bool:
        """Seat all these players in a room of this process's, unless any of them has a seat."""
        if any(player in self._seats for player in players):
            return False
        self._seats |= dict.fromkeys(players, seat)
        return True

    async def keep_only(self, seats: dict[int, Seat]) -> None:
        """Of the seats that this process has claimed, only these are still needed."""
        self._seats = seats
