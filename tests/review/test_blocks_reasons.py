"""A case is two pictures of one stack, with a move in small letters: the player's, and a better."""

import pytest

from chagok.blocks.board import Board
from chagok.blocks.rulesets import MODERN
from chagok.bots.blocks.situation import Move, Situation
from chagok.bots.level_ten.blocks import BlocksAdviser, perfect_clear_in_sight
from chagok.core.position import Position
from chagok.core.slices import finish
from chagok.review.blocks.reasons import reason_for
from chagok.review.turn import Turn
from chagok.review.verdict import loss_of


def move_in(situation, picture):
    cells = {(x, y): c for y, row in enumerate(picture) for x, c in enumerate(row) if c.islower()}
    ways = situation.placements(next(iter(cells.values())).upper())
    return next(Move(way.piece, way.spin) for way in ways if set(way.cells) == set(cells))


def case(pictures, queue, hold="", landed=0, ahead="", **seen):
    """The player's turn, and the better move."""
    words = pictures.split()
    played, better = words[-2::-2], words[::-2]
    rows = ["".join("." if c.islower() else c for c in row) for row in played]
    rows = tuple(row for row in rows if row.strip("."))
    situation = Situation(MODERN, Board(10, 40, rows), queue, hold, **seen)
    position = Position(rows, queue + ahead, hold=hold)
    turn = Turn(1, 0, 0, position, situation, move_in(situation, played), landed=landed)
    return turn, move_in(situation, better)


def why(pictures, *pieces, **seen):
    turn, better = case(pictures, *pieces, **seen)
    reason = finish(reason_for(turn, [better]))
    return reason and (reason.kind.name, reason.marks)


def test_covered_the_well():
    assert why(
        """
        oo........  ........oo
        oo........  ........oo
        .XXXXXXXXX  .XXXXXXXXX
        .XXXXXXXXX  .XXXXXXXXX
        """,
        "O",
    ) == ("covered_well", ((0, 0), (0, 1)))


def test_a_skim_over_the_well_covers_nothing():
    skim = """
        jjXXXXXXXX  ..XXXXXXXX
        jXXXXXXXXX  .XXXXXXXXX
        jXXXXXXXXX  .XXXXXXXXX
        .XXXXXXXXX  .XXXXXXXXX
        .XXXXXXXXX  .XXXXXXXXX
        """
    assert why(f".......... ....j..... .......... ....jjj... {skim}", "J") is None


def test_left_a_hole():
    assert why(
        """
        .....ss...  .ss.......
        ..X.ss....  ssX.......
        """,
        "S",
    ) == ("left_hole", ((6, 0),))


def test_a_hole_is_no_reason_if_the_better_move_leaves_one_too():
    both = """
        .....ss...  ...ss.....
        XX..ss....  XXss......
        """
    assert why(both, "S") is None


def test_a_roof_for_a_t_spin_is_no_hole():
    roof = """
        oo........  ........oo
        oo........  ........oo
        X...XXXXXX  X...XXXXXX
        XX.XXXXXXX  XX.XXXXXXX
        """
    assert why(roof, "O") is None
    assert why(roof, "O", racing=True) == ("left_hole", ((1, 1),))


SLOT_FILLED = """
    ..i.......  ..........
    XXi.......  XX...iiii.
    X.i.XXXXXX  X...XXXXXX
    XXiXXXXXXX  XX.XXXXXXX
    """


def test_broke_the_t_slot():
    assert why(SLOT_FILLED, "I") == ("broke_t_slot", ((1, 1), (2, 0), (2, 1), (3, 1)))
    assert why(SLOT_FILLED, "I", racing=True) is None


def test_missed_a_spin():
    assert why(
        """
        .......t..  ..........
        XX....ttt.  XX........
        X...XXXXXX  XtttXXXXXX
        XX.XXXXXXX  XXtXXXXXXX
        """,
        "T",
    ) == ("missed_spin", ((1, 1), (2, 0), (2, 1), (3, 1)))


@pytest.mark.parametrize("queue, kind", [("TOS", "missed_spin"), ("TOT", None)])
def test_spending_the_t_that_the_better_line_spins_is_a_missed_spin(queue, kind):
    turn, roof = case(
        """
        .......t..  oo........
        ......ttt.  oo........
        X...XXXXXX  X...XXXXXX
        XX.XXXXXXX  XX.XXXXXXX
        """,
        queue,
    )
    spin = move_in(turn.situation.after(roof), ["XXtXXXXXXX", "XtttXXXXXX"])
    reason = finish(reason_for(turn, [roof, spin]))
    assert (reason and reason.kind.name) == kind


