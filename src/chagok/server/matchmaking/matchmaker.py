"""Pairing the players who wait, and opening a room for each pair.

No process is in charge. Each one shares its tickets, and works out the pairs among everybody's. It
then acts only on those pairs whose first player is its own: it opens a room, and claims both seats.
Two processes may see slightly different tickets, but a seat can be claimed only once.

Whoever has a seat is told where it is, for as long as their match lasts. So a player whose game
has crashed only has to ask for a match again, and is sent back to the one that they were in.
"""

from collections import Counter
from time import monotonic

from chagok.net.pairing import Pairing, Terms, Ticket, pair_up
from chagok.net.queue_messages import Paired
from chagok.net.reasons import Refusal
from chagok.net.room import Room
from chagok.server.directory import Directory
from chagok.server.local_rooms import LocalRooms
from chagok.server.matchmaking.queue import Queue, Seat
from chagok.server.matchmaking.waiters import Waiter, Waiters

ROUND_SECONDS = 0.3  # between one `pair` and the next


class Matchmaker:
    def __init__(
        self, local: LocalRooms, directory: Directory, queue: Queue, waiters: Waiters
    ) -> None:
        self.counts: Counter[Terms] = Counter()  # how many wait, in every process
        self._local = local
        self._directory = directory
        self._queue = queue
        self._waiters = waiters

    async def pair(self) -> None:
        """Go through the queue once."""
        rooms = self._local.rooms.values()
        await self._queue.keep_only(
            {who: _seat_in(room) for room in rooms for who in room.held_seats}
        )
        if self._local.stopping:
            self._waiters.refuse_all(Refusal("stopping"))
        self._waiters.advance()

        ours = self._waiters.with_tickets()
        tickets = [_ticket_of(waiter) for waiter in ours.values()]
        tickets += await self._queue.share(tickets)
        seats = await self._queue.seats_of({ticket.player for ticket in tickets})
        tickets = [ticket for ticket in tickets if ticket.player not in seats]
        self.counts = Counter(ticket.terms for ticket in tickets)
        for pairing in pair_up(tickets):
            if pairing.players[0] in ours and (seat := await self._open_room(pairing)):
                seats |= dict.fromkeys(pairing.players, seat)
        for player in seats.keys() & ours.keys():
            ours[player].tell(Paired(seats[player].room))

    async def _open_room(self, pairing: Pairing) -> Seat | None:
        """Return its seat, or None if this pair must wait for the next round."""
        manager = self._local.manager
        try:
            room = manager.open_room(manager.new_code(), pairing, monotonic())
        except Refusal:
            return None
        # The room must be there to be found before anybody learns of their seat in it.
        is_ours, seat = await self._directory.claim_new(room.code), _seat_in(room)
        if is_ours and await self._queue.claim(pairing.players, seat):
            return seat
        room.close(Refusal("retry"))
        return None


def _seat_in(room: Room) -> Seat:
    assert room.seating.pairing
    return Seat(room.code, room.seating.pairing.terms.event)


def _ticket_of(waiter: Waiter) -> Ticket:
    assert waiter.ticket
    return waiter.ticket._replace(waited=round(monotonic() - waiter.came_at, 2))
