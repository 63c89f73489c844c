"""The chain simulator in the editor."""

import re

from chagok.chains.field import grid_for
from chagok.chains.rules import TSU
from chagok.chains.simulation import simulate
from chagok.core.position import Position

from helpers.desk import Desk, solo
from helpers.games import rows

STAIRS = Position(rows(".GB... .RGB.. .RGB.. .RGB.."), "YYYY")


def editing(desk, start=STAIRS):
    return desk.play(solo("practice", "tsu", start=start)).press("e")


def well(desk):
    return desk.app.scene().still.players[0].well


def figures(desk):
    return [fact.value for fact in desk.app.scene().still.players[0].facts]


def drawing_of(numbers):
    found = {(x, y): str(number) for x, y, number in numbers}
    top = max(y for _, y in found)
    return tuple("".join(found.get((x, y), ".") for x in range(6)) for y in range(top + 1))


def test_each_cell_has_the_step_that_takes_it_away():
    field = grid_for(TSU.well).from_rows(rows("Y..... GG.... RRO... RRGGOO"))
    start, first, second, end = simulate(TSU, field)
    assert drawing_of(start.order) == drawing_of(first.order) == rows("22.... 111... 11222.")
    assert drawing_of(second.order) == rows("22222.")
    assert (end.rows, end.order) == (rows("Y....O"), ())


def test_stepping_shows_each_steps_points_and_nuisance_and_the_totals(desk):
    editing(desk).press("r s")
    assert "3-chain: 1,000 points, 14 nuisance." in desk.text and "Added" not in desk.text
    assert figures(desk.press("right")) == ["1/3", "+40", "+0", "40", "0"]
    assert figures(desk.press("right")) == ["2/3", "+320", "+5", "360", "5"]
    assert well(desk).flash == {(1, 0), (2, 0), (2, 1), (2, 2)}
    assert len(re.findall("✚2", desk.text)) == 4
    assert figures(desk.press("right")) == ["3/3", "+640", "+9", "1,000", "14"]
    assert "ALL CLEAR!" in desk.press("right right").text
    assert figures(desk.press("left left"))[0] == "2/3"
    assert figures(desk.press("home")) == ["0/3", "+0", "+0", "0", "0"]


def test_it_runs_by_itself_and_can_be_stopped(desk):
    assert figures(editing(desk).press("s enter").wait(1))[0] == "2/3"
    assert figures(desk.press("enter").wait(5))[0] == "2/3"
    assert well(desk.press("enter").wait(5)).rows == () and desk.app.deadline() is None
    assert figures(desk.press("enter"))[0] == "1/3"


def test_a_chain_that_is_only_ready_is_set_off(desk):
    assert "Added to set it off: 1 red in column 1." in editing(desk).press("s").text


def test_an_empty_field_says_that_nothing_pops(desk):
    assert "Nothing pops" in editing(desk, Position()).press("s enter right").wait(1).text


def test_it_names_the_size_of_group_that_the_rules_have(desk):
    fives = TSU._replace(well=TSU.well._replace(group=5))
    assert "Draw 5 of a colour" in desk.play(solo("practice", fives)).press("e s").text


def test_leaving_gives_back_the_drawing_and_its_undo(desk):
    drawn = well(editing(desk).press("up up up up up up y"))
    assert well(desk.press("s end escape")) == drawn
    assert well(desk.press("u")).rows == STAIRS.rows


def test_a_pad_and_a_click_reach_it(home):
    desk = editing(Desk(home, graphics=True)).press("pad1:rt pad1:right pad1:right")
    assert figures(desk)[0] == "2/3" and figures(desk.press("pad1:lt"))[0] == "0/3"
    hints = desk.press("pad1:b").app.scene().still.hints
    (shortcut,) = next(hint.shortcuts for hint in hints if hint.label == "run chain")
    desk.app.act(shortcut.action)
    assert "Simulator" in desk.text


def test_in_blocks_the_same_key_paints(desk):
    assert well(desk.play(solo("practice")).press("e s")).rows == rows("S.........")
