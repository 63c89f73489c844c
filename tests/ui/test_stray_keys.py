"""Keys that were meant for a game do nothing to what comes after it."""

import pytest

from helpers.desk import Desk, duel


@pytest.fixture
def desk(home):
    desk = Desk(home, graphics=True)
    keys = desk.app.settings.keys.rebound("hard_drop", ("enter", "space"))
    desk.app.change(desk.app.settings.changed(keys=keys))
    return desk


def keep_pressing(desk, keys, seconds):
    for _ in range(round(seconds / 0.2)):
        desk.wait(0.2).press(keys)
    return desk


@pytest.mark.parametrize("keys", ["enter", "+enter -enter", "down space", "pad1:a pad1:b pad1:up"])
def test_the_results_stay_until_the_player_has_stopped(desk, keys):
    game = desk.play().game
    while not game.end:
        keep_pressing(desk, keys, 0.2)
    assert "> Play again" in keep_pressing(desk, keys, 3).text
    assert desk.wait(0.6).press("enter").game is not game


def test_a_key_that_was_not_played_with_works_at_once_and_so_do_all_after_it(desk):
    desk.play().press("down").top_out()
    assert "> Main menu" in desk.press("j").text
    assert "> Watch" in desk.press("down").text


def test_the_next_game_takes_its_keys_at_once(desk):
    assert desk.play().top_out().press("r space").game.pieces == 1


def test_a_pause_that_was_asked_for_takes_keys_at_once(desk):
    desk.play().press("down enter").wait(0.1)
    assert "Language" in desk.press("escape down down enter").text


def test_a_pause_that_was_not_asked_for_is_not_dismissed(desk):
    keep_pressing(desk.play(), "space", 0.4).top.look_away()
    assert "PAUSED" in keep_pressing(desk, "space", 1).text


def test_one_players_pause_is_not_dismissed_by_the_other(desk):
    keep_pressing(desk.play(duel("modern", "modern")), "enter", 0.4).press("escape")
    assert "PAUSED" in keep_pressing(desk, "enter", 1).text
    assert "PAUSED" not in desk.wait(0.6).press("enter").text


def test_a_key_held_since_the_game_does_not_run_through_a_menu(desk):
    desk.play().press("+down escape").wait(1)
    assert "> Resume" in desk.press("*down *down").text
    assert "> Settings" in desk.press("-down +down *down").text


def test_turning_a_piece_as_the_well_fills_does_not_skip_the_round(home):
    desk = Desk(home, graphics=True)
    game = desk.play(duel("modern", "modern", "modern").with_bots([0, 1, 1])).game
    while not game.end:
        keep_pressing(desk, "pad1:a pad1:up", 0.2)
    skips = []
    desk.top.opponents.skip = lambda: skips.append(True)
    keep_pressing(desk, "pad1:a", 1)
    assert not skips
    assert desk.wait(0.6).press("pad1:a") and skips


def test_enter_skips_a_lost_round_though_it_is_also_the_hard_drop(desk):
    game = desk.play(duel("modern", "modern", "modern").with_bots([0, 1, 1])).game
    while not game.end:
        keep_pressing(desk, "enter", 0.2)
    skips = []
    desk.top.opponents.skip = lambda: skips.append(True)
    keep_pressing(desk, "enter", 1)
    assert not skips
    assert desk.wait(0.6).press("enter") and skips