def test_a_spin_that_is_only_put_off_is_not_missed():
    put_off = """
        XX...iiii.  XX........
        X...XXXXXX  XtttXXXXXX
        XX.XXXXXXX  XXtXXXXXXX
        """
    assert why(put_off, "I", "T") is None


QUAD_WAITS = """
    ...iiii...  ..........
    XXXXXXXX..  XXXXXXXX.i
    XXXXXXXXX.  XXXXXXXXXi
    XXXXXXXXX.  XXXXXXXXXi
    XXXXXXXXX.  XXXXXXXXXi
    """


def test_did_not_cancel():
    assert why(QUAD_WAITS, "I", incoming=4, landed=4)[0] == "did_not_cancel"


@pytest.mark.parametrize("incoming, landed", [(4, 0), (0, 4)])
def test_garbage_that_did_not_rise_or_was_not_in_sight_is_no_reason(incoming, landed):
    assert why(QUAD_WAITS, "I", incoming=incoming, landed=landed) is None


TWO_ROWS = """
    oo........  ..........
    oo........  ..........
    XXXXXX....  XXXXXXoo..
    XXXXXX....  XXXXXXoo..
    """


def test_missed_a_perfect_clear():
    turn, _ = case(TWO_ROWS, "OOSZ")
    line = finish(perfect_clear_in_sight(turn.situation))
    assert finish(reason_for(turn, line)).kind.name == "missed_perfect_clear"
    assert finish(reason_for(turn, line[:1])) is None  # it is not sure without the whole line
    found = finish(BlocksAdviser().compare(turn.situation, turn.played, False))
    assert found.best.moves == line and loss_of(found) > 0


def test_a_perfect_clear_that_is_still_there_is_not_missed():
    other_half = """
        XXXXXX..oo  XXXXXXoo..
        XXXXXX..oo  XXXXXXoo..
        """
    turn, better = case(other_half, "OOSZ")
    assert finish(reason_for(turn, [better, turn.played])) is None
    assert loss_of(finish(BlocksAdviser().compare(turn.situation, turn.played, False))) == 0


def test_missed_a_quad():
    four_rows = """
        X..iiii...  X.........
        XXXXXXXXX.  XXXXXXXXXi
        XXXXXXXXX.  XXXXXXXXXi
        XXXXXXXXX.  XXXXXXXXXi
        XXXXXXXXX.  XXXXXXXXXi
        """
    assert why(four_rows, "I") == ("missed_quad", ((9, 0), (9, 1), (9, 2), (9, 3)))
    assert why(four_rows, "I", racing=True) is None
    put_off = "...oo..... .......... " + four_rows.replace("iiii", "oo..")
    assert why(put_off, "O", "I") is None


def test_missed_a_tuck():
    under_the_roof = """
        XX....iiii  XX........
        X.....XXXX  Xiiii.XXXX
        """
    assert why(under_the_roof, "I") == ("missed_tuck", ((1, 0), (2, 0), (3, 0), (4, 0)))
    put_off = """
        ........oo  ..........
        XX......oo  XX........
        X.....XXXX  Xiiii.XXXX
        """
    assert why(put_off, "O", "I") is None


@pytest.mark.parametrize("rows_below, kind", [(8, "stacked_high"), (7, None)])
def test_stacked_too_high(rows_below, kind):
    top = "i......... .......... " * 3 + "i......... iiii...... "
    found = why(top + "XXXXXXXX.. XXXXXXXX.. " * rows_below, "I")
    assert (found and found[0]) == kind


def test_buried_a_hole():
    pictures = """
        oo........  ....oo....
        oo........  ....oo....
        XXXXXXXX..  XXXXXXXX..
        X.XXXXXXXX  X.XXXXXXXX
        XXXXX.XXXX  XXXXX.XXXX
        """
    assert why(pictures, "O") == ("buried_hole", ((1, 1),))
    assert why(pictures.replace("....oo....", ".oo......."), "O") is None  # so does the better
    assert why(pictures.replace("oo........", "..oo......"), "O") is None
