import base64
import re

import pytest

from chagok.core.position import Position
from chagok.match.games import RULE_SETS, rule_sets_in
from chagok.match.positions import read_position_pages
from chagok.ui.screens.play.practice import PracticeScreen

from helpers.desk import Desk, solo
from helpers.games import rows

SLOT = Position(rows("XX........ X...XXXXXX XX.XXXXXXX XXXX.XXXXX"), "TSZSZO")
STAIRS = Position(rows(".GB... .RGB.. .RGB.. .RGB.."), "YYYY")
THREE_PAGES = "v115@vhCRQJUmBKpB"


def practise(desk, rules="modern", start=Position()):  # noqa: B008
    return desk.play(solo("practice", rules, start=start)._replace(scored=False))


def test_the_menu_leads_to_practice_which_can_be_continued_with_its_undo(desk, home):
    desk.open().pick("Blocks").press("left enter").wait(30)
    assert "Practice" in desk.text and desk.game.pieces == 0
    desk.press("space").wait(1).press("d space").wait(1).press("q")
    later = Desk(home).open().pick("Continue").press("escape u")
    assert (later.game.pieces, later.press("y").game.pieces) == (1, 2)


@pytest.mark.parametrize(
    "keys, lesson",
    [
        ("left left left space", "3 keys, not 1:.*\n +D "),
        ("up up up space", "3 keys, not 1:.*\n +Z "),
        ("left right space", "just drop"),
        ("d space", None),
        ("a space", None),
        ("left right c space", None),
        ("left right u space", None),
    ],
)
def test_a_finesse_fault_is_counted_and_the_shorter_keys_shown(desk, keys, lesson):
    text = practise(desk, start=Position(queue="TT")).press(keys).text
    assert re.search(rf"Finesse faults +{int(bool(lesson))}", text)
    assert re.search(lesson, text) if lesson else "keys, not" not in text


def test_a_held_direction_is_one_key_and_a_spin_is_not_judged(desk):
    desk.app.releases = True
    practise(desk, start=SLOT).press("up left left right left v up space")
    assert desk.game.tally.lines == 2
    assert re.search("Finesse faults +0", desk.press("+left").wait(1).press("-left space").text)
    assert "DAS →" in desk.wait(1).press("right right right right space").text


def test_a_hint_shows_the_bots_move_until_the_turn_is_over(desk):
    well = practise(desk, start=SLOT).press("h").wait(0.01).app.scene().still.players[0].well
    assert sorted(well.outlines) == [(1, 2, "T"), (2, 1, "T"), (2, 2, "T"), (3, 2, "T")]
    assert "<><><>" in desk.text and "Hint" in desk.text
    assert "Hint" not in desk.press("space").text


def test_chains_shows_its_longest_chain_and_where_it_starts(desk):
    text = practise(desk, "tsu", STAIRS).text
    assert re.search("Chain ready +3", text) and "1 red in column 1" in text
    assert desk.app.scene().still.players[0].well.outlines == ((0, 0, "R"),)


def test_a_hints_keys_follow_the_piece(desk):
    practise(desk, start=Position(rows("XXXXXX.... " * 1), "IIIIII")).press("h").wait(0.01)
    assert re.search("Hint.*\n +F ", desk.text) and "just drop" in desk.press("f").text


def test_a_field_that_pops_already_is_coached(desk):
    assert "Any pair sets" in practise(desk, "tsu").press("e r r r r enter").text


def test_an_edit_that_leaves_room_for_this_piece_only_is_kept(desk):
    setup = solo("practice", rule_sets_in(1)["retro"])
    desk.play(setup).press("e " + "up " * 21 + "right " * 4 + "x enter")
    assert "X" in str(desk.game.board)


def test_restarting_asks_before_it_loses_a_drawing(desk):
    assert "Restarting deletes" in practise(desk, "tsu").press("e r g q enter r").text


@pytest.mark.parametrize("keys, part", [("x", "Well"), ("tab i", "Queue"), ("tab tab z", "Hold")])
def test_leaving_the_editor_asks_before_it_loses_a_change(desk, keys, part):
    before = practise(desk).game.position()
    assert f"Changed: {part}" in desk.press(f"e {keys} escape").text
    assert desk.press("escape escape").pick("Discard them").game.position() == before
    assert desk.press(f"e {keys} escape enter enter").game.position() != before


