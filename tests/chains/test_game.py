"""A pair's life under the tsu and simple rules, to the tick."""

from collections import Counter

import pytest

from chagok.chains.game import Phase
from chagok.chains.rules import TSU
from chagok.core.game import End
from chagok.modes.catalogue import VERSUS

from helpers.games import chains, play, rows

SHAFT = "OO.OOO " * 13


def at(game):
    """The pivot's place, and the partner's."""
    return [cell[:2] for cell in game.falling.pair.cells]


def phases(game):
    """Each phase from now until the next pair, and how long it lasts."""
    seen = []
    while not game.falling and not game.end:
        seen.append((game.phase.value, game.next_change()))
        game.advance(game.next_change())
    return seen


def test_a_pair_appears_upright_in_the_third_column():
    game = chains("RG")
    assert game.falling.pair.cells == ((2, 11, "R"), (2, 12, "G"))
    assert len(game.queue.previews) == 2


@pytest.mark.parametrize("colours", [3, 4, 5])
def test_the_pool_is_even_and_opens_with_three_colours_at_most(colours):
    for seed in range(40):
        game = chains(rules=TSU.with_pairs(colours=colours), seed=seed)
        pool = game.falling.pair.colours + "".join(game.queue.deal() for _ in range(127))
        counts = Counter(pool).values()
        assert (len(counts), max(counts) - min(counts) <= 1) == (colours, True)
        assert len(set(pool[:4])) <= 3


@pytest.mark.parametrize(
    ("field", "script", "expected"),
    [
        ("", "cw", [(2, 11), (3, 11)]),
        ("", "ccw ccw", [(2, 11), (2, 10)]),
        ("", "<< ccw", [(1, 11), (0, 11)]),
        ("...O.. " * 12, "cw", [(1, 11), (2, 11)]),
        ("OOOOOO " * 11, "cw cw", [(2, 12), (2, 11)]),
        (SHAFT, "cw", [(2, 11), (2, 12)]),
        (SHAFT, "cw 20 cw", [(2, 12), (2, 11)]),
        (SHAFT, "cw 21 cw", [(2, 11), (2, 12)]),
        (SHAFT, "cw cw ccw ccw", [(2, 11), (2, 12)]),
    ],
)
def test_turning_pushing_lifting_and_flipping(field, script, expected):
    assert at(play(chains("RG", field), script)) == expected


def test_the_pivot_is_never_lifted_into_row_fourteen():
    game = play(chains("RG", "OO.OOO " + "OOOOOO " * 11), "cw cw ccw right")
    assert at(game) == at(play(game, "cw")) == [(3, 12), (4, 12)]


def test_what_rests_above_the_hidden_row_vanishes():
    game = play(chains("RG", "OO.OOO " + "OOOOOO " * 11), "cw cw cw cw left left drop")
    assert game.grid.rows(game.field)[12:] == ("R.....",)


def test_gravity_soft_drop_and_auto_shift():
    assert (chains().next_change(), chains(mode=VERSUS).next_change()) == (48, 16)
    game = chains("RG")
    assert [at(play(game, s))[0][0] for s in ("+right", "7", "1", "2")] == [3, 3, 4, 5]
    assert [at(play(game, s))[0][1] for s in ("+down", "1", "1", "16")] == [10, 10, 9, 1]
    assert (play(game, "2").pieces, game.score) == (1, 11)


def test_the_players_own_auto_shift_wins():
    assert at(play(chains(das=3, arr=0), "+right 3"))[0][0] == 5


def test_a_pair_rests_twenty_ticks_and_moving_does_not_help():
    game = play(chains("RG", "OOOOOO " * 10), "48 10 left 9")
    assert (game.pieces, play(game, "1").pieces) == (0, 1)


def test_the_eighth_landing_locks():
    game = play(chains("RG", "OOOOOO " * 3, mode=VERSUS), "cw 128")
    while not game.pieces:
        landings = game.falling.landings
        play(game, "cw ccw" if game.falling.pair.turn == 1 and not game.falling.clearance else "1")
    assert landings == 7


def test_hard_drop_can_be_turned_off():
    assert play(chains(rules=TSU.with_pairs(hard_drop=False)), "drop floor").pieces == 0


@pytest.mark.parametrize(("height", "ticks"), [(0, 0), (1, 10), (2, 16), (3, 22), (4, 24)])
def test_each_cell_falls_on_its_own(height, ticks):
    game = play(chains("RG", "..O... " * height), "cw drop")
    assert phases(game) == [("settling", ticks + 20), ("entry", 12)]
    assert game.grid.rows(game.field)[0][3] == "G"


def test_a_chain_takes_its_time_step_by_step():
    game = play(chains("RY", ".G.... .RG... .RG... .RG..."), "<< drop")
    assert phases(game) == [
        ("settling", 20),
        ("popping", 50),
        ("settling", 26),  # three rows at two ticks each, and the landing
        ("popping", 50),
        ("entry", 12),
    ]
    assert (game.score, game.counts["max_chain"], game.grid.rows(game.field)) == (
        360,
        2,
        rows("Y....."),
    )


def test_the_game_ends_on_the_marked_cell_only_after_the_chain():
    game = play(chains("RG", "..O... " * 11), "drop")
    assert (game.end, play(game, "20").end, game.phase) == (None, End.TOP_OUT, Phase.OVER)
    assert play(chains("RG", ".RRR.. " + ".OOO.. " * 10), "drop 150").end is None
    assert play(chains("RG", "O..... " * 11), "<< drop 60").end is None


def test_the_modes():
    assert play(chains(mode="zen"), "drop 60 " * 40).end is None
    game = chains("RR" * 400, mode="attack")
    assert (play(game, "drop 99 " * 80).end, game.tick, game.level) == (End.TIME_UP, 7200, 1)
    assert play(chains("RR" * 30), "drop 99 " * 20).level == 2


def test_simple_deals_ten_pairs_alike():
    queue = chains(rules="simple").queue
    counts = Counter(queue.deal() for _ in range(10_000))
    assert len({"".join(sorted(pair)) for pair in counts}) == len(counts) == 10
    assert all(900 < count < 1100 for count in counts.values())
    assert len(queue.previews) == 1


def test_simple_turns_anticlockwise_in_a_box_without_kicks():
    game = chains("RG", rules="simple")
    assert (at(game), game.next_change()) == ([(2, 10), (2, 11)], 60)
    assert [at(play(game, "cw")) for _ in range(4)] == [
        [(3, 10), (2, 10)],
        [(3, 11), (3, 10)],
        [(2, 11), (3, 11)],
        [(2, 10), (2, 11)],
    ]
    assert at(play(game, ">> cw cw")) == [(5, 10), (5, 11)]


def test_simple_ends_when_a_pair_locks_without_falling():
    assert play(chains("RG", "O..... " * 10, "simple"), "<< 60").end is End.TOP_OUT
    assert play(chains("RG", "O..... " * 9, "simple"), "<< 200").end is None


def test_in_simple_only_a_gravity_step_locks():
    assert play(chains("RG", "..O... " * 10, "simple"), "cw " * 40 + "59").pieces == 0


def test_chains_uses_the_handling_that_it_is_given():
    def first_repeat(**setup):
        game = play(chains("RY", **setup), "+right")
        while game.falling.pair.x == 3:
            game.advance(1)
        return game.tick

    assert (first_repeat(), first_repeat(das=10), first_repeat(das=6.5)) == (8, 10, 7)
    assert first_repeat(das=10, revision=1) == 8
