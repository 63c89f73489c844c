"""Which games are offered under Continue, and a fumen's pages when one of them is."""

import contextlib
import errno
import json
import os

import pytest
from hypothesis import given

from chagok.cli.position import from_position
from chagok.core.problem import Problem
from chagok.storage.quota import QuotaStore
from chagok.ui import routes
from chagok.ui.stored.pages import PastedPages, read_pages, write_pages

from helpers import SAMPLES
from helpers.desk import Desk, solo
from helpers.fuzz import mutated

THREE_PAGES = "v115@vhCRQJUmBKpB"
SAMPLE = (SAMPLES / "practice-v1.pages").read_bytes()


def practise(desk, text=THREE_PAGES, rules="modern"):
    return desk.open().open(from_position(routes.Play(solo("practice", rules)), text, None))


def continued(home):
    return Desk(home).open().pick("Continue").press("escape")


@pytest.mark.parametrize("keys", ["", "left up c", "] ] [", "h", "e escape", "r", "u"])
def test_practice_that_was_only_looked_at_is_not_saved(desk, keys):
    text = practise(desk).press(keys).wait(12).press("p").text
    assert "Quit" in text and "Save and quit" not in text
    assert "Continue" not in desk.press("q").text and desk.store.replays(0, 9) == (0, [])


@pytest.mark.parametrize("keys", ["space", "space u", "e x enter", "space r"])
def test_practice_with_work_in_it_is_saved_with_its_pages(desk, home, keys):
    assert "Save and quit" in practise(desk).press(f"] {keys} p").text
    desk.press("q")
    assert len(desk.store.unfinished()) == 1 and "2/3" in continued(home).text


@pytest.mark.parametrize("visitor", [False, True])
def test_imported_pages_outlast_each_quit_and_go_when_the_game_does(desk, home, visitor):
    if visitor:
        desk.store = QuotaStore(desk.folders, 1 << 20)
    desk.play(solo("practice")).press("p").pick("Import").top.type(THREE_PAGES, composing=False)
    position = desk.press("enter ] space").game.position()
    desk.press("q")
    later = continued(home)
    assert later.game.position() == position and "2/3" in later.text
    later.press("] q")
    last = continued(home)
    assert "3/3" in last.text and "1/3" in last.press("[ [").text
    last.press("p").pick("End game").pick("End game")
    assert os.listdir(desk.folders.unfinished) == []


def test_pages_that_could_not_be_saved_are_saved_next_time(desk, home, monkeypatch):
    replace = os.replace

    def no_room_for_pages(draft, path):
        if path.endswith(".pages"):
            raise OSError(errno.ENOSPC, "No space left")
        replace(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", no_room_for_pages)
        assert "not being kept" in practise(desk).press("space").wait(6).text
    desk.press("q")
    assert "1/3" in continued(home).text


@pytest.mark.parametrize(
    "data, shown", [(SAMPLE, "2/3"), (b"{", "pages are missing"), (b'{"version": 2}', "newer")]
)
def test_a_game_continues_whatever_is_in_its_pages(desk, home, data, shown):
    practise(desk).press("space q")
    (file,) = (home / "unfinished").glob("*.pages")
    file.write_bytes(data)
    later = continued(home)
    assert shown in later.text and later.game.pieces == 1
    later.press("q")
    assert file.read_bytes() == data


def test_pages_are_written_as_the_first_version_was():
    assert write_pages(PastedPages(THREE_PAGES, 1)) == SAMPLE


@given(mutated(json.loads(SAMPLE)))
def test_any_pages_are_read_or_refused(table):
    with contextlib.suppress(Problem):
        pages = read_pages(json.dumps(table).encode())
        assert read_pages(write_pages(pages)) == pages


@pytest.mark.parametrize("rules", ["modern", "tsu"])
def test_a_lost_games_last_board_is_exported_and_practised(desk, rules):
    game = desk.play(solo("marathon" if rules == "modern" else "endless", rules)).game
    desk.top_out().wait(1).pick("Watch the replay").press("end e").pick("Copy as text")
    practise(desk, desk.app.clipboard, rules)
    assert desk.game.position().rows[:11] == game.position().rows[:11] and desk.game.in_hand
    assert "to make room" in desk.text
