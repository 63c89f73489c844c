"""What the terminal host needs from an operating system."""

import os
from enum import Enum
from typing import Protocol

from chagok.core.problem import MachineProblem


class ConsoleEvent(Enum):
    """Something other than a key that the host must act on."""

    WOKEN = "woken"  # another thread has something for us
    RESIZED = "resized"
    INTERRUPTED = "interrupted"  # Ctrl-C
    TERMINATED = "terminated"  # told to end, or the terminal has gone
    STOPPED = "stopped"  # told to suspend
    CONTINUED = "continued"  # running again after being stopped


class Console(Protocol):
    """A terminal to read keys from and to draw on, which never keeps the game waiting."""

    events: list[ConsoleEvent]  # for the host to take after `wait`
    backlog: bytes  # output that the terminal has not accepted yet

    def enter(self) -> None:
        """Take the terminal over: keys come at once, are not echoed, and the screen is ours."""

    def leave(self, drain: bool) -> None:
        """Put the terminal back as it was.

        With `drain`, first wait for key releases on their way, or the shell would print them.
        """

    def close(self) -> None:
        """Stop catching signals, and free what the console holds."""

    def size(self) -> tuple[int, int]:
        """Give the columns and rows."""

    def wait(self, seconds: float | None) -> bytes:
        """Sleep until there is input, an event or room for the backlog, and give any input."""

    def write(self, data: bytes) -> None:
        """Send without blocking. What the terminal cannot take yet joins the backlog."""

    def wake(self) -> None:
        """End a `wait`. Any thread may call this."""

    def suspend(self, whole_job: bool) -> None:
        """Stop until the shell resumes us. `whole_job` stops the rest of our pipeline too."""


def unusable() -> MachineProblem | None:
    """Say why a game cannot be played here, or give None if it can."""
    if not (os.isatty(0) and os.isatty(1)):
        return MachineProblem("this needs a terminal, but the input or the output is not one")
    if os.environ.get("TERM") == "dumb":
        return MachineProblem("this terminal cannot move its cursor (TERM=dumb); use another")
    return None


def terminal_size() -> tuple[int, int]:
    """Give the columns and rows of the terminal."""
    try:
        columns, rows = os.get_terminal_size(1)
    except OSError:
        columns = rows = 0
    return min(columns, 1000) or 80, min(rows, 1000) or 24  # a serial line says 0 by 0
