"""What a bot must be able to do for one game. Everything else about bots is shared."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from chagok.bots.beam import Choice
from chagok.core.inputs import Button
from chagok.core.position import Cells
from chagok.core.slices import Sliced
from chagok.match.match import Match
from chagok.match.setup import BOT_LEVEL

TOP_LEVEL = BOT_LEVEL.high

# Each game has its own types for these, which the shared code only passes along.
Situation = Any
Move = Any
Data = dict[str, Any]


class Level(NamedTuple):
    """How fast and how well a bot plays."""

    think: int  # ticks before the first key, on average
    key: int  # ticks between keys
    width: int  # positions that the search keeps
    depth: int  # pieces that it looks at
    slips: int  # per cent of moves that it picks by chance from its first few
    goal: int = 0  # in Chains, the chain that it builds toward
    novice: bool = False  # it never holds or sets up attacks, and ignores the other well


class Offer(NamedTuple):
    """A move, and the same as the plain data that a user's bot is shown."""

    move: Move
    data: Data


class GameBot(ABC):
    levels: tuple[Level, ...]  # from level 1 up
    levels_against_other_games: tuple[Level, ...] = ()  # if they need to differ, to be fair
    usual_pieces: int  # how long to play a game that would never end
    unit: int  # the worth of a row of attack, or of a step of a chain

    def level(self, number: int, against_other_games: bool = False) -> Level:
        """The engine has the top level's pace, and that level's search to fall back on."""
        special = self.levels_against_other_games if against_other_games else ()
        return (special or self.levels)[min(number, TOP_LEVEL) - 1]

    # To play

    @abstractmethod
    def see(self, match: Match, seat: int) -> Situation:
        """What is on the screen, and no more. There must be a piece in hand."""

    @abstractmethod
    def ticks_to_spare(self, game: Any) -> int:
        """How long the piece in hand can fall and still pass over all the stack."""

    @abstractmethod
    def rank(self, situation: Situation, level: Level) -> Sliced[list[Move]]:
        """The moves, the best first."""

    @abstractmethod
    def keys(self, game: Any, move: Move) -> Sliced[list[Button] | None]:
        """The keys from where the piece is now to just above the move; None if it is too late."""

    @abstractmethod
    def drop_key(self, game: Any) -> Button | None:
        """The key that brings the piece nearer to locking. None if it can only be waited for."""

    # To give hints and reviews

    @abstractmethod
    def weigh(
        self, situation: Situation, width: int, depth: int, only: Move = None
    ) -> Sliced[list[Choice[Move]]]:
        """The moves with their worth, or only one of them."""

    @abstractmethod
    def move_of(self, placement: Any) -> Move:
        """The move that was made, from the `placement` of a `Locked` event."""

    @abstractmethod
    def beyond_judging(self, situation: Situation, move: Move) -> bool:
        """Whether `weigh` would be unfair to a move that a person made."""

    @abstractmethod
    def cells(self, situation: Situation, move: Move) -> Cells:
        """Where a move's cells come to rest."""

    # For bots that users write. docs/api.md lists the keys.

    @abstractmethod
    def describe(self, situation: Situation) -> Data:
        """The turn, as plain data."""

    @abstractmethod
    def offers(self, situation: Situation) -> list[Offer]:
        """Every move that can be made."""
