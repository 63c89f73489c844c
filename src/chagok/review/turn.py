"""One of the player's moves, and all that a review knows about it before it asks a bot."""

from typing import NamedTuple

from chagok.bots.game_bot import Move, Situation
from chagok.core.position import Position


class Turn(NamedTuple):
    number: int  # from 1, over every round
    round: int  # from 0
    ticks: int  # of play in that round, when the piece appeared
    position: Position  # with more pieces than were in sight, for another try
    situation: Situation
    played: Move = None
    pieces: int = 0  # that had locked before it, in that round
    level: int = 1
    follows: bool = False  # the turn before led to this one: there was no undo, and no new round
    keys: int = 0
    wasted_keys: int = 0
    took: int = 0  # ticks, until the piece locked
    landed: int = 0  # the garbage or the nuisance that came in after it
    in_opener: bool = False  # it led to something further off than a bot can see
