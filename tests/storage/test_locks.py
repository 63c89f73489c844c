import errno
import os
import threading

import pytest

from chagok.storage.files import lock

from helpers.desk import Desk


def test_a_lock_keeps_others_out_until_any_thread_closes_it(tmp_path):
    path = str(tmp_path / "marker")
    held = lock(path, patience=0)
    assert lock(path, patience=0.03) is None
    threading.Timer(0.05, os.close, [held]).start()
    os.close(lock(path, patience=20))
    assert os.path.getsize(path) == 0


def test_a_missing_file_is_not_made_unless_that_is_wanted(tmp_path):
    with pytest.raises(FileNotFoundError):
        lock(str(tmp_path / "marker"), patience=0, create=False)
    assert list(tmp_path.iterdir()) == []


def test_the_first_version_which_calls_flock_and_this_one_keep_each_other_out(desk, home):
    fcntl = pytest.importorskip("fcntl")
    desk.play().wait(6)
    (marker,) = home.glob("unfinished/*")
    with marker.open("r+") as file:
        with pytest.raises(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        desk.press("q")
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        assert "Continue" not in Desk(home).open().text
    assert "Continue" in Desk(home).open().text


def test_games_are_saved_on_a_file_system_that_has_no_locks(desk, home, monkeypatch):
    fcntl = pytest.importorskip("fcntl")

    def no_locks(*_):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr(fcntl, "flock", no_locks)
    desk.play().wait(6).press("q")
    assert "Continue" in Desk(home).open().text
