import os

import pytest

from chagok import api

from helpers.desk import Desk


def replays(home):
    return sorted(home.glob("replays/*"))


def test_a_game_is_saved_every_five_seconds(desk, home):
    desk.play().wait(4.9)
    assert replays(home) == []
    ticks = [
        api.check_replay(desk.wait(s) and replays(home)[0].read_bytes())["ticks"] for s in (0.3, 5)
    ]
    assert ticks == [300, 600]


def test_a_game_continues_where_it_was_left_and_stays_one_file(desk, home):
    game = desk.play().stack(12).press("+left").game
    desk.press("q")
    later = Desk(home).open().pick("Continue")
    assert "PAUSED" in later.text
    assert later.game.digest() == game.digest()
    later.press("enter").top_out()
    (file,) = replays(home)
    assert api.check_replay(file.read_bytes())["players"][0]["pieces"] > 12
    assert "Continue" not in Desk(home).open().text


@pytest.mark.parametrize("lost", [1, 4, 9, 15])
def test_zeros_from_a_power_cut_lose_only_the_last_save(desk, home, lost):
    desk.play().wait(5.5).press("left right left space q")
    (file,) = replays(home)
    file.write_bytes(file.read_bytes()[:-lost] + bytes(lost))
    later = Desk(home).open().pick("Continue")
    assert "PAUSED" in later.text and later.game.tick == 300
    later.press("enter").top_out()
    assert api.check_replay(file.read_bytes())["end"]


def test_only_our_own_old_drafts_are_cleared_away(desk, home):
    (home / "replays").mkdir(parents=True)
    ours = [home / "config.toml.41.tmp", home / "replays" / "a.chagok.41.tmp"]
    others = [home / "notes.tmp", home / "replays" / "being-written.chagok.42.tmp"]
    for path in *ours, *others:
        path.touch()
    for path in *ours, others[0]:
        os.utime(path, (0, 0))
    desk.store.prepare()
    assert sorted(home.rglob("*.tmp")) == others


def test_any_of_several_can_be_continued_or_deleted(home):
    for mode in "zen", "dig":
        Desk(home).play(mode=mode).wait(1).press("left q")
    desk = Desk(home).open().pick("Continue")
    assert "Zen" in desk.text and "Dig" in desk.text
    assert len(replays(desk.press("delete") and home)) == 2
    assert len(replays(desk.pick("Delete it") and home)) == 1
    assert "PAUSED" in desk.press("enter").text


def test_a_game_being_played_is_not_offered_twice(desk, home):
    desk.play().wait(6)
    assert "Continue" not in Desk(home).open().text
    desk.press("q")
    first, second = Desk(home).open(), Desk(home).open()
    assert "PAUSED" in first.pick("Continue").text
    assert "open in another window" in second.pick("Continue").text


def test_restarts_do_not_pile_up(desk, home):
    desk.play()
    for _ in range(4):
        desk.press("space").wait(6).press("r")
    assert replays(home) == list(home.glob("unfinished/*")) == []


def test_leaving_in_the_countdown_or_without_a_move_keeps_nothing(desk, home):
    desk.play(countdown=120).wait(1).press("left q")
    desk.play().wait(1).press("q")
    assert replays(home) == []


def test_a_game_whose_end_was_not_written_is_scored_as_it_finally_ends(desk, home, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    desk.play().wait(5.1)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        desk.top_out()
    later = Desk(home).open().pick("Continue").press("enter").stack(20)
    game = later.game
    assert "(was" not in later.top_out().text
    assert [[score.score for score in top] for top in later.store.tables(9)] == [[game.score]]


def test_a_save_cut_by_a_kill_continues_from_the_one_before(desk, home):
    desk.play().wait(7).press("q")
    (file,) = replays(home)
    file.write_bytes(file.read_bytes()[:-3])
    later = Desk(home).open().pick("Continue")
    assert later.game.tick == 300
    later.press("enter").wait(1).press("q")
    assert api.check_replay(file.read_bytes())["ticks"] >= 359


@pytest.mark.parametrize("at", [40, -30])
def test_a_damaged_game_is_explained_and_left_alone(desk, home, at):
    desk.play().wait(12).press("q")
    (file,) = replays(home)
    data = bytearray(file.read_bytes())
    data[at] ^= 1
    file.write_bytes(data)
    later = Desk(home).open().pick("Continue")
    assert "a checksum is wrong" in str(later.app.problem)
    assert file.read_bytes() == data


def test_a_write_that_fails_is_made_good_by_the_next(desk, home, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    desk.play().wait(5.1)
    (file,) = replays(home)
    before = file.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "not being kept: No space left" in desk.wait(5).text
    assert file.read_bytes() == before
    desk.wait(5)
    assert api.check_replay(file.read_bytes())["ticks"] == 900
