"""Gravity, lock delay and handling, to the tick."""

import pytest

from chagok.blocks.rules import MODERN_GRAVITY
from chagok.core.inputs import Handling
from chagok.match.games import RULE_SETS

from helpers.games import blocks, cells, play


def x(game):
    return game.falling.piece.x


def y(game):
    return game.falling.piece.y


def test_the_gravity_table_follows_the_formula():
    formula = [round(60_000 * (0.8 - 0.007 * n) ** n) for n in range(19)]
    assert [*formula, 0] == list(MODERN_GRAVITY)


def test_level_one_is_a_row_a_second():
    game = blocks("T")
    assert game.next_change() == 60
    assert [y(play(game, ticks)) for ticks in ("59", "1", "120")] == [19, 18, 16]


def test_level_twenty_is_instant_even_off_a_ledge():
    game = blocks("O", "....XX....", level=20)
    assert y(game) == 1
    assert y(play(game, "left left")) == 0


def test_the_lock_delay_is_thirty_ticks():
    game = play(blocks("T"), "floor 29")
    assert game.pieces == 0
    assert play(game, "1").pieces == 1


def test_fifteen_moves_restart_it_and_the_sixteenth_does_not():
    game = play(blocks("T"), "floor" + " 20 left 20 right" * 7 + " 20 left 20 right 9")
    assert game.pieces == 0
    assert play(game, "1").pieces == 1


def test_a_blocked_move_does_not_restart_it():
    assert play(blocks("T"), "<< floor 20 left 10").pieces == 1


def test_a_new_lowest_row_gives_the_fifteen_back():
    game = play(blocks("O", "....XX...."), "floor" + " left right" * 9 + " left left floor")
    assert play(game, "20 left 20 right " * 7).pieces == 0


@pytest.mark.parametrize("trick", ["half", "half half", "cw ccw", "ccw cw", "cw << >> ccw"])
def test_kicking_upward_cannot_stall_for_ever(trick):
    assert play(blocks("T"), "floor cw ccw" + f" {trick} 25" * 40).pieces > 0


def test_das_then_arr():
    game = blocks("T")
    assert [x(play(game, s)) for s in ("+right", "9", "1", "1", "1", "-right 30")] == [
        4,
        4,
        5,
        5,
        6,
        6,
    ]


def test_arr_zero_goes_to_the_wall_and_takes_the_next_piece_there():
    game = play(blocks("TI", arr=0), "+left 9")
    assert x(game) == 2
    assert x(play(game, "1")) == 0
    assert x(play(game, "drop")) == 0


def test_turning_keeps_a_held_direction():
    assert x(play(blocks("T"), "+right 5 cw cw 5")) == 5


def test_letting_go_of_the_other_direction_returns_to_the_first():
    game = play(blocks("T"), "+left 20 +right 3")
    assert x(game) == 1
    assert x(play(game, "-right 2")) == 0


def test_das_cut_pauses_after_a_turn_and_a_new_piece():
    game = play(blocks("TT", arr=0, das_cut=4), "+left 10 cw 3")
    assert (x(game), x(play(game, "1"))) == (1, 0)
    assert (x(play(game, "drop 3")), x(play(game, "1"))) == (3, 0)


def test_a_direction_held_in_the_countdown_charges_by_the_time_that_it_is_held():
    def after(script, **setup):
        return x(play(blocks("T", countdown=120, das=30, arr=0, **setup), script))

    assert after("118 +left 18") == after("118 +left 29") == 3
    assert after("118 +left 30") == after("90 +left 30") == 0
    assert after("118 +left 2", revision=1) == 0  # as old replays have it


@pytest.mark.parametrize(
    ("script", "column"),
    [
        ("+left.2 5", 2),  # it is due at 5.7
        ("+left.2 6", 0),
        ("+left.2 5 -left.6 9", 2),
        ("+left.2 5 -left.7", 0),
        ("+left.5 6", 0),
        ("+left.6 6", 2),
    ],
)
def test_das_is_timed_in_tenths_from_the_tenth_of_the_press(script, column):
    assert x(play(blocks("T", das=5.5, arr=0), script)) == column


def test_a_drop_comes_after_a_repeat_that_was_due_earlier_in_its_tick():
    def floor(script):
        return play(blocks("TT", das=5.5, arr=0), script).board.rows[0]

    assert (floor("+left 5 drop.4"), floor("+left 5 drop.5")) == ("..TTT.....", "TTT.......")


@pytest.mark.parametrize(
    ("arr", "moves"), [(0.3, [2, 5, 8, 12, 15]), (1.5, [2, 2, 3, 4, 4]), (0.5, [2, 4, 6, 8, 10])]
)
def test_repeats_keep_their_rhythm_between_ticks(arr, moves):
    game = blocks("T", rules=RULE_SETS["modern"].resized(40, 20), das=1, arr=arr)
    start = x(game)
    play(game, "+right")
    assert [x(play(game, "1")) - start for _ in moves] == moves


def test_das_cut_is_in_tenths_too():
    def after(script):
        return x(play(blocks("T", das=2, arr=0, das_cut=1.5), f"9 +left 1 half.2 1 {script}"))

    assert (after("-left.6"), after("-left.7")) == (2, 0)


def test_soft_drop_is_twenty_times_gravity():
    game = blocks("T")
    assert [y(play(game, s)) for s in ("+down", "2", "1", "30", "-down 30")] == [18, 18, 17, 7, 7]
    assert game.score == 12


def test_instant_soft_drop_does_not_lock():
    game = play(blocks("T", soft_drop=0), "+down")
    assert (y(game), game.score, game.pieces) == (0, 19, 0)


def test_a_held_direction_slides_into_a_gap():
    game = blocks("O", "XXXX...... " * 2 + ".......... " * 2, arr=0)
    assert cells(play(game, "down " * 17 + "+left 10 floor"))[0] == (0, 0)


@pytest.mark.parametrize(("buffer", "held", "state"), [(True, "T", 1), (False, "", 0)])
def test_turn_and_hold_before_the_piece_appears(buffer, held, state):
    game = play(blocks("TL", countdown=30, buffer=buffer), "10 cw hold 20")
    assert (game.held, game.falling.piece.shape.state) == (held, state)


def test_a_drop_meant_for_a_piece_that_locked_itself_is_ignored():
    game = play(blocks(), "floor 30 9 drop")
    assert game.pieces == 1
    assert play(game, "1 drop drop").pieces == 3


def test_handling_can_change_in_a_game():
    game = blocks("T")
    game.apply(Handling(das=2, arr=0))
    assert x(play(game, "+left 2")) == 0
