"""What the engine does in positions that call for one thing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.blocks.board import Board
from chagok.blocks.garbage import attacks_for
from chagok.blocks.rotation import Spin
from chagok.blocks.rules import LETTERS
from chagok.blocks.rulesets import LEAGUE, MODERN
from chagok.blocks.scoring import Clear, Streaks, follow_streaks
from chagok.bots.blocks.situation import Situation
from chagok.bots.chains.bot import ChainsBot
from chagok.bots.chains.situation import Rival
from chagok.bots.chains.situation import Situation as ChainsSituation
from chagok.chains.analysis import GRID
from chagok.chains.popping import resolve
from chagok.chains.queue import PairQueue
from chagok.chains.rules import TSU
from chagok.engine.blocks.thinker import BlocksThinker, made_up_queues
from chagok.engine.blocks.weights import FIGHTING, ROW, Weights
from chagok.engine.chains.thinker import ChainsThinker
from chagok.engine.thinker import Effort

from helpers.games import rows

pytestmark = pytest.mark.slow

QUICK = Effort(40, 8, 3)


def blocks(drawn, queue, rules=MODERN, **more):
    return Situation(rules, Board(10, 40, rows(drawn)), queue, **more)


def best_line(situation):
    return BlocksThinker().lines(situation, Effort(200, 3, 2))[0].moves


def lines_of(situation, move):
    return len(situation.board.with_piece(move.piece).full_rows())


def test_it_takes_a_perfect_clear_four_pieces_away():
    situation = blocks("XXXXX....X XXXXXX...X XXXXXXX..X XXXXXX...X", "TISZOJ", hold="L")
    for _ in range(3):
        situation = situation.after(best_line(situation)[0])
    assert not situation.board.bits


def test_it_spins_a_triple():
    situation = blocks("XX........ X......... X.XXXXXXXX X..XXXXXXX X.XXXXXXXX", "TLJISZ", hold="O")
    clears = []
    for move in best_line(situation):
        clears.append((move.spin, lines_of(situation, move)))
        situation = situation.after(move)
    assert (Spin.FULL, 3) in clears


def test_it_cancels_garbage_that_would_top_it_out():
    tall = " ".join(["XXXXXXXXX."] * 4 + ["X.XXXXXXXX"] * 10)
    situation = blocks(tall, "SOZSZO", hold="I", incoming=8)
    assert lines_of(situation, best_line(situation)[0]) == 4


def test_made_up_queues_empty_the_bag_first():
    queues = made_up_queues(blocks("", "T", bag="IOZ"), Effort(1, 10, 3))
    assert {queue[0] for queue in queues} == set("IOZ")
    assert all(set(queue[:3]) == set("IOZ") and set(queue[3:]) == set(LETTERS) for queue in queues)


SPOTS = [
    "XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. XXXXXXXXX.",
    "JJ........ J...JJJJJJ XX.XXXXXXX",
    "LLLLLL....",
    "..J....... JJJJJJJJ.. XXXXXXX..X XXXXXXXX.X",
]


@given(
    st.sampled_from([MODERN, LEAGUE]),
    st.sampled_from(SPOTS),
    st.sampled_from(LETTERS),
    st.builds(Streaks, st.integers(-1, 12), st.integers(-1, 12)),
)
def test_every_move_is_credited_with_the_attack_that_the_rules_give(rules, drawn, letter, streaks):
    weights = Weights(*[0] * len(FIGHTING))._replace(attack=ROW)
    situation = blocks(drawn, letter, rules, streaks=streaks)
    lines = BlocksThinker(weights=weights).lines(situation, Effort(100, 0, 0))
    assert len(lines) == len(situation.placements(letter))
    for (move,), worth in lines:
        placed = situation.board.with_piece(move.piece)
        dug = sum("X" in placed.rows[y] for y in placed.full_rows())
        clear = Clear(lines_of(situation, move), move.spin, not placed.cleared().bits, dug)
        clear, after = follow_streaks(rules.scoring, clear, streaks)
        saved_up = sum(attacks_for(rules.attacks, Clear(1, broken=max(0, after.back_to_back))))
        assert worth == sum(attacks_for(rules.attacks, clear)) + saved_up


# A red in the first column sets off all five.
STAIRS = GRID.from_rows(rows(".GBYG. .RGBYG .RGBYG .RGBYG"))


def chains(field=STAIRS, pairs=("RR", "YB", "GB"), **more):
    return ChainsSituation(TSU, field, pairs, **more)


def play(situation, effort=QUICK):
    """The steps that the engine's move sets off, and the field that is left."""
    move = ChainsThinker().lines(situation, effort)[0].moves[0]
    field, _ = GRID.dropped(situation.field, ChainsBot().cells(situation, move))
    return resolve(GRID, TSU.scoring, field)


def test_it_builds_a_chain_of_twelve_steps():
    queue, field, longest = PairQueue(TSU.pairs, 1), 0, 0
    for _ in range(45):
        steps, field = play(chains(field, (queue.deal(), *queue.previews)))
        longest = max(longest, len(steps))
    assert longest >= 12


def test_it_counters_at_the_last_moment_and_builds_until_then():
    assert len(play(chains(incoming=60))[0]) >= 5
    assert not play(chains(incoming=200, falls_in=900))[0]


def test_it_finishes_a_rival_who_cannot_answer_and_no_other():
    buried = GRID.from_rows(rows("OOOOOO " * 8))
    assert len(play(chains(rival=Rival(24, (0,), buried, ("RG", "BY"))))[0]) >= 5
    assert not play(chains(rival=Rival(48, (0,), STAIRS, ("RR", "RG"))))[0]


@pytest.mark.parametrize(("roof", "harasses"), [("OOOOOO " * 2, True), ("", False)])
def test_it_harasses_only_a_rival_whose_chain_is_out_of_reach(roof, harasses):
    theirs = GRID.from_rows(rows(roof + ".GBYG. .RGBYG .RGBYG .RGBYG OOOOOO OOOOOO"))
    rival = Rival(2000, (0,), theirs, ("RR", "BY"))
    queue, field, attacks = PairQueue(TSU.pairs, 1), 0, []
    for _ in range(32):
        steps, field = play(chains(field, (queue.deal(), *queue.previews), rival=rival))
        attacks.append(sum(step.points for step in steps) // 70)
    assert any(6 <= attack < 30 for attack in attacks) == harasses


@pytest.mark.parametrize("closely", [False, True])
def test_a_comparison_gives_a_bad_move_less(closely):
    situation = blocks("JJ........ J...JJJJJJ XX.XXXXXXX", "TOSZLJ", hold="I")
    thinker = BlocksThinker()
    best, *_, worst = thinker.rank(situation)
    same, different = (thinker.compare(situation, move, closely) for move in (best, worst))
    assert same.best.worth - same.played.worth < 1
    assert different.played.moves[0] == worst and len(different.played.moves) == 6
    assert different.best.worth - different.played.worth > 2


@pytest.mark.parametrize(
    ("thinker", "situation"),
    [(BlocksThinker, blocks("", "TIOSZL")), (ChainsThinker, chains())],
    ids=["blocks", "chains"],
)
def test_it_has_a_move_even_with_no_time(thinker, situation):
    assert thinker().rank(situation, 1e-9)
