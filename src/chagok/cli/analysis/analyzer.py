"""What `chagok analyze` needs from one game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from chagok.core.problem import Translate


class Analyzer(ABC):
    example: str  # a whole command
    most_rows: int  # that a position may have
    pieces = ""  # the letters that --piece takes, if it takes any

    @abstractmethod
    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        """One line of --jsonl. docs/api.md lists the keys."""

    @abstractmethod
    def show(self, rows: Sequence[str], piece: str | None, say: Translate) -> None:
        """Print the answer for a person. The rows are from the top down."""
