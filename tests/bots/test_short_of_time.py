"""Bots on a machine that gives them only so many slices of thought a second."""

import pytest

from chagok.bots.player import BotPlayer
from chagok.bots.trial import solo_trial
from chagok.core.ticks import SECOND
from chagok.match.games import RULE_SETS
from chagok.match.match import Match


def play(rules, speed, slices_a_second, pieces, seed):
    setup = solo_trial(RULE_SETS[rules], 10, seed)
    match = Match(setup._replace(seats=(setup.seats[0]._replace(level=speed),)))
    bot, game = BotPlayer(match, 0), match.games[0]
    while game.pieces < pieces and not match.end:
        for _ in range(slices_a_second // SECOND):
            if bot.wake <= match.tick and (key := bot.step()):
                match.apply(0, key)
        match.advance(1)
    return game


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_the_chains_bot_still_steers_and_chains(seed):
    game = play("tsu", 8, 120, 70, seed)  # level 8 falls as fast as a match does
    assert not game.end and game.counts["max_chain"] >= 4


@pytest.mark.slow
def test_the_blocks_bot_still_clears_lines():
    game = play("modern", 10, 60, 60, 1)
    assert not game.end and game.tally.lines >= 15
