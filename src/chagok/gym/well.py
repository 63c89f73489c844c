"""What an environment needs to know of one game, under one rule set."""

from abc import ABC, abstractmethod
from typing import Any

from chagok.bots.game_bot import Move
from chagok.bots.games import bot_for
from chagok.core.inputs import Button
from chagok.core.position import Cells
from chagok.match.match import Match

TURNS = 4


class Well(ABC):
    rules: Any  # with no points for drops, so that only clears and chains are rewarded
    rows: int  # that are observed
    letters: str  # of the queue and the held piece, which are observed as 1, 2...
    cell_numbers: bytes  # for each character's code, the number that such a cell is observed as
    queue_length: int  # in letters
    move_count: int
    keys: tuple[Button, ...]

    def __init__(self, rules: Any) -> None:
        self.rules = rules
        self.bot = bot_for(rules.game)
        self.width: int = rules.well.width

    @abstractmethod
    def moves(self, match: Match) -> dict[int, Move]:
        """The moves that can be made, by their actions."""

    @abstractmethod
    def steer(self, game: Any, move: Move) -> None:
        """Bring the piece to where dropping it makes this move."""

    @abstractmethod
    def falling_cells(self, game: Any) -> Cells: ...

    @abstractmethod
    def allows(self, game: Any, key: Button) -> bool:
        """False for a key that the rules have turned off, for now or for good."""
