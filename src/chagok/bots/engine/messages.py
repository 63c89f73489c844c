"""What the game and the engine's process say to each other, a line each.

Both are the same copy of Chagok, and nothing else can write to the pipes between them. So a message
is simply pickled, and has no version.
"""

import base64
import pickle
from typing import Any, NamedTuple

from chagok.bots.game_bot import Move, Situation


class Prepare(NamedTuple):
    """Compile all that these games need, or load it if that has been done before."""

    games: tuple[str, ...]


class Rank(NamedTuple):
    situation: Situation
    seconds: float | None  # None for as long as it takes


class Compare(NamedTuple):
    situation: Situation
    played: Move
    closely: bool


class Request(NamedTuple):
    number: int
    question: Prepare | Rank | Compare


class Answer(NamedTuple):
    number: int  # of its request
    value: Any


class Compiling(NamedTuple):
    per_cent: int


def write(message: Request | Answer | Compiling) -> str:
    return base64.b64encode(pickle.dumps(message)).decode()


def read(line: str) -> Any:
    return pickle.loads(base64.b64decode(line))
