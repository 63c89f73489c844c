"""Choosing a bot to stand in for a person."""

from collections.abc import Sequence

from chagok.bots.games import bot_for
from chagok.core.game import Game
from chagok.match.setup import USUAL_BOT

KEYS_A_PIECE = 3  # about as many as a bot presses
FEWEST_PIECES = 5  # to tell a pace from


def level_for_pace(game: str, wells: Sequence[Game]) -> int:
    """The level, from 1 to 10, that places pieces about as fast as these wells have."""
    pieces = sum(well.pieces for well in wells)
    if pieces < FEWEST_PIECES:
        return USUAL_BOT
    ticks_a_piece = sum(well.elapsed for well in wells) / pieces
    levels = bot_for(game).levels
    gaps = [abs(level.think + KEYS_A_PIECE * level.key - ticks_a_piece) for level in levels]
    return 1 + gaps.index(min(gaps))
