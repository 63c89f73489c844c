"""The long queue, the bag's boundary, and a fumen's pages as outlines."""

import pytest

from chagok.blocks.fumen import write_fumen
from chagok.core.position import Position, letter_of
from chagok.match.positions import read_position_pages
from chagok.ui import routes

from helpers.desk import Desk, solo
from helpers.games import rows

I_THEN_Z_THEN_L = "v115@vhCRQJUmBKpB"


def area(desk):
    return desk.app.scene().still.players[0]


def in_hand(desk):
    return sorted(letter for _, _, letter in desk.app.scene().moving_pieces[0].cells)


def outlined(desk):
    return {(x, y) for x, y, _ in area(desk).well.outlines}


def with_a_fumen(desk, fumen):
    setup = solo("practice")
    pages = read_position_pages(fumen, setup.seats[0].rules)
    return desk.open(routes.Play(setup, pages=pages))


@pytest.mark.parametrize("rules, length", [("modern", 12), ("retro", 12), ("tsu", 8)])
def test_the_long_queue_shows_the_pieces_that_really_come(desk, rules, length):
    shown = area(desk.play(solo("practice", rules)).press("n")).queue.pieces
    assert len(shown) == length and "Too small" not in desk.text
    for piece in shown:
        desk.press("space").wait(3)
        assert in_hand(desk) == sorted(letter for _, _, letter in piece)


def test_the_long_queue_is_remembered_but_only_for_practice(desk, home):
    desk.play(solo("practice")).press("p").pick("Tools/Long queue/Resume")
    assert area(desk).queue.slots == area(Desk(home).play(solo("practice"))).queue.slots == 12
    queue = area(Desk(home).play(solo("sprint")).press("n")).queue
    assert (queue.slots, queue.bag_starts) == (5, ())


def test_a_pause_gives_nothing_away(desk):
    queue = area(desk.play(solo("practice")).press("n p")).queue
    assert (queue.pieces, queue.bag_starts) == ((), ())


def test_a_line_marks_where_each_bag_starts(desk):
    desk.play(solo("practice")).press("n")
    for starts in (6,), (5,), (4, 11), (3, 10), (2, 9), (1, 8), (0, 7), (6,):
        queue = area(desk).queue
        assert queue.bag_starts == starts and desk.text.count("-" * 10) == len(starts)
        bag = [letter_of(piece) for piece in queue.pieces[starts[0] :][:7]]
        assert len(set(bag)) == len(bag)
        desk.press("space").wait(0.2)


def test_typed_pieces_are_in_no_bag_and_nor_are_random_ones(desk):
    typed = desk.play(solo("practice", start=Position(queue="T" * 10))).press("n")
    assert area(typed).queue.bag_starts == (9,)
    assert area(desk.play(solo("practice", "retro"))).queue.bag_starts == ()


def test_the_outline_goes_through_the_pages_and_back_with_undo(desk):
    first = outlined(with_a_fumen(desk, I_THEN_Z_THEN_L).press("\\"))
    assert first == {(3, 0), (4, 0), (5, 0), (6, 0)}
    assert outlined(desk.press("space").wait(0.2)) == {(4, 1), (5, 1), (3, 2), (4, 2)}
    assert "Outline of page 2" in desk.text
    assert outlined(desk.press("u")) == first
    assert outlined(desk.press("r")) == first
    assert outlined(desk.press("\\")) == set()


def test_a_chosen_page_is_outlined_whole(desk):
    with_a_fumen(desk, I_THEN_Z_THEN_L).press("p").pick("Tools").choose("Outline")
    assert len(outlined(desk.press("right right right right").pick("Resume"))) == 12
    assert len(outlined(desk.press("space"))) == 8 and "Outline of page 3" in desk.text


def test_a_picture_is_built_from_an_empty_well_as_its_rows_clear(desk):
    picture = Position(rows("IIII....OO IIIIIIIIOO"), "IIOI")
    with_a_fumen(desk, write_fumen(picture)).press("p").pick("Tools/Build this page")
    assert desk.game.board.rows == () and len(outlined(desk)) == 16
    for keys in "d space", "right space", "f space":
        desk.press(keys).wait(0.2)
    assert outlined(desk) == {(0, 0), (1, 0), (2, 0), (3, 0)}
    assert "Page 1 is built" in desk.press("d space").text


@pytest.mark.parametrize("key", ["s", "h"], ids=["solver", "hint"])
def test_an_outline_that_is_asked_for_is_not_hidden(desk, key):
    assert "Outline of page 1" in with_a_fumen(desk, I_THEN_Z_THEN_L).press(f"{key} \\").text
    assert "Outline of page 1" not in desk.press(key).text
    assert "Outline of page 1" in desk.press("p").pick("Tools/Build this page").text


def test_there_is_no_outline_without_a_fumen(desk):
    assert outlined(desk.play(solo("practice")).press("\\")) == set()
    assert "Outline" not in desk.press("p").pick("Tools").text.replace("Outline a way", "")
