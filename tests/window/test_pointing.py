"""A click or a tap does what the player was aiming at, and nothing more."""

from types import SimpleNamespace

import pytest

from chagok.gfx.fingers import Fingers
from chagok.gfx.mouse import Mouse
from chagok.gfx.painter import Painter
from chagok.hosts.window.raster import measure
from chagok.ui import routes
from chagok.ui.input.touch import TOUCH
from chagok.ui.scene.page import selectable_in

from helpers.desk import Desk, duel, solo


class Hand:
    """A mouse on a wide screen, or a finger on a phone. It looks before each move."""

    def __init__(self, home, touch):
        self.desk, self.touch = Desk(home, graphics=True), touch
        self.desk.app.pad = TOUCH if touch else ""
        self.desk.app.settings = self.desk.app.settings.with_window(reduced_motion=True)
        self.pointer = (Fingers if touch else Mouse)(self.desk.app)
        self.painter = Painter(measure, *((390, 844) if touch else (1280, 720)), touch=touch)

    def look(self):
        scene = self.desk.settle().app.scene()
        self.pointer.look_at(scene, picture := self.painter.paint(scene, self.desk.app.now))
        return picture.targets

    def place(self, action, row=None):
        x, y, wide, tall = next(t.box for t in self.look() if (t.action, t.row) == (action, row))
        return x + wide / 2, y + tall / 2

    def reach(self, action, row=None):
        """As the place, but a mouse comes by way of the row."""
        if row is not None and not self.touch:
            box = next(target.box for target in self.look() if target.row == row)
            self.pointer.move(box.x + 1, box.y + box.height / 2)
        return self.place(action, row)

    def press_at(self, place, after=1.0):
        self.look()
        self.desk.wait(after)
        self.look()
        if self.touch:
            self.pointer.down(0, *place)
            self.pointer.up(0, *place)
        else:
            self.pointer.click(*place, "left")
        self.look()
        return self.desk

    def press(self, action, row=None):
        return self.press_at(self.reach(action, row))


@pytest.fixture(params=["mouse", "finger"])
def hand(home, request):
    return Hand(home, touch=request.param == "finger")


@pytest.fixture
def mouse(home):
    return Hand(home, touch=False)


def leave_three_games(home):
    for mode in "zen", "dig", "sprint":
        Desk(home).play(mode=mode).wait(1).press("left q")


def test_a_saved_game_is_deleted_from_its_own_row_and_is_named(hand, home):
    leave_three_games(home)
    desk = hand.desk.open().pick("Continue")
    before, rows = desk.store.unfinished(), selectable_in(desk.app.scene().parts).rows
    question = hand.press("delete", 1).text
    assert [row[1] in question for row in rows] == [False, True, False] and rows[1][0] in question
    assert hand.press("select", 0).store.unfinished() == before  # Keep it
    hand.press("delete", 1)
    assert hand.press("select", 1).store.unfinished() == [before[0], before[2]]


def test_a_replay_is_downloaded_from_its_own_row(hand, home):
    for _ in range(3):
        Desk(home).play().top_out()
    app, downloaded = hand.desk.app, []
    app.host = app.host._replace(browser=SimpleNamespace(download_replay=downloaded.append))
    _, replays = hand.desk.open(routes.Replays()).store.replays(0, 3)
    hand.press("download", 1)
    assert downloaded == [replays[1].name]


def test_a_key_is_cleared_from_its_own_row(hand):
    before = hand.desk.open(routes.Keys()).app.settings.keys.layout()
    assert hand.press("delete", 1).app.settings.keys.layout() == before | {"right": ()}


@pytest.mark.parametrize(
    "way",
    ["", "Continue", "Replays", "Profile/Scores", "Settings", "Settings/Key bindings", "pause"],
)
def test_nothing_in_the_footer_acts_on_a_row_that_the_mouse_only_crossed(mouse, home, way):
    leave_three_games(home)
    Desk(home).play().top_out()
    desk = mouse.desk.open()
    if way == "pause":
        desk.play().press("p")
    elif way:
        desk.pick(way).wait(0.1)
    footer = [t for t in mouse.look() if t.row is None and t.action in ("select", "delete")]
    if way == "Settings":
        footer = [t for t in mouse.look() if t.row is None and t.action in ("left", "right")]
    before = desk.text
    assert footer
    for target in footer:
        assert mouse.press_at(target.box[:2]).text == before


def test_the_mouse_can_start_a_match_for_two_after_crossing_every_row(mouse):
    last = len(mouse.desk.open().pick("Versus").top.entries()) - 1
    mouse.desk.top.point(last)
    assert mouse.press("start").game


