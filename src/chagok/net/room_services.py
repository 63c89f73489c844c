"""What rooms need from the outside world. A server provides it, and so does a test."""

from collections.abc import Callable
from typing import Literal, Protocol

from chagok.net.finished import FinishedMatch
from chagok.net.limits import Limits
from chagok.net.messages import Kept

# The room has opened, a match has started or finished, or a member has been removed.
LogEntry = Literal["opened", "started", "finished", "dropped"]


class RoomServices(Protocol):
    limits: Limits
    stopping: bool  # the server is shutting down, so no more matches may start

    def random(self, limit: int) -> int:
        """A random number from 0 up to `limit`, not including it."""

    def new_token(self) -> str:
        """A secret that nobody can guess."""

    def start_bot(self, code: str, token: str, level: int, address: str) -> None:
        """Start a bot for somebody at this address, or raise a `Refusal`.

        The bot will connect to the room with this token.
        """

    def name_key(self, name: str) -> str:
        """Names that could be taken for one another have the same key."""

    def check_guest_name(self, name: str, then: Callable[[str], None]) -> None:
        """Find what a guest who wants this name may be called. `then` may be called later."""

    def keep(self, match: FinishedMatch, then: Callable[[Kept], None]) -> None:
        """Store a match. It must be safe from a crash on return. `then` is called later."""

    def log(self, code: str, entry: LogEntry, detail: str = "") -> None:
        """Record something that has happened in a room."""
