"""A bot that thinks in another process is reached through one of these. A host provides it."""

from typing import NamedTuple, Protocol

LOAD_SECONDS, MOVE_SECONDS = 30, 5  # that a bot's file may take


class BotFile(NamedTuple):
    """A Python file with a function `choose(turn)`."""

    path: str
    name: str


Command = str | BotFile  # a string is the command line of a bot that speaks TBP


class Program(Protocol):
    """A running program. No call waits for it."""

    def send(self, line: str) -> None: ...

    def receive(self) -> str | None:
        """Its next line, if there is one yet. Raises a Problem if there can be no more."""

    def close(self) -> None:
        """End it, and all that it has started."""