def test_start_is_for_the_card_that_was_pressed_whatever_is_crossed_on_the_way(hand):
    hand.desk.open().pick("Blocks")
    hand.press("", 1)
    hand.reach("", 7)
    assert hand.press("select").top.match.setup.mode.name == "sprint"


def test_a_second_press_on_a_card_starts_it(hand):
    hand.desk.open().pick("Bots")
    assert twice(hand, "", 3).top.match.setup.seats[1].bot == 4


def test_each_list_keeps_its_own_scroll_position(mouse):
    def first_row():
        return min(target.row for target in mouse.look() if target.row is not None)

    mouse.desk.open().open(routes.Puzzles()).press("right enter end")
    scrolled = first_row()
    mouse.desk.press("up up up")
    assert first_row() == scrolled > 0
    mouse.desk.open(routes.Keys())
    assert first_row() == 0
    mouse.desk.press("escape")
    assert first_row() == scrolled


def twice(hand, action, row=None, gap=0.15):
    place = hand.reach(action, row)
    hand.press_at(place)
    return hand.press_at(place, after=gap)


@pytest.mark.parametrize("row", range(10))
def test_a_double_press_on_the_main_menu_does_what_one_does(hand, row):
    desk, place = hand.desk.open(), hand.reach("select", row)
    for x in place[0] - 30, place[0] + 30:
        desk.app.start_over(routes.Home())
        hand.press_at((x, place[1]))
        once = desk.wait(0.05).text
        assert hand.press_at((x + 3, place[1] + 3), after=0.1).text == once


def test_a_double_tap_on_start_drops_no_piece(home):
    hand = Hand(home, touch=True)
    hand.desk.play(solo())
    place = hand.place("hard_drop")
    hand.desk.app.start_over(routes.NewGame("blocks"))
    hand.desk.top._start = lambda _: hand.desk.app.replace(routes.Play(solo()))  # no countdown
    place = place[0], hand.place("select")[1]
    assert not hand.press_at(place).game.pieces
    assert not hand.press_at(place, after=0.15).game.pieces
    assert hand.press_at(place, after=0.5).game.pieces == 1


def test_a_thumb_that_goes_on_dropping_does_not_skip_the_round(home):
    hand, skips = Hand(home, touch=True), []
    desk = hand.desk.play(duel("modern", "modern", "modern").with_bots([0, 1, 1]))
    desk.top.opponents.skip = lambda: skips.append(True)
    place = hand.place("hard_drop")
    while not desk.game.end:
        hand.press_at(place, after=0.2)
    for _ in range(5):
        hand.press_at(place, after=0.2)
    assert not skips
    assert hand.press_at(place) and skips


def test_a_double_press_on_back_goes_back_once(hand):
    desk = hand.desk.open().open(routes.Replays()).open(routes.Replays())
    assert len(twice(hand, "back").app.screens) == 2
    assert len(hand.press("back").app.screens) == 1 and "Blocks" in desk.text


def test_a_double_click_does_not_paint_in_the_editor_that_it_opens(mouse):
    mouse.desk.play(solo("practice")).press("p")
    place = mouse.reach("select", 1)
    desk = twice(mouse, "select", 1)
    mouse.pointer.move(place[0] + 1, place[1], "left")
    assert desk.press("enter").game.position().rows == ()


def test_the_keys_under_a_running_game_take_clicks_in_practice(mouse):
    mouse.desk.play(mode="marathon").wait(5)
    assert not mouse.look()
    desk = mouse.desk.play(mode="practice")
    assert mouse.press("hard_drop").top.match.games[0].pieces == 1
    assert mouse.press("undo").top.match.games[0].pieces == 0
    assert mouse.press("long_queue").app.settings.play.long_queue
    mouse.press("pause")
    assert "Tools" in desk.text


def test_the_keys_under_a_puzzle_take_clicks(mouse):
    mouse.desk.open(routes.Puzzles("blocks")).pick("Next puzzle")
    assert mouse.press("hard_drop").top.match.game.pieces == 1


def test_quick_presses_on_an_arrow_all_count(hand):
    desk = hand.desk.open(routes.Settings()).choose("DAS")
    before = desk.app.settings.handling.das
    twice(hand, "right", desk.top.cursor.at, gap=0.05)
    assert desk.app.settings.handling.das > before
    desk.press("left left")
    assert desk.app.settings.handling.das == before


def test_a_quick_press_somewhere_else_counts(hand):
    hand.desk.open().press("x")  # without the offer of lessons, Blocks is the first card
    hand.press("select", 0)
    assert "Replays" in hand.press_at(hand.place("back"), after=0.05).text
