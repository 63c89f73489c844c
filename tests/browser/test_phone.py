"""The page, by touch alone."""

from helpers.browser import PHONE

COLUMNS = "[x for x, _, _ in app.scene().moving_pieces[0].cells]"
NO_KEYS = """
from chagok.ui.input.bindings import ACTIONS, Bindings
app.change(app.settings.changed(keys=Bindings("vi", tuple((action, ()) for action in ACTIONS))))
"""


def test_blocks_with_two_thumbs_whatever_keys_are_bound(new_tab, site):
    tab = new_tab(PHONE).open(site)
    tab.ask("None", NO_KEYS)
    tab.tap("Blocks", "Start").playing().touch(0, tab.where("left"))
    tab.until(lambda: min(tab.ask(COLUMNS)) == 0).tap("clockwise", "hard_drop")
    tab.playing().until(lambda: min(tab.ask(COLUMNS)) == 0)  # the left thumb is still down
    tab.touch(0, tab.where("right")).until(lambda: max(tab.ask(COLUMNS)) == 9)
    tab.touch(0, tab.where("hard_drop")).lift(0).tap("Hold")
    assert (tab.game("pieces"), bool(tab.game("held")), tab.ask("top.controls.down")) == (1, 1, {})
    tab.tap("pause", "End game").until("Play again").rest().tap("Watch the replay")
    tab.until(lambda: tab.ask("hasattr(app.scene(), 'still')")).rest().tap("Pause")
    tab.touch(0, bar := tab.where("the bar")).touch(0, bar | {"x": 389}).lift(0)
    assert "WELL PLAYED" in tab.text and "Play again" in tab.tap("Back").text


def test_a_chains_puzzle_is_chosen_by_scrolling(new_tab, site):
    tab = new_tab(PHONE).open(site).tap("Puzzles").rest()
    tab.tap("Chains").rest().tap("All puzzles").rest()
    start = tab.where("5")
    for y in range(round(start["y"]), 100, -40):
        tab.touch(0, start | {"y": y})
    number = str(tab.lift(0).ask("top._at"))  # the row above the one that is selected
    assert "All puzzles" in tab.tap(number).text and f"> {number}," in tab.text and int(number) > 10
    assert f"Puzzle {number}" in tab.rest().tap(number).playing().text
    tab.tap("anticlockwise", "hard_drop").until(lambda: tab.game("pieces") == 1)


def test_practice_its_editor_and_typing_on_a_phone_that_is_turned(new_tab, site):
    tab = new_tab(PHONE).open(site + "#position=queue:TIO").playing()
    assert tab.tap("hard_drop").game("pieces") == 1 and not tab.tap("Undo").game("pieces")
    tab.tap("Hint").until(lambda: tab.ask("app.scene().still.players[0].well.outlines"))
    tab.tap("Edit", "brush:L").touch(0, tab.where((0, 0))).touch(0, tab.where((4, 0))).lift(0)
    tab.page.set_viewport_size({"width": 844, "height": 390})
    tab.drawn().tap("brush:.", (1, 0), "Queue", "Z", "Z", "Done")
    assert (
        tab.game("position().rows") == ["L.LLL....."] and tab.game("position().queue")[:2] == "ZZ"
    )
    tab.tap("pause", "Import").page.keyboard.insert_text("XXXXXXXXX.")
    assert tab.tap("Done").game("position().rows") == ["XXXXXXXXX."]
    assert tab.ask("app.pad") == "touch" and tab.keys("KeyZ").ask("app.pad") == ""


def test_a_goal_is_chosen_by_touch_and_outlasts_a_reload(new_tab, site):
    tab = new_tab(PHONE).open(site).tap("Blocks")
    tab.rest().tap("Sprint", "Options").rest()
    tab.touch(0, tab.where("Goal") | {"x": 350}).lift(0).tap("Done").rest()
    assert "Sprint 100" in tab.tap("Start").playing().tap("hard_drop").text
    tab.tap("pause").saved()
    assert "Sprint 100" in tab.reload().until("Sprint 100").text


def test_a_first_lesson_is_taken_by_touch_and_goes_on_after_a_reload(new_tab, site):
    tab = new_tab(PHONE).open(site).until("New to Blocks?").tap("New to Blocks?")
    tab.until("[the blue button]").rest().tap("hard_drop").until("SOLVED!").rest().tap("Next")
    tab.until("[◀] and [▶]").rest().tap("hard_drop").until("Not there").saved()
    assert "Step 2 of 7" in tab.reload().tap("Learn").until("Step 2").text
