"""A move is the pivot's column and the turn. Stairs that hold a 4-chain are in most cases."""

import pytest

from chagok.bots.chains.situation import Move, Rival, Situation
from chagok.bots.level_ten.chains import ChainsAdviser
from chagok.chains.field import grid_for
from chagok.chains.rules import TSU
from chagok.core.position import Position
from chagok.core.slices import finish
from chagok.review.chains.reasons import reason_for
from chagok.review.turn import Turn
from chagok.review.verdict import loss_of

from helpers.games import rows

STAIRS = """
    .GBY..
    .RGBY.
    .RGBY.
    ORGBYP
    """
REDS = (1, 0), (1, 1), (1, 2)
ON_THE_LEFT, ON_THE_RIGHT = Move(0, 0), Move(5, 0)


def turn_of(field, pair, played, landed=0, **seen):
    situation = Situation(TSU, grid_for(TSU.well).from_rows(rows(field)), (pair, "PP"), **seen)
    return Turn(1, 0, 0, Position(), situation, played, landed=landed)


def why(field, pair, played, better, **seen):
    reason = reason_for(turn_of(field, pair, played, **seen), better)
    return reason and (reason.kind.name, reason.marks)


def loss(turn):
    return loss_of(finish(ChainsAdviser().compare(turn.situation, turn.played, False)))


def test_buried_the_trigger():
    assert why(STAIRS, "PP", ON_THE_LEFT, ON_THE_RIGHT) == ("buried_trigger", REDS)


def test_a_trigger_that_is_covered_by_a_new_step_is_not_buried():
    field = """
        ..GBY.
        ..RGBY
        .PRGBY
        .PRGBY
        """
    assert why(field, "PR", Move(1, 0), Move(0, 0)) is None
    assert why(field, "GY", Move(1, 0), Move(0, 0))[0] == "buried_trigger"


def test_a_buried_trigger_is_no_reason_if_the_better_move_buries_it_too():
    assert why(STAIRS, "PP", ON_THE_LEFT, Move(0, 2)) is None


def test_cut_the_chain_by_popping_its_end():
    kind, marks = why(STAIRS, "YP", Move(4, 0), Move(2, 0))
    assert kind == "cut_chain" and set(REDS) <= set(marks)


def test_cut_the_chain_with_no_pop():
    # Three blues will come down beside the one that the third step needs, and pop it too soon.
    blues_and_yellows = ((3, 0), (3, 1), (3, 2), (3, 3), (4, 0), (4, 1), (4, 2))
    assert why(".B.... " + STAIRS, "BB", Move(1, 0), ON_THE_RIGHT) == (
        "cut_chain",
        blues_and_yellows,
    )


def test_fired_early():
    kind, marks = why(STAIRS, "RR", ON_THE_LEFT, ON_THE_RIGHT)
    assert kind == "fired_early" and set(REDS) < set(marks)
    assert loss(turn_of(STAIRS, "RR", ON_THE_LEFT)) > 0


@pytest.mark.parametrize(
    "seen", [{"incoming": 12}, {"racing": True}, {"rival": Rival(10, (0,))}, {"points_to_win": 99}]
)
def test_a_chain_that_is_called_for_is_not_early(seen):
    assert why(STAIRS, "RR", ON_THE_LEFT, ON_THE_RIGHT, **seen) is None
    assert loss(turn_of(STAIRS, "RR", ON_THE_LEFT, **seen)) == 0


def test_a_chain_is_not_early_in_a_well_that_is_half_full():
    assert why(STAIRS + "OOOOOO " * 4, "RR", ON_THE_LEFT, ON_THE_RIGHT) is None


def test_failed_to_counter():
    under_attack = {"incoming": 24, "landed": 24}
    assert why(STAIRS, "RR", ON_THE_RIGHT, ON_THE_LEFT, **under_attack) == (
        "failed_to_counter",
        REDS,
    )
    assert loss(turn_of(STAIRS, "RR", ON_THE_RIGHT, **under_attack)) == 4


def test_building_on_while_there_is_time_is_no_failure_to_counter():
    assert why(STAIRS, "RR", ON_THE_RIGHT, ON_THE_LEFT, incoming=24, falls_in=200) is None


def test_no_move_is_blamed_if_the_nuisance_ends_the_game_anyway():
    turn = turn_of("OOOOOO " * 10, "RG", Move(2, 0), incoming=30)
    assert finish(ChainsAdviser().compare(turn.situation, turn.played, False)) == (None, None)


def test_in_a_crowded_well_a_move_that_the_next_pair_fires_from_is_no_mistake():
    turn = turn_of(STAIRS.replace("R", "P") + "OOOOOO " * 7, "RG", ON_THE_RIGHT)
    assert loss(turn) == 0


def test_popped_with_no_chain():
    field, popped = "RRR...", ((0, 0), (1, 0), (2, 0), (3, 0))
    assert why(field, "RG", Move(3, 0), ON_THE_RIGHT) == ("popped_alone", popped)
    assert why(field, "RG", Move(3, 0), Move(0, 0)) is None  # the better move pops them too
    assert why(field, "RG", Move(3, 0), ON_THE_RIGHT, incoming=1) is None


def test_missed_a_step():
    field, on_top = ".RG... .RG... .RG...", Move(1, 0)
    assert why(field, "GY", ON_THE_RIGHT, on_top) == ("missed_step", ((1, 3), (1, 4)))
    assert why(field, "BY", ON_THE_RIGHT, on_top) is None  # these colours add nothing
