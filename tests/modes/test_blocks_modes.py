import pytest

from chagok.blocks.rulesets import MODERN
from chagok.core.game import End
from chagok.match.match import Match

from helpers.desk import solo
from helpers.games import blocks, play, tidy_play


def played(mode, pieces=2000, **options):
    match = Match(solo(mode, **options))
    tidy_play(match, match.games[0], pieces, ticks_a_key=0)
    return match.games[0]


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "lines", "level"), [("sprint", 40, 1), ("marathon", 150, 16)])
def test_line_goals(mode, lines, level):
    game = played(mode)
    assert (game.end, game.tally.level) == (End.GOAL, level)
    assert lines <= game.tally.lines < lines + 4


def test_a_race_notes_when_each_line_fell():
    game = played("sprint", countdown=120)
    assert (len(game.splits), game.splits[-1]) == (40, game.tick - 120)


def test_ultra_ends_at_two_minutes():
    assert (game := play(blocks(mode="ultra", countdown=120), "9999")).end is End.TIME_UP
    assert game.tick == 120 + 7200


@pytest.mark.slow
def test_dig_shows_ten_rows_until_the_last_are_gone():
    match = Match(solo("dig:goal=18", MODERN.resized(10, 40)))
    game = match.games[0]
    while not game.end:
        garbage = [row for row in game.board.rows if "X" in row]
        assert len(garbage) == min(10, 18 - game.tally.garbage_lines)
        tidy_play(match, game, game.pieces + 1, ticks_a_key=0)
    assert (game.end, game.tally.garbage_lines) == (End.GOAL, 18)
    assert solo("dig").mode.goal == 100


def test_zen_empties_the_well_and_goes_on():
    game = play(blocks(mode="zen"), "drop " * 60)
    assert (game.end, game.pieces) == (None, 60)
    assert play(game, "retire").end is End.RETIRED
