import itertools

import pytest

from chagok.blocks.rulesets import RULE_SETS
from chagok.blocks.scoring import level_reached
from chagok.core.game import End
from chagok.match.games import allowed_sizes

from helpers.games import blocks, cells, play

TUTORIALS = ["console", "pocket", "stages", "desktop"]


@pytest.mark.parametrize("rules", TUTORIALS)
def test_the_tutorial_games_turn_one_way_and_have_no_hold_or_half_turn(rules):
    def after(script):
        return cells(play(blocks("LI", rules=rules), "down down " + script))

    assert after("cw") == after("ccw") != after("") == after("half hold")
    assert not RULE_SETS[rules].pieces.ghost


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("size", [None, (4, 4), (40, 60)])
def test_every_rule_set_plays_to_an_end_in_any_size(rules, size):
    width, height = size or RULE_SETS[rules].size
    narrowest = allowed_sizes(RULE_SETS[rules], "width")[0]
    rules = RULE_SETS[rules].resized(max(narrowest, width), height)
    assert play(blocks(rules=rules), "9999999").end in (End.BLOCK_OUT, End.LOCK_OUT)


@pytest.mark.parametrize(
    ("letter", "numbers"),
    {
        "I": (1, 5, 9, 13),
        "O": (5, 6, 9, 10),
        "L": (5, 6, 7, 9),
        "J": (4, 5, 6, 10),
        "Z": (6, 9, 10, 13),
        "S": (5, 9, 10, 14),
        "T": (5, 8, 9, 10),
    }.items(),
)
def test_console_pieces_fill_a_box_at_the_top_left_that_turns_whole(letter, numbers):
    game = blocks(letter, rules="console")
    assert cells(game) == sorted((n % 4, 14 - n // 4) for n in numbers)
    assert cells(play(game, "cw")) == sorted((3 - n // 4, 14 - n % 4) for n in numbers)


def test_console_pushes_two_cells_off_a_wall_but_not_off_a_block():
    assert cells(play(blocks("I", rules="console"), ">> cw")) == [(x, 13) for x in range(6, 10)]
    blocked = play(blocks("I", "......X... " * 11, "console"), ">> down down down")
    assert cells(blocked) == cells(play(blocked, "cw"))


def test_console_space_lands_and_the_next_gravity_step_locks():
    game = play(blocks("O", "X..XXXXXXX X..XXXXXXX", "console"), "10 drop 31")
    assert (game.pieces, cells(game)[0]) == (0, (1, 0))
    assert (play(game, "1").pieces, game.score) == (1, 200)


def test_pocket_refuses_a_blocked_turn_and_the_level_sets_the_speed():
    game = play(blocks("T", rules="pocket"), "cw <<")
    assert cells(game) == cells(play(game, "cw"))
    assert [blocks(rules="pocket", level=n).next_change() for n in (1, 10)] == [60, 9]


def test_stages_i_is_upright_with_two_states():
    game = blocks("I", rules="stages")
    assert cells(game) == cells(play(game, "cw cw")) == [(4, y) for y in range(16, 20)]
    assert cells(play(game, ">> cw"))[0][0] == 6


def test_score_raises_the_stage_and_the_speed():
    game = play(blocks("I", "XXXX.XXXXX " * 4, "stages"), "drop")
    assert (game.score, game.tally.level, game.next_change()) == (1016, 2, 40)


def test_desktop_turns_anticlockwise_about_the_top_left():
    game = blocks("L", rules="desktop")
    assert cells(game) == [(5, 17), (5, 18), (5, 19), (6, 17)]
    assert cells(play(game, "cw")) == [(5, 18), (6, 18), (7, 18), (7, 19)]


def test_retro_pieces_appear_flat_side_up_and_do_not_kick():
    assert cells(blocks("T", rules="retro")) == [(4, 19), (5, 18), (5, 19), (6, 19)]
    assert cells(play(blocks("I", rules="retro"), "cw")) == [(5, y) for y in range(18, 22)]
    game = play(blocks("I", rules="retro"), "cw <<")
    assert cells(game) == cells(play(game, "cw"))


def test_retro_has_its_own_auto_shift():
    game = blocks("T", rules="retro", das=1, arr=0)
    assert [cells(play(game, s))[0][0] for s in ("+left", "15", "1", "5", "1")] == [3, 3, 2, 2, 1]


@pytest.mark.parametrize(("level", "ticks"), [(0, 48), (8, 8), (9, 6), (18, 3), (19, 2), (29, 1)])
def test_retro_gravity(level, ticks):
    assert blocks(rules="retro", level=level).next_change() == ticks


def test_retro_scores_and_delays():
    assert play(blocks("T", rules="retro"), "drop").next_change() == 10
    game = play(blocks("I", "XXXXX.XXXX " * 4, "retro", level=9), "cw drop")
    assert (game.score, game.next_change()) == (12_000, 28)


@pytest.mark.parametrize(("start", "first_rise"), [(0, 10), (9, 100), (15, 100), (18, 130)])
def test_retro_first_level_up(start, first_rise):
    levels = RULE_SETS["retro"].levels
    found = [level_reached(levels, start, first_rise + more, 0) - start for more in (-1, 0, 10)]
    assert found == [0, 1, 2]


@pytest.mark.parametrize(("rules", "rate"), [("retro", 1 / 28), ("console", 1 / 7)])
def test_how_often_a_piece_repeats(rules, rate):
    queue = blocks(rules=rules).queue
    repeats = sum(a == b for a, b in itertools.pairwise(queue.deal() for _ in range(20_000)))
    assert repeats / 20_000 == pytest.approx(rate, rel=0.15)
