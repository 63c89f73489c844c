"""The attacks that are on their way from one well to another.

They are only for show: an attack is waiting at its target from the moment that it is sent.
"""

from typing import NamedTuple

from chagok.core.events import AttackSent, EventReader
from chagok.match.match import Match
from chagok.ui.scene.game import Flight

FLIGHT_TICKS = 24
FRAME_TICKS = 3  # between the pictures of one in a terminal


class Sent(NamedTuple):
    seat: int
    target: int  # also a seat
    amount: int
    tick: int


class Flights:
    """For one round."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._readers = [EventReader(game.events) for game in match.games]
        self._sent: list[Sent] = []
        self._updated_at = match.tick

    def update(self, longest_step: int) -> None:
        """Take in the attacks since the last call, unless it was more than so many ticks ago."""
        match = self._match
        jumped = not 0 <= match.tick - self._updated_at <= longest_step
        self._updated_at = match.tick
        for seat, reader in enumerate(self._readers):
            for event in reader.take():
                if isinstance(event, AttackSent) and event.amount > event.cancelled:
                    amount, targets = event.amount - event.cancelled, match.router.targets(seat)
                    self._sent += [Sent(seat, target, amount, match.tick) for target in targets]
        if jumped or match.end:
            self._sent = []
        self._sent = [sent for sent in self._sent if match.tick - sent.tick < FLIGHT_TICKS]

    @property
    def any(self) -> bool:
        return bool(self._sent)

    def sent_by(self, seat: int, order: list[int], in_steps: bool) -> tuple[Flight, ...]:
        """`order` has the seats as they are on screen."""
        flights = []
        for sent in self._sent:
            if sent.seat == seat:
                progress = (self._match.tick - sent.tick) / FLIGHT_TICKS if in_steps else 0
                flights.append(Flight(order.index(sent.target), sent.amount, sent.tick, progress))
        return tuple(flights)
