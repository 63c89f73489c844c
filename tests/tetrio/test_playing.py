"""TETR.IO's own rules. With seed 1 the pieces are O J I L S T Z, then T O L J S I Z."""

from itertools import islice

import pytest

from chagok.blocks.board import Board
from chagok.blocks.pieces import Piece, piece_set
from chagok.blocks.rotation import Spin
from chagok.blocks.scoring import Clear
from chagok.tetrio.events import Incoming
from chagok.tetrio.falling import Falling
from chagok.tetrio.garbage import GarbageQueue
from chagok.tetrio.options import Options
from chagok.tetrio.randomiser import bags
from chagok.tetrio.setup import nearest_rules
from chagok.tetrio.tally import Tally

from helpers.tetrio import LEAGUE, placements

QUAD, SINGLE = Clear(4), Clear(1)


def first_pieces(count, **options):
    return "".join(islice(bags(Options(**options)), count))[:count]


@pytest.mark.parametrize(
    ("kind", "pieces"),
    [
        ("7-bag", "OLZTJISSLIOJTZTZILSOJLSIZJTOOJLISTZOISTJZLOJZITS"),
        ("14-bag", "TSIJOLJITZLOSZTLJLSZZIJOISOTIZJTIOLZLOSJTSJZJLSL"),
        ("7+1-bag", "LOSSZIJTJZTLSLOILSIZJTSOSIZLOTJZISZJLTZOLLZTSJOI"),
        ("7+2-bag", "OLSJJIZTSOIZJOLJSTSJLISTZOZISZJLTLOZOTJLZSILSZOZ"),
        ("7+x-bag", "LOJITOSLZZTJZIJTLSOIJLISTZOSJSILTZOOTIZJLSJLSZOI"),
        ("classic", "ITJZTZLIOJTSJOSOSIZLZJTSOZLSLIOLISIZOJLILIITLLJL"),
        ("pairs", "OLOLLOLLSSSLJJSJSSZZZIIITOOTOTLOLLOOLJJLLJJJLJLL"),
        ("total mayhem", "SJJJZJZZLSOJJSJOSLOSSZTLZZJJSOLZZLOOLSLOLSOTISZO"),
    ],
)
def test_a_seed_deals_the_pieces_that_tetrio_deals(kind, pieces):
    assert first_pieces(48, seed=20260131, bagtype=kind) == pieces


def test_a_game_may_ask_not_to_start_with_an_overhang():
    assert first_pieces(8, seed=7) == "SIOTLJZZ"
    assert first_pieces(8, seed=7, no_szo=True) == "IOTLJZSZ"


@pytest.mark.parametrize(
    ("script", "handling", "columns"),
    [
        ("+left 9.9 drop", {}, [3]),
        ("+left 10 drop", {}, [2]),
        ("+left 12 drop", {}, [1]),
        ("+left 5.4 drop", {"das": 5.5, "arr": 0}, [3]),
        ("+left 5.5 drop", {"das": 5.5, "arr": 0}, [0]),
        # A key that stays down sends the next piece to the wall too, but for the DCD.
        ("+left 8 drop 1 drop", {"das": 5, "arr": 0}, [0, 0]),
        ("+left 8 drop 1 drop", {"das": 5, "arr": 0, "dcd": 2}, [0, 3]),
        # The older key takes over when the newer is let go: at once, or after a new DAS.
        ("+left 8 +right 1 -right 1 drop", {"das": 5, "arr": 0}, [0]),
        ("+left 8 +right 1 -right 1 drop", {"das": 5, "arr": 0, "cancel": True}, [1]),
    ],
)
def test_held_directions(script, handling, columns):
    assert [each.piece.x for each in placements(script, handling=handling)] == columns


def test_a_turn_or_a_hold_that_is_still_down_acts_on_the_next_piece_if_asked_for():
    script = "+cw 1 drop 1 drop"
    assert placements(script, handling={"irs": "hold"})[1].piece.shape.state == 1
    assert placements(script, handling={"irs": "tap"})[1].piece.shape.state == 0
    script = "+hold 1 drop 1 drop"
    for ihs, letters in ("hold", "JO"), ("off", "JI"):
        played = placements(script, handling={"ihs": ihs})
        assert "".join(each.piece.shape.letter for each in played) == letters


def test_an_infinite_soft_drop_lands_at_once_and_the_piece_locks_half_a_second_later():
    assert placements("+down 35", handling={"sdf": 41})[0].frame == 31
    assert placements("+down 60", handling={"sdf": 20})[0].frame == 52  # a row a frame


