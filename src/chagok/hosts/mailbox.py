"""The receiving half of a link, filled by one thread and emptied by another."""

from collections import deque
from collections.abc import Callable

from chagok.core.problem import Problem


class Mailbox:
    def __init__(self, wake: Callable[[], None]) -> None:
        self.fault: Problem | None = None
        self._wake = wake
        self._arrived: deque[bytes] = deque()

    def take(self) -> list[bytes]:
        return [self._arrived.popleft() for _ in range(len(self._arrived))]

    def put(self, message: bytes) -> None:
        self._arrived.append(message)
        self._wake()

    def fail(self, fault: Problem) -> None:
        self.fault = self.fault or fault
        self._wake()
