"""A bot's game with no clock, so that the speed of the machine cannot change it."""

from collections.abc import Iterator

from chagok.bots.game_bot import Move, Situation
from chagok.bots.games import bot_for
from chagok.core.position import Position
from chagok.core.slices import finish
from chagok.learn.task import play_move
from chagok.match.games import Rules
from chagok.match.practice import PracticeMatch
from chagok.match.setup import Seat, solo_setup
from chagok.modes.aims import Aim
from chagok.modes.task import TaskMode

_NEVER_MET = (Aim("", "", lambda game: 0),)


def turns(
    rules: Rules, seed: int, level: int, pieces: int, rows: tuple[str, ...] = ()
) -> Iterator[tuple[Situation, Move]]:
    """What the bot saw at each turn, and what it did. In Chains it only builds."""
    seat = Seat(rules, seed, rules.starting_levels[0], start=Position(rows))
    match, bot = PracticeMatch(solo_setup(TaskMode(_NEVER_MET), seat)), bot_for(rules.game)
    search = bot.level(level)
    for _ in range(pieces):
        if match.end:
            return
        situation = bot.see(match, 0)
        choices = finish(bot.weigh(situation, search.width, search.depth))
        if not choices or not play_move(match, choices[0].move):
            return
        yield situation, choices[0].move
