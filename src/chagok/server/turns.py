"""Addresses take turns at the processor, so that no one of them can hold up the others.

A server runs on one thread, whose loop looks at every socket and then does whatever they have
brought. All work for a client goes through that client's `Line`, which times it. When an address
has used up its turn, the rest of its work waits until the loop has been round once more:

    the loop     | look | A  B  A  A | look | A  A  C | look | A
                                    ^ A's turn is used up, so C does not wait for all of its work

So nobody is slowed while the server has time to spare, however many players share an address.
Within one address, the connections that are waiting take turns too.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from time import perf_counter
from weakref import WeakValueDictionary

log = logging.getLogger("chagok")
TURN_SECONDS = 0.002
# Long work costs an address its next few turns too. But the clock also runs while the system is
# busy with another program, which is nobody's fault, so there is a limit to that.
MOST_OWED_SECONDS = 10 * TURN_SECONDS

Work = Callable[[], object]


class Turns:
    """Gives out the lines. An address is forgotten when its last line is."""

    def __init__(self) -> None:
        self.timed_seconds = 0.0  # of all work so far
        self._shares: WeakValueDictionary[str, _Share] = WeakValueDictionary()

    def line_for(self, address: str) -> "Line":
        """A new line, for one connection from this address."""
        return Line(self, self._shares.setdefault(address, _Share()))


class Line:
    """The work for one connection, which is done in the order in which it is given."""

    def __init__(self, turns: Turns, share: "_Share") -> None:
        self.waiting: deque[tuple[Work, float]] = deque()
        self._turns = turns
        self._share = share

    def do(self, work: Work, extra_seconds: float = 0.0) -> None:
        """Do some work, now if the address has any of its turn left.

        `extra_seconds` stands for whatever the work leaves to a task, since that cannot be timed.
        """
        share = self._share
        if not (share.turn_is_over or share.lines):
            self._run(work, extra_seconds)
            return
        if not self.waiting:
            share.lines.append(self)
        self.waiting.append((work, extra_seconds))

    async def wait(self, seconds: float = 0.0) -> None:
        """Wait for a turn at something that will take about this long."""
        reached = asyncio.Event()
        self.do(reached.set, seconds)
        await reached.wait()

    def do_next(self) -> None:
        """Do the work that has waited longest, and go to the back if there is more."""
        work, extra_seconds = self.waiting.popleft()
        if self.waiting:
            self._share.lines.append(self)
        self._run(work, extra_seconds)

    def _run(self, work: Work, extra_seconds: float) -> None:
        turns = self._turns
        began, timed_before = perf_counter(), turns.timed_seconds
        try:
            work()
        except Exception:
            log.exception("internal error")
        # This work may have included another line's, such as sending a move on to a spectator.
        seconds = perf_counter() - began - (turns.timed_seconds - timed_before)
        turns.timed_seconds += seconds
        share = self._share
        share.used_seconds += seconds + extra_seconds
        if share.used_seconds >= TURN_SECONDS:
            share.end_turn()


class _Share:
    """One address's turn, and those of its lines that have work waiting."""

    def __init__(self) -> None:
        self.turn_is_over = False
        self.lines: deque[Line] = deque()
        self.used_seconds = 0.0

    def end_turn(self) -> None:
        self.used_seconds = min(self.used_seconds, MOST_OWED_SECONDS)
        if not self.turn_is_over:
            self.turn_is_over = True
            asyncio.get_running_loop().call_soon(self._begin_turn)

    def _begin_turn(self) -> None:
        self.turn_is_over = False
        self.used_seconds -= TURN_SECONDS
        if self.used_seconds >= TURN_SECONDS:
            self.end_turn()
        while self.lines and not self.turn_is_over:
            self.lines.popleft().do_next()