def test_leaving_the_editor_with_nothing_changed_does_not_ask(desk):
    assert isinstance(practise(desk).press("e up right tab escape").top, PracticeScreen)


def test_what_is_copied_as_text_can_be_imported(desk):
    practise(desk, start=SLOT).press("p").pick("Export").pick("Copy as text").press(
        "escape escape space p"
    )
    desk.pick("Import").top.type(desk.app.clipboard, composing=False)
    assert desk.press("enter").game.position().rows == SLOT.rows


def test_a_fumen_is_pasted_in_and_undo_turns_its_pages_back(desk):
    practise(desk).press("p").pick("Import").top.type("nonsense", composing=False)
    assert "row 1" in desk.press("enter").text
    desk.press("delete").top.type(THREE_PAGES, composing=False)
    assert "3/3" in desk.press("enter ] ]").text and "2/3" in desk.press("u").text


def test_the_editor_paints_the_well_and_sets_the_queue_and_the_hold(desk):
    practise(desk).press("e right f t t backspace l tab i i o tab z enter")
    position = desk.game.position()
    assert (position.rows, position.queue[:3], position.hold) == (
        ("X.XXXXXXXX", ".TL......."),
        "IIO",
        "Z",
    )
    assert desk.press("e c escape down enter").game.position() == position
    assert desk.press("u").game.position().rows == ()


@pytest.mark.parametrize(
    "rules, keys, message",
    [
        ("modern", "f down space", "This row is full"),
        ("tsu", "tab r g b", "half a pair"),
        ("tsu", "f " * 12, "no room"),
    ],
)
def test_the_editor_keeps_a_drawing_that_cannot_be_played(desk, rules, keys, message):
    assert message in practise(desk, rules).press(f"e {keys} enter").text
    assert not isinstance(desk.top, PracticeScreen)


@pytest.mark.parametrize("rules, start", [("modern", SLOT), ("tsu", STAIRS)])
def test_a_position_is_copied_and_saved(desk, home, rules, start):
    practise(desk, rules, start).press("p").pick("Export").press("enter")
    desk.pick("Save as")
    (file,) = (home / "positions").iterdir()
    for text in desk.app.clipboard, file.read_text():
        position = read_position_pages(text, RULE_SETS[rules])[0].position
        assert position.rows == start.rows and position.queue.startswith(start.queue)


def test_a_fumens_pages_turn_and_a_copied_link_is_printed(terminal):
    game = terminal("play", "blocks", "--mode", "practice", "--from", THREE_PAGES, "--page", 2)
    game.until("2/3").send("]").until("3/3").send("r").listen(0.3).until("3/3")
    game.send("p").until("Export").send("jjjjj\r").until("fumen.zui.jp").send("\r").until("Copied")
    assert game.send(b"\x03").exit_status() == 130
    link = base64.b64decode(re.search(rb"\x1b]52;c;(.*?)\x07", game.output)[1])
    assert game.output.rstrip().endswith(link)
    assert len(read_position_pages(link.decode(), RULE_SETS["modern"])[0].position.rows) == 3


def test_a_game_from_a_position_is_not_scored(terminal, cli):
    game = terminal("play", "blocks", "--no-countdown", "--from", "XXXXXXXXX./" * 19)
    game.until("This game is not scored.")
    assert game.send("q").exit_status() == 0
    assert cli("scores", "--json")[1].strip() == "[]"


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["chains", "--from", THREE_PAGES], "holds a Blocks position"),
        (["blocks", "--from", THREE_PAGES, "--page", 4], "--page"),
        (["blocks", "--page", 1], "add --from"),
        (["chains", "--mode", "puzzle", "--from", "R....."], "--from"),
        (["blocks", "--mode", "practice", "--bot", 3], "--bot"),
    ],
)
def test_a_position_that_cannot_be_played_is_refused(cli, arguments, message):
    status, _, err = cli("play", *arguments)
    assert status == 2 and message in err
