"""Replays, scores and saved games are deleted one at a time, and only when the player means it."""

import errno
import os
import sqlite3

import pytest

from chagok.storage.quota import QuotaStore
from chagok.ui import routes
from chagok.ui.screens.history.replays import PAGE_ROWS

from helpers.desk import Desk

LISTS = ["Continue", "Replays", "Profile/Scores"]


@pytest.fixture(params=["own disk", "SSH visitor"])
def desk(home, request):
    desk = Desk(home)
    if request.param == "SSH visitor":
        desk.store = QuotaStore(desk.folders, 1 << 20)
    return desk.open()


def finish(desk, pieces=1, **options):
    return desk.play(**options).stack(pieces).press("p").pick("End game").wait(1.1).press("q")


def shelve(desk):
    return desk.play().stack(1).press("q").wait(1)


def delete(desk):
    return desk.press("delete").pick("Delete it")


def counts(desk):
    """Of saved games, replays and scores."""
    store = desk.store
    return len(store.unfinished()), store.replays(0, 0)[0], sum(map(len, store.tables(9)))


def test_a_replay_is_named_and_deleted_and_its_score_stays(desk):
    finish(desk).open(routes.Replays())
    question = desk.press("delete").text
    assert "Blocks Marathon" in question and "score that it set is kept" in question
    assert counts(desk.press("enter")) == (0, 1, 1)
    assert "There are no replays" in delete(desk).text and counts(desk) == (0, 0, 1)
    assert (
        "Deleted." in desk.text
        and "Deleted." not in desk.press("escape").pick("Profile").pick("Scores").text
    )
    assert "replay has been deleted" in desk.press("enter").text
    assert "No scores yet" in delete(desk).text


def test_a_score_is_named_and_deleted_and_its_replay_stays(desk):
    finish(finish(finish(desk, 1), 1, mode="endless", rules="retro"), 3).open(routes.Scores())
    (best, second), _ = desk.store.tables(9)
    assert f"#1  {best.score}  " in desk.press("delete").text
    desk.pick("Delete it")
    assert desk.store.best(best.table) == second and counts(desk) == (0, 3, 2)
    assert "Marathon" in desk.text  # though that table is no longer the one played last
    assert "Retro" in delete(desk).text


def test_an_unfinished_game_goes_from_continue_with_its_replay(desk):
    assert "no longer be continued" in shelve(desk).open(routes.Replays()).press("delete").text
    assert "Continue" not in desk.pick("Delete it").press("escape").text
    assert os.listdir(desk.folders.unfinished) == os.listdir(desk.folders.replays) == []


def test_a_game_that_is_being_played_in_another_window_is_not_deleted(desk, home):
    other = Desk(home).play().stack(1).press("p")
    assert "Not deleted. That game is open" in delete(desk.open(routes.Replays())).text
    assert counts(other.press("q")) == (1, 1, 0)


def test_unreadable_replays_can_be_deleted_and_an_emptied_page_is_left(desk, home):
    (home / "replays").mkdir(parents=True)
    for number in range(PAGE_ROWS + 1):
        (home / "replays" / f"{number:02}.chagok").write_text("?")
    assert "(15/15)" in delete(desk.open(routes.Replays()).press("end")).text
    assert not (home / "replays" / "00.chagok").exists()


@pytest.mark.parametrize("where", LISTS)
@pytest.mark.parametrize("held", ["delete", "backspace"])
@pytest.mark.slow
def test_a_key_that_is_held_without_releases_deletes_nothing(desk, where, held):
    shelve(shelve(finish(desk))).pick(where).press(f"{held} " * 9)
    assert "Delete this" in desk.text and counts(desk) == (2, 3, 1)


@pytest.mark.parametrize("where", LISTS)
def test_what_could_not_be_deleted_is_still_listed(desk, monkeypatch, where):
    def refuse(_):
        raise PermissionError(errno.EACCES, "Permission denied")

    listed = shelve(shelve(finish(desk))).pick(where).wait(0.1).app.scene().parts
    with sqlite3.connect(desk.folders.scores_file) as db:
        db.execute("CREATE TRIGGER no BEFORE DELETE ON scores BEGIN SELECT RAISE(FAIL, 'no'); END")
    db.close()
    monkeypatch.setattr(os, "remove", refuse)
    assert "Not deleted." in delete(desk).text
    assert desk.app.scene().parts == listed and counts(desk) == (2, 3, 1)
