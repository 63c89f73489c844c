import re

import pytest

from chagok.bots.review import Review
from chagok.core.position import Position
from chagok.core.slices import finish
from chagok.match.games import RULE_SETS
from chagok.replay.format import read_replay
from chagok.replay.recording import Recording
from chagok.replay.timeline import Timeline
from chagok.ui.screens.play.practice import PracticeScreen

from helpers.desk import Desk, duel, solo
from helpers.games import play_seat, rows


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


def review_of(setup, script):
    recording = play_seat(Recording.begin(setup), script)
    review = Review(Timeline(read_replay(recording.take())), 0)
    return review, finish(review.moments())


def test_a_review_finds_the_move_that_spoiled_a_t_spin():
    start = Position(rows("XX........ X...XXXXXX XX.XXXXXXX XXXX.XXXXX"), "OOTLJIO")
    review, moments = review_of(solo(start=start), ">> drop 9 left left drop 9")
    worst = moments[0]
    assert (review.turns, worst.number, worst.position.queue[:2]) == (2, 2, "OT")
    assert worst.played.piece.cells[0] == (2, 2) and worst.better != worst.played


def test_a_review_blames_a_buried_trigger_and_not_a_chain_set_off():
    start = Position(rows(".GBY.. .RGBY. .RGBY. ORGBY."), "PPRRRR")
    assert [m.number for m in review_of(solo("zen", "tsu", start=start), "<< drop 99")[1]] == [1]
    start = start._replace(queue="RRRR")
    assert review_of(solo("zen", "tsu", start=start), "<< drop 999")[1] == []


def test_a_review_follows_undo_and_pieces_that_lock_by_themselves():
    assert review_of(solo("practice"), "drop 5 undo 5 drop 5 drop 5 undo redo 5")[0].turns == 3
    assert review_of(solo(level=20), "95")[0].turns == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules, mode",
    [("modern", "marathon"), ("tsu", "endless"), (RULE_SETS["modern"].resized(12, 20), "marathon")],
)
def test_one_key_tries_a_reviewed_move_again(desk, rules, mode):
    desk.play(rules=rules, mode=mode).top_out().pick("Review").wait(0.01)
    assert re.search(r"You.+The bot's move", desk.text) and "1/" in desk.text
    shown = desk.press("right").app.scene().still.players[0].well.rows
    assert isinstance(desk.press("enter").top, PracticeScreen)
    assert desk.game.position().rows == shown
    assert "2/" in desk.press("space").wait(6).press("q").text
    assert desk.store.unfinished() == []
