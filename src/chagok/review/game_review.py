"""What a review must know about one game. Everything else about reviews is shared."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from chagok.bots.game_bot import Data, GameBot, Move, Situation
from chagok.core.position import Cells
from chagok.core.problem import Phrase
from chagok.core.slices import Sliced
from chagok.modes.mode import Mode
from chagok.modes.retry import Retry
from chagok.review.costs import Measure
from chagok.review.reasons import Places, Reason
from chagok.review.turn import Turn


class Frame(NamedTuple):
    """One picture of a move that is being played out."""

    rows: tuple[str, ...]  # from the floor up
    piece: Cells = ()  # where it is about to land
    marks: Places = ()
    note: Phrase | None = None  # what is happening, in a word or two


class GameReview(ABC):
    """For one player's well."""

    bot: GameBot
    mistake: float  # the least that a mistake costs, in an adviser's units
    graph_title: str

    def wasted_keys(self, situation: Situation, placement: object, pressed: int) -> int:
        """Of the moves and turns that took a piece to the placement of a `Locked` event.

        They are counted only where time matters.
        """
        return 0

    @abstractmethod
    def with_hindsight(self, turns: Sequence[Turn]) -> list[Turn]:
        """With anything that could only be told later."""

    @abstractmethod
    def measure(self, mode: Mode, turns: Sequence[Turn]) -> Measure:
        """What costs are given in."""

    @abstractmethod
    def graph_value(self, turn: Turn) -> int:
        """How the game stood before a move."""

    @abstractmethod
    def reason(self, turn: Turn, better: Sequence[Move]) -> Sliced[Reason | None]:
        """What the move did that the better line does not. None unless that is certain."""

    @abstractmethod
    def frames(self, situation: Situation, move: Move) -> list[Frame]:
        """The piece about to land, whatever it sets off, and the well that it leaves."""

    @abstractmethod
    def after(self, situation: Situation, move: Move) -> Situation:
        """With one piece fewer in sight."""

    @abstractmethod
    def in_sight(self, situation: Situation) -> Phrase:
        """The pieces that the player could see."""

    @abstractmethod
    def retry(self, turn: Turn) -> Retry:
        """The mode in which to try a move again."""

    @abstractmethod
    def write_move(self, move: Move) -> Data:
        """As the solutions of puzzles have it."""

    @abstractmethod
    def read_move(self, table: object) -> Move: ...
