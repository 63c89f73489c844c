import math

import pytest

from chagok.blocks.garbage import attacks_for
from chagok.blocks.rotation import Spin
from chagok.blocks.rulesets import LEAGUE, MODERN
from chagok.blocks.scoring import Clear, Tally

from helpers.games import blocks, play

DOUBLE_SLOT = """
    XX........
    X...XXXXXX
    XX.XXXXXXX
"""
TRIPLE_SLOT = """
    XX........
    X.........
    X.XXXXXXXX
    X..XXXXXXX
    X.XXXXXXXX
"""
WEDGE = """
    XXXX..XXXX
    XXX..XXXXX
    X.XXXXXXXX
"""


def last_lock(game, script):
    """The clear that a script ends in, and its points."""
    before = play(game, script).score
    play(game, "drop")
    return game.last_clear and game.last_clear.clear[:2], game.score - before


@pytest.mark.parametrize(
    ("board", "script", "expected"),
    [
        (DOUBLE_SLOT, "cw left left floor cw", ((2, Spin.FULL), 1200)),
        (TRIPLE_SLOT, "floor << cw", ((3, Spin.FULL), 1600)),
        (".XXXXXXXXX X.XXXXXXXX", "<< floor cw", ((1, Spin.MINI), 200)),
        (".XXXXXXXX.", "<< floor cw", ((0, Spin.MINI), 100)),
        ("X...XXXXXX XX.XXXXXXX X.XXXXXXXX", "cw left left floor cw", ((2, Spin.NONE), 300)),
    ],
)
def test_t_spins(board, script, expected):
    assert last_lock(blocks("T", board), script) == expected


def test_falling_after_the_turn_is_no_spin():
    assert last_lock(blocks("T", ".XXXXXXXXX X.XXXXXXXX"), "cw << floor") == ((1, Spin.NONE), 100)


@pytest.mark.parametrize(
    ("rules", "expected"), [("league", ((2, Spin.MINI), 400)), ("modern", ((2, Spin.NONE), 300))]
)
def test_any_wedged_piece_spins_in_league(rules, expected):
    assert last_lock(blocks("S", WEDGE, rules), "cw left floor cw") == expected


def gains(locks, rules=MODERN, level=1):
    tally, found = Tally(rules, level, levels_rise=True), []
    for lines, *rest in locks:
        before = tally.score
        tally.lock(Clear(lines, rest[0] if rest else Spin.NONE, len(rest) > 1))
        found.append(tally.score - before)
    return found


def test_back_to_back_survives_a_spin_with_no_lines_but_not_a_single():
    locks = [(4,), (0, Spin.FULL), (1, Spin.FULL), (0,), (1,), (0,), (1, Spin.MINI)]
    assert gains(locks) == [800, 400, 1200, 0, 100, 0, 200]


def test_combos_count_from_zero_and_all_is_times_the_level():
    assert gains([(1,), (1,), (2,), (0,), (3,)], level=3) == [300, 450, 1200, 0, 1500]


def test_the_level_before_the_clear_counts():
    assert gains([(3,), (0,)] * 5)[::2] == [500, 500, 500, 500, 1000]


def test_perfect_clears():
    perfect = Spin.NONE, True
    assert gains([(2, *perfect), (0,), (4, *perfect), (0,), (4, *perfect)])[::2] == [
        1500,
        2800,
        4400,
    ]


def test_an_emptied_well_is_a_perfect_clear():
    assert last_lock(blocks("I", "XXX....XXX"), "floor") == ((1, Spin.NONE), 900)


def test_in_league_a_perfect_clear_keeps_back_to_back():
    locks = [(4,), (0,), (1, Spin.NONE, True), (0,), (3, Spin.MINI)]
    assert gains(locks, LEAGUE)[-1] == 1200


def test_drops_score_by_the_row():
    assert play(blocks("T", level=5), "down down drop").score == 2 + 2 * 17


@pytest.mark.parametrize(
    ("clear", "modern", "league"),
    [
        (Clear(1), [], []),
        (Clear(3), [2], [2]),
        (Clear(4, back_to_back=1), [5], [5]),
        (Clear(2, Spin.FULL), [4], [4]),
        (Clear(2, Spin.MINI), [1], [1]),
        (Clear(1, combo=2), [1], [1]),
        (Clear(4, combo=3, back_to_back=2), [6], [8]),
        (Clear(1, combo=20), [5], [3]),
        (Clear(4, perfect=True), [10], [9]),
        (Clear(4, garbage=1), [4], [5]),
        (Clear(2, broken=3), [1], [1]),
        (Clear(2, broken=8), [1], [3, 3, 2, 1]),
    ],
)
def test_attacks(clear, modern, league):
    assert attacks_for(MODERN.attacks, clear) == modern
    assert attacks_for(LEAGUE.attacks, clear) == league


def test_the_league_combo_floor_is_the_logarithm():
    for combo in range(2, 200):
        assert attacks_for(LEAGUE.attacks, Clear(1, combo=combo)) == [
            int(math.log(1 + 1.25 * combo))
        ]
