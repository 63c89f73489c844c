from helpers.desk import Desk


def test_changes_are_kept(desk, home):
    desk.open().pick("Settings").choose("Theme").press("right right")
    desk.choose("Key preset").press("right").choose("DAS").press("left")
    desk.choose("Language").press("left")
    assert "설정" in desk.text
    kept = Desk(home).app.settings
    assert (kept.language, kept.theme, kept.keys.preset, kept.handling.das) == (
        "ko",
        "letters",
        "wasd",
        99,
    )


def test_a_key_is_rebound_hinted_and_reset(desk, home):
    desk.open().pick("Settings").pick("Key bindings").pick("Hold").press("x")
    assert "X no longer does: Turn clockwise" in desk.text
    later = Desk(home).play().press("x")
    assert later.game.held
    assert "X     hold" in later.text
    changed = desk.app.settings.keys
    assert "Changed: " in desk.pick("Reset to the preset").text
    assert desk.press("enter").app.settings.keys == changed
    desk.press("enter").pick("Reset to the preset")
    assert Desk(home).app.settings.keys.changes == ()


def test_escape_pauses_even_with_every_pause_key_cleared(desk):
    desk.open().pick("Settings").pick("Key bindings").choose("Pause").press("delete")
    assert "PAUSED" not in desk.play().press("p").text
    assert "PAUSED" in desk.press("escape").text


def test_a_theme_from_the_command_line_is_not_saved(desk, home):
    desk.app.override("theme", "retro")
    desk.open().pick("Settings").choose("DAS").press("left")
    assert Desk(home).app.settings.theme == "auto"


def test_a_change_that_could_not_be_saved_goes_with_the_next(desk, home):
    desk.open().pick("Settings").choose("DAS").press("left")
    (home / "config.toml").write_text("oops")
    assert "not valid TOML" in desk.press("left").text
    (home / "config.toml").write_text("")
    desk.choose("ARR").press("left")
    assert Desk(home).app.settings.handling[:2] == (98, 19)


def test_the_pause_menu_follows_a_change_of_language(desk):
    text = desk.play().press("p").pick("Settings").press("left escape").text
    assert "일시 정지" in text and "PAUSED" not in text


def test_handling_shows_milliseconds_and_each_game_has_its_own(desk):
    assert "167 ms (10F)" in desk.open().pick("Settings").choose("DAS").text
    assert "168 ms (10.1F)" in desk.press("right").text
    desk.choose("Handling for").press("right").choose("DAS")
    assert "133 ms (8F)" in desk.text and "Soft drop" not in desk.text
    desk.press("right")
    assert (desk.app.settings.handling.das, desk.app.settings.chains_handling.das) == (101, 81)


def test_a_time_can_be_typed_and_never_wraps_round(desk):
    desk.open().pick("Settings").pick("ARR").top.type("999", False)
    assert "from 0 to 167" in desk.press("enter").text
    desk.press("delete").top.type("5 ms", False)
    assert "5 ms (0.3F)" in desk.press("enter").text
    assert desk.press("left " * 9).app.settings.handling.arr == 0


def test_the_test_well_takes_each_change_at_once_and_keeps_no_game(desk, home):
    desk.open().pick("Settings").pick("Test well")
    start = desk.game.falling.piece.x
    assert desk.press("+left").wait(0.15).press("-left").game.falling.piece.x == start - 1
    assert "> DAS" in desk.text and "100 ms" in desk.press("[ " * 40).text
    assert "instant" in desk.press("enter " + "[ " * 20).text
    assert desk.press("+left").wait(0.12).game.falling.piece.x == 0
    assert "100 ms (6F)" in desk.press("-left space escape").text
    assert Desk(home).app.settings.handling[:2] == (60, 0)
    assert not desk.store.unfinished()
