"""The perfect-clear solver in practice."""

import pytest

from chagok.core.position import Position
from chagok.ui.input.bindings import PRESETS, Bindings
from chagok.ui.input.touch import TOUCH
from chagok.ui.screens.play import solver

from helpers.desk import Desk, solo, thought
from helpers.games import rows

HALF_BUILT = Position(rows("LLL.....SS LOO....SST JOO...ZZTT JJJ....ZZT"), "ITOLJSZ")
TWO_BY_TWO = rows("XXXXXXXX.. XXXXXXXX..")
SLOW = Position(rows("X......... X......... XX........ XX........ XX........"))
KEY_NAMES = {"←": "left", "→": "right", "↑": "up", "↓": "down"}


def practise(desk, start, rules="modern"):
    return desk.play(solo("practice", rules, start=start))


def area(desk):
    return thought(desk).app.scene().still.players[0]


def says(desk):
    return [callout.text for callout in area(desk).callouts]


def place_a_piece(desk):
    """Press only the first key that is shown each time, since the keys follow the piece."""
    while (keys := says(desk)[1]) != "just drop":
        cap = keys.split()[0]
        desk.press(KEY_NAMES.get(cap, cap.lower()))
    return desk.press("space").wait(0.2)


def test_its_outlines_fill_the_rows_and_its_keys_empty_the_well(desk):
    well = area(practise(desk, HALF_BUILT).press("s")).well
    empty = {(x, y) for y, row in enumerate(well.rows) for x in range(10) if row[x] == "."}
    assert len(well.outlines) == 4
    assert {(x, y) for x, y, _ in well.outlines + well.later_outlines} == empty
    for left in 4, 3, 2, 1:
        assert says(desk)[0] == f"Perfect clear in {left}"
        place_a_piece(desk)
    assert desk.game.board.rows == () and "erfect clear" not in desk.text


def test_the_long_queue_gives_it_the_pieces_for_four_rows(desk):
    assert says(practise(desk, Position()).press("s")) == ["No perfect clear", "Pieces seen: 6"]
    assert "The long queue gives it more" in desk.text
    assert says(desk.press("n"))[0] == "Perfect clear in 10"
    for _ in range(10):
        place_a_piece(desk)
    assert (desk.game.tally.lines, desk.game.board.rows) == (4, ())


@pytest.mark.parametrize("queue, hold", [("SO", ""), ("SS", "O")])
def test_it_takes_the_fewest_rows_and_uses_hold(desk, queue, hold):
    practise(desk, Position(TWO_BY_TWO, queue, hold=hold)).press("n s")
    assert says(desk) == ["Perfect clear in 1", "C  F"]


def test_it_knows_that_hold_has_been_used(desk):
    practise(desk, Position(TWO_BY_TWO, "OSSSSSSSSS")).press("s")
    assert says(desk)[0] == "Perfect clear in 1"
    assert says(desk.press("c"))[0] == "No perfect clear"


def test_undo_goes_back_to_the_same_solution(desk):
    before = area(practise(desk, HALF_BUILT).press("s")).well
    assert says(place_a_piece(desk))[0] == "Perfect clear in 3"
    assert "Thinking" not in desk.press("u").text and area(desk).well == before


def test_it_looks_again_when_the_player_leaves_the_solution(desk):
    thought(practise(desk, HALF_BUILT).press("s"))
    assert says(desk.press("d space"))[0] == "No perfect clear"
    assert says(desk.press("u"))[0] == "Perfect clear in 4"


def test_a_tall_stack_is_explained(desk):
    practise(desk, Position(rows("XXXXXXXX.. " * 7))).press("s")
    assert says(desk) == ["Too tall to solve"] and "at most 6 rows" in desk.text


def test_a_long_search_lets_the_player_move_and_can_be_stopped(desk):
    practise(desk, SLOW).press("n s").app.work()
    column = desk.game.falling.piece.x
    assert "Thinking..." in desk.press("left").text and desk.game.falling.piece.x == column - 1
    assert "Thinking" not in desk.press("s").text and desk.app.deadline() > desk.app.now


def test_giving_up_is_not_called_having_none(desk, monkeypatch):
    monkeypatch.setattr(solver, "MOST_SLICES", 20)
    assert says(practise(desk, SLOW).press("n s"))[0] == "Gave up looking"


def test_it_needs_one_of_a_servers_workers(desk):
    desk.app.host = desk.app.host._replace(take_worker=lambda _: False)
    assert says(practise(desk, HALF_BUILT).press("s")) == [] and "workers are busy" in desk.text


def test_a_hint_takes_its_place(desk):
    assert says(thought(practise(desk, HALF_BUILT).press("s")).press("h"))[0] == "Hint"


def test_a_pad_a_finger_and_the_pause_menu_all_reach_it(home):
    desk = practise(Desk(home, graphics=True), HALF_BUILT)
    assert says(desk.press("pad1:ls"))[0] == "Perfect clear in 4"
    assert says(desk.press("p").pick("Tools/Stop solving")) == []
    desk.app.pad = TOUCH
    assert "Solve" in [hint.label for hint in desk.app.scene().still.hints]
    desk.app.hold("solve", True)
    assert says(desk)[0] == "Perfect clear in 4"


def test_chains_has_none(desk):
    assert "solve" not in practise(desk, Position(), "tsu").press("s").text
    assert "perfect" not in desk.press("p").pick("Tools").text


def test_its_key_gives_way_to_one_that_the_player_has_bound(home):
    desk = Desk(home)
    desk.app.change(desk.app.settings.changed(keys=Bindings().rebound("hold", ("s",))))
    desk.settle()
    later = practise(Desk(home), HALF_BUILT).press("s")
    assert later.game.held == "I" and says(later) == []


@pytest.mark.parametrize("preset", PRESETS)
def test_no_preset_uses_a_key_twice(preset):
    keys = [key for bound in PRESETS[preset].values() for key in bound]
    assert len(keys) == len(set(keys))