def test_safe_lock_ignores_a_hard_drop_that_comes_just_too_late():
    script = "+down 5 -down 28 drop 5"
    assert len(placements(script, handling={"sdf": 41, "safelock": True})) == 1
    assert len(placements(script, handling={"sdf": 41, "safelock": False})) == 2


def test_a_piece_cannot_be_kept_up_for_ever():
    script = "+down 1 -down " + "left 5 right 5 " * 10
    assert placements(script, handling={"sdf": 41})[0].frame == 72  # just after the 15th move
    assert not placements(script, handling={"sdf": 41}, infinite_movement=True)


@pytest.mark.parametrize(
    ("letter", "rows", "spins"),
    [
        ("T", "XXX.XXXXXX XX...XXXXX XXX..XXXXX", {"T-spins": 2, "mini-only": 1, "none": 0}),
        ("T", "XXX.XXXXXX XX...XXXXX XX...XXXXX", {"T-spins": 0, "all-mini+": 0}),
        ("J", "XXXX.XXXXX XX...XXXXX XXX..XXXXX", {"T-spins+": 0, "all-mini+": 1, "all": 2}),
    ],
)
def test_which_turns_are_spins_is_up_to_the_room(letter, rows, spins):
    """The rows run from the floor up. The piece makes a half turn, and then lies flat in row 1."""
    for rule, spin in spins.items():
        options = Options(spinbonuses=rule)
        pieces, board = piece_set(nearest_rules(options)), Board(10, 40, rows.split())
        falling = Falling(options, pieces, board, Piece(pieces.shapes[letter][0], 2, 1))
        assert falling.turn(2)
        assert (falling.piece.y, falling.spin) == (0, spin)


def attacks(clears, **options):
    tally = Tally(Options(**options))
    return [tally.lock(clear, int) for clear in clears]


def test_league_sends_a_long_streak_in_three_parts_when_it_breaks():
    sent = attacks([QUAD, Clear(0)] * 6 + [SINGLE], **LEAGUE)
    assert sent[:4] == [[4], [], [5], []]
    assert sent[-1] == [2, 2, 1]


def test_the_older_back_to_back_bonus_grows_with_the_streak():
    assert attacks([QUAD, Clear(0)] * 5, b2bchaining=True)[::2] == [[4], [5], [5], [6], [6]]


def test_combos_perfect_clears_and_digging():
    assert attacks([SINGLE] * 3 + [Clear(2, Spin.FULL)]) == [[], [], [1], [7]]
    assert attacks([Clear(2, perfect=True), Clear(0), QUAD], **LEAGUE) == [[1, 5], [], [5]]
    assert attacks([Clear(4, garbage=1)], **LEAGUE) == [[5]]


def test_blitz_levels_rise_after_3_and_then_5_more_lines_and_speed_up():
    tally = Tally(Options(levels=True, levelspeed=0.42, levelgbase=0.65))
    levels = [(tally.lock(SINGLE, int), tally.level)[1] for _ in range(8)]
    assert levels == [1, 1, 2, 2, 2, 2, 2, 3]
    assert tally.level_gravity() == pytest.approx(1 / 60 / 0.636**2)


def queue_with(*sizes, played="", **options):
    queue = GarbageQueue(Options(seed=12345, **options), played)
    for number, rows in enumerate(sizes):
        attack = Incoming(0, True, 2, number, rows, 0)
        queue.receive(attack)
        queue.confirm(attack)
    return queue


@pytest.mark.parametrize(("played", "holes"), [("2026", [8, 8, 0, 0]), ("2024", [0, 0, 0, 0])])
def test_a_cancelled_attack_moves_the_hole_only_since_may_2025(played, holes):
    queue = queue_with(1, 2, 2, played=played)
    assert queue.attack([1], 20) == 0
    assert queue.rising(19, 8) == []
    assert queue.rising(20, 8) == holes


def test_the_opener_cancels_twice_as_much():
    for piece_number, left in (14, 2), (15, 4):
        queue = queue_with(6, openerphase=14)
        assert (queue.attack([2], piece_number), queue.waiting) == (0, left)


@pytest.mark.parametrize(
    ("seen", "passthrough", "rows"), [(0, "zero", 1), (1, "zero", 5), (0, "full", 5)]
)
def test_attacks_that_cross_on_the_network_cancel(seen, passthrough, rows):
    queue = queue_with(passthrough=passthrough)
    queue.targets = (2,)
    assert queue.attack([4], 1) == 4
    assert queue.receive(Incoming(5, False, 2, 1, 5, seen)) == rows
    assert queue.rising(1000, 8) == []  # it has yet to be confirmed
