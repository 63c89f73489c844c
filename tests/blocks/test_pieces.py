"""Appearing, turning, holding and ending under the modern and league rules."""

import pytest

from chagok.blocks.rules import LETTERS, TURNS
from chagok.blocks.rulesets import LEAGUE, MODERN
from chagok.core.game import End
from chagok.core.inputs import Attack

from helpers.games import blocks, cells, play, rows


@pytest.mark.parametrize(
    ("letter", "expected"),
    [
        ("I", [(3, 19), (4, 19), (5, 19), (6, 19)]),
        ("O", [(4, 19), (4, 20), (5, 19), (5, 20)]),
        ("T", [(3, 19), (4, 19), (4, 20), (5, 19)]),
        ("S", [(3, 19), (4, 19), (4, 20), (5, 20)]),
        ("Z", [(3, 20), (4, 19), (4, 20), (5, 19)]),
        ("J", [(3, 19), (3, 20), (4, 19), (5, 19)]),
        ("L", [(3, 19), (4, 19), (5, 19), (5, 20)]),
    ],
)
def test_a_piece_appears_above_the_well_and_drops_a_row(letter, expected):
    assert cells(blocks(letter)) == expected


def test_it_stays_up_when_it_cannot_drop():
    assert cells(blocks("I", "...X...... " * 20))[0] == (3, 20)


@pytest.mark.parametrize(
    ("width", "letter", "left"), [(4, "I", 0), (5, "O", 1), (7, "T", 2), (7, "I", 1)]
)
def test_in_another_size_it_is_centred_rounding_left(width, letter, left):
    assert cells(blocks(letter, rules=MODERN.resized(width, 8)))[0] == (left, 7)


def test_every_bag_holds_each_piece_once():
    queue = blocks("O", seed=9).queue
    bags = ["".join(queue.deal() for _ in range(7)) for _ in range(30)]
    assert {"".join(sorted(bag)) for bag in bags} == {"".join(sorted(LETTERS))}
    assert len(set(bags)) > 25
    assert len(queue.previews) == 5


def test_a_wall_kicks():
    assert cells(play(blocks("T"), "cw << ccw")) == [(0, 19), (1, 19), (1, 20), (2, 19)]


def test_a_half_turn_kicks_off_the_floor():
    assert cells(play(blocks("T"), "floor half")) == [(3, 1), (4, 0), (4, 1), (5, 1)]


def test_the_kick_tables():
    def kicks(table, turn):
        return table[TURNS.index(turn)]

    assert kicks(MODERN.turning.kicks, "R0") == ((1, 0), (1, -1), (0, 2), (1, 2))
    assert kicks(MODERN.turning.kicks, "20") == ((0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0))
    assert kicks(MODERN.turning.kicks, "LR") == ((-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1))
    assert kicks(MODERN.turning.i_kicks, "0L") == ((-1, 0), (2, 0), (-1, 2), (2, -1))
    assert kicks(MODERN.turning.i_kicks, "RL") == ((1, 0),)
    assert kicks(LEAGUE.turning.i_kicks, "0L") == ((-1, 0), (2, 0), (2, -1), (-1, 2))
    assert kicks(LEAGUE.turning.i_kicks, "2L") == ((2, 0), (-1, 0), (2, 1), (-1, -2))


def test_hold_works_once_a_piece():
    game = play(blocks("TIO"), "left cw hold hold")
    assert (game.held, game.falling.piece.shape.letter) == ("T", "I")
    play(game, "drop hold")
    assert (game.held, cells(game)) == ("O", cells(blocks("T")))


def test_block_out():
    game = blocks("T", "....X..... " * 21)
    assert (game.end, game.in_hand, game.next_change()) == (End.BLOCK_OUT, False, None)


@pytest.mark.parametrize(("rules", "end"), [("modern", End.LOCK_OUT), ("league", None)])
def test_locking_above_the_well(rules, end):
    assert play(blocks("OO", "XXXXXX.... " * 20, rules), "<< drop").end is end


def test_garbage_out():
    game = blocks("OO", "X......... " * 35)
    game.apply(Attack(8))
    assert play(game, "20 drop").end is End.GARBAGE_OUT


def test_lines_clear_and_the_rest_falls():
    game = play(blocks("I", "XX........ XXXXXXXXX. XXXXXX.XX. XXXXXXXXX."), "cw >> drop")
    assert game.board.rows == rows("XX.......I XXXXXX.XXI")
