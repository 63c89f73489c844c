"""What `league` does that `modern` does not, and how each of them ends near the top."""

import pytest

from chagok.blocks.placements import search_for
from chagok.blocks.rulesets import LEAGUE
from chagok.core.game import End
from chagok.core.inputs import Attack
from chagok.match.games import rule_sets_in

from helpers.games import blocks, cells, play

QUAD = "cw >> drop"


def test_pieces_appear_a_row_higher():
    column = "....XX.... " * 19
    assert not play(blocks("OT", column, "league"), "drop").end
    assert cells(play(blocks("OT", column, "league"), "drop"))[0] == (3, 21)
    assert play(blocks("OT", column, "modern"), "drop").end is End.BLOCK_OUT
    assert play(blocks("OT", column, rule_sets_in(1)["league"]), "drop").end is End.BLOCK_OUT


def test_straight_after_a_clear_a_blocked_piece_moves_up():
    game = play(blocks("IOT", "XXXXXXXXX.", "league"), "cw >>")
    game.board = game.board.with_rows([*game.board.rows, *["....XX...."] * 23])
    play(game, "drop")
    assert cells(game) == [(4, 23), (4, 24), (5, 23), (5, 24)]
    assert cells(play(game, "hold"))[0] == (3, 23)  # and so does the one that a hold brings
    assert search_for(LEAGUE, "T").placements(game.board, after_clear=True)
    assert not search_for(LEAGUE, "T").placements(game.board)
    assert play(game, "<< drop").end is End.BLOCK_OUT


def test_a_perfect_clear_counts_as_back_to_back():
    def attacks(rules):
        game = blocks("IOO", "LLLLLL.... " * 2 + "LLLLLLLLL. " * 4, rules)
        play(game, QUAD + " >> drop right right drop")
        assert not game.board.rows
        return game.attack, game.tally.streaks.back_to_back

    # The quad is 4. Then the double is 1, back to back 1 and the perfect clear 5.
    assert attacks("league") == (11, 1)
    assert attacks(rule_sets_in(1)["league"]) == (10, 0)


@pytest.mark.parametrize(
    ("waiting", "pieces_before", "left"),
    [(12, 0, 4), (6, 0, 0), (12, 13, 4), (12, 14, 8)],
)
def test_in_the_opener_phase_an_attack_cancels_twice(waiting, pieces_before, left):
    game = blocks("I", "LLLLLLLLL. " * 5, "league")
    game.tally.pieces = pieces_before
    assert play(play(game, [Attack(waiting)]), QUAD).incoming == left


def test_the_opener_phase_helps_only_a_player_who_is_behind():
    def left_of(waiting):
        game = play(blocks("III", "LLLLLLLLL. " * 13, "league"), f"{QUAD} {QUAD}")  # 4 and 6
        return play(play(game, [Attack(waiting)]), QUAD).incoming  # and this is 7

    assert (left_of(9), left_of(10), left_of(15)) == (2, 0, 1)


def test_modern_plays_on_if_a_piece_above_the_well_clears_a_line():
    board = "XXX....XXX " + ".XXXXXXXXX " * 20
    assert not play(blocks("I", board), "drop").end
    assert play(blocks("I", board, revision=1), "drop").end is End.LOCK_OUT
    assert play(blocks("I", ".XXXXXXXXX " * 20), "drop").end is End.LOCK_OUT
