"""A client that waits for a ranked match, follows a club night, or looks at the list of them."""

from chagok.core.problem import MachineProblem, Problem
from chagok.net.client import Client
from chagok.net.link import Address, Connect, OlderServer
from chagok.net.messages import Hello, Message, is_unknown_want
from chagok.net.queue_messages import (
    EventInfo,
    EventList,
    EventOpened,
    EventRow,
    EventView,
    OpenEvent,
    Paired,
    Waiting,
)
from chagok.net.reasons import Refusal

# The match that was arranged will not happen, so its player should go back to the queue.
MISSED_REASONS = ("no_show", "match_over", "no_room", "retry")
# A club night goes on through any of these, so it is worth trying again.
_PASSING_REASONS = (*MISSED_REASONS, "stopping", "gone", "away", "cut_off", "no_database", "fault")


def was_missed(fault: Problem) -> bool:
    return isinstance(fault, Refusal) and fault.reason in MISSED_REASONS


def will_pass(fault: Problem) -> bool:
    """Whether this is the kind of fault that a restart of the server causes."""
    if isinstance(fault, Refusal):
        return fault.reason in _PASSING_REASONS
    return isinstance(fault, MachineProblem)


class QueueClient(Client):
    """It has no room. Its owner waits for `paired`, and then makes a new `Client` for that one."""

    def __init__(self, connect: Connect, address: Address, hello: Hello, now: float) -> None:
        self.waiting: Waiting | None = None
        self.paired = ""  # a room's code
        self.events: tuple[EventInfo, ...] | None = None
        self.event: EventView | None = None
        self.own_row: EventRow | None = None
        self.opened = ""  # the event that we have asked for
        self._told_at = now  # when `events` or `event` came
        super().__init__(connect, address, hello, now)

    def seconds_until(self, seconds_then: int) -> int:
        """One of the times in an `EventInfo`, counted from now."""
        return max(0, seconds_then - int(self._now - self._told_at))

    def open_event(self, request: OpenEvent) -> None:
        self._send(request)

    def room_hello(self) -> Hello:
        """The hello that takes our seat, once we are `paired`."""
        return self.fresh_hello("join", self.paired)._replace(make=False, watching=False)

    @property
    def was_admitted(self) -> bool:
        return bool(self.waiting or self.event) or self.events is not None

    def _receive(self, message: Message) -> None:
        if isinstance(message, Waiting | EventList | EventView):
            self.away_since = None
        if type(message) is Waiting:
            self.waiting = message
        elif type(message) is Paired:
            self.paired = message.room
        elif type(message) is EventList:
            self.events, self._told_at = message.events, self._now
        elif type(message) is EventView:
            self.event, self._told_at = message, self._now
        elif type(message) is EventRow:
            self.own_row = message
        elif type(message) is EventOpened:
            self.opened = message.event
        elif is_unknown_want(message):
            self._end(OlderServer())
        else:
            super()._receive(message)
