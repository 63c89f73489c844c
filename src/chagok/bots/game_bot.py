"""What it takes to play one of the games. Each game's bot gives this, and shares the rest."""

from typing import Any, Protocol

from chagok.bots.beam import Choice
from chagok.bots.levels import Level
from chagok.core.inputs import Button
from chagok.core.slices import Sliced
from chagok.match.match import Match
from chagok.match.setup import Seat

# Each game has its own.
Situation = Any
Move = Any


class GameBot(Protocol):
    unit: int  # of worth
    unit_name: str

    def see(self, match: Match, seat: int) -> Situation:
        """What is on the screen, and no more. There must be a piece in hand."""

    def rank(self, situation: Situation, level: Level) -> Sliced[list[Move]]:
        """The moves, the best first."""

    def weigh(
        self, situation: Situation, width: int, depth: int, only: Move = None
    ) -> Sliced[list[Choice[Move]]]:
        """The moves with their worth, or only one of them."""

    def keys(self, game: Any, move: Move) -> Sliced[list[Button] | None]:
        """From where the piece is now until it locks, if it can still get there."""

    def drop_key(self, game: Any) -> Button | None:
        """What brings the piece nearer to locking where it is. None means only waiting."""

    def last_move(self, game: Any) -> Move: ...

    def beyond_judging(self, situation: Situation, move: Move) -> bool:
        """Whether `weigh` would be unfair to a move that a person made."""

    def effects(self, situation: Situation, move: Move) -> list[tuple[str, int]]:
        """A few figures that a person can compare two moves by, with their labels."""

    def cells(self, situation: Situation, move: Move) -> tuple[tuple[int, int, str], ...]:
        """Where a move's cells come to rest, with their letters."""


def bot_for(seat: Seat) -> GameBot:
    # A launch loads only the bot that plays.
    if seat.rules.game == "blocks":
        from chagok.bots.blocks.bot import BlocksBot

        return BlocksBot()
    from chagok.bots.chains.bot import ChainsBot

    return ChainsBot()
