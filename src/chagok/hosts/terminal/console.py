"""What the terminal host needs from an operating system."""

import os
from enum import Enum
from typing import Protocol

from chagok.core.problem import MachineProblem


class ConsoleEvent(Enum):
    WOKEN = "woken"
    RESIZED = "resized"
    INTERRUPTED = "interrupted"
    TERMINATED = "terminated"  # told to end, or the terminal has gone
    STOPPED = "stopped"  # told to suspend
    CONTINUED = "continued"


class Console(Protocol):
    events: list[ConsoleEvent]  # for the host to take after `wait`
    backlog: bytes  # output that the terminal has not accepted yet

    def enter(self) -> None:
        """Take the terminal over."""

    def leave(self, drain: bool) -> None:
        """Put everything back. With `drain`, key reports may still be on their way."""

    def close(self) -> None: ...

    def size(self) -> tuple[int, int]: ...

    def wait(self, seconds: float | None) -> bytes:
        """Sleep until there is input, a happening or room for the backlog."""

    def write(self, data: bytes) -> None:
        """Send without blocking."""

    def wake(self) -> None:
        """End a `wait`. Any thread may call this."""

    def suspend(self, whole_job: bool) -> None:
        """Stop until the shell resumes us."""


def unusable() -> MachineProblem | None:
    if not (os.isatty(0) and os.isatty(1)):
        return MachineProblem("this needs a terminal, but the input or the output is not one")
    if os.environ.get("TERM") == "dumb":
        return MachineProblem("this terminal cannot move its cursor (TERM=dumb); use another")
    return None


def terminal_size() -> tuple[int, int]:
    try:
        columns, rows = os.get_terminal_size(1)
    except OSError:
        columns = rows = 0
    return min(columns, 1000) or 80, min(rows, 1000) or 24  # a serial line says 0 by 0
