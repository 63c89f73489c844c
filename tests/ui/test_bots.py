import pytest

from helpers.desk import Desk, duel, solo


def test_the_menu_starts_a_match_that_a_bot_wins(desk):
    desk.open().pick("Bots").pick("Nabi").wait(10)
    match = desk.top.match
    assert "You" in desk.text and "Nabi" in desk.text and match.games[1].pieces >= 3
    assert "Nabi wins!" in desk.top_out().wait(0.1).text


@pytest.mark.parametrize("own", ["modern", "tsu"])
@pytest.mark.parametrize("theirs", ["modern", "tsu"])
def test_three_bots_fit_80_columns(desk, own, theirs):
    text = desk.play(duel(own, *[theirs] * 3).with_bots([0, 2, 2, 10])).wait(0.5).text
    assert all(name in text for name in ("You", "Kong A", "Kong B", "Horangi"))


def test_a_key_changes_the_target(desk):
    assert ">Dotori<" in desk.play(duel(*["modern"] * 3).with_bots([0, 1, 2])).text
    assert ">Kong<" in desk.press("t").text


def test_a_player_who_is_out_can_skip_to_the_end(desk):
    desk.play(duel(*["modern"] * 3).with_bots([0, 1, 4])).top_out()
    assert "You are out" in desk.text
    assert "Mandu wins!" in desk.press("enter").wait(1.5).text


def test_bots_stop_in_a_pause_and_go_on_in_a_continued_game(desk, home):
    match = desk.play(duel("tsu", "modern").with_bots([0, 5])).wait(6).press("p").top.match
    pieces = match.games[1].pieces
    assert desk.wait(9).app.deadline() is None and match.games[1].pieces == pieces > 0
    desk.press("q")
    later = Desk(home).open().pick("Continue").press("escape").wait(4)
    assert later.top.match.games[1].pieces > pieces


def test_a_watched_game_ignores_keys_and_is_not_offered_again(desk):
    desk.open().play(solo().with_bots([3])).press("space space")
    assert desk.game.pieces == 0 and desk.wait(8).game.pieces > 2
    assert desk.press("q").store.unfinished() == []


def test_a_bots_replay_can_be_taken_over(desk):
    desk.play(duel("tsu", "tsu").with_bots([1, 5])).wait(100).pick("Watch the replay")
    desk.wait(5).press("t escape")
    assert desk.top.match.setup.people == [0] and "You" in desk.text
