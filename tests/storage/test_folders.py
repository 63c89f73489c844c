import sys

import platformdirs
import pytest

from chagok.storage.folders import find_folders


@pytest.mark.parametrize("value", [None, "", "/somewhere/else"])
def test_without_a_home_of_its_own_it_uses_the_platforms_folders(monkeypatch, value):
    monkeypatch.delenv("CHAGOK_HOME")
    for name in "XDG_CONFIG_HOME", "XDG_DATA_HOME":
        monkeypatch.delenv(name, raising=False) if value is None else monkeypatch.setenv(
            name, value
        )
    usual = platformdirs.PlatformDirs("chagok", appauthor=False)
    assert find_folders() == (usual.user_config_dir, usual.user_data_dir)


@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's folders")
def test_the_folders_on_linux_never_move(monkeypatch):
    monkeypatch.delenv("CHAGOK_HOME")
    monkeypatch.setenv("HOME", "/home/player")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", "relative/and/so/ignored")
    assert find_folders() == ("/home/player/.config/chagok", "/home/player/.local/share/chagok")
    monkeypatch.setenv("XDG_CONFIG_HOME", "/settings")
    monkeypatch.setenv("XDG_DATA_HOME", "/data")
    assert find_folders() == ("/settings/chagok", "/data/chagok")


@pytest.mark.skipif(sys.platform == "win32", reason="every user of Windows has a home")
def test_commands_work_for_a_user_who_has_no_home(monkeypatch, cli):
    def no_such_user(uid):
        raise KeyError(uid)

    for name in "CHAGOK_HOME", "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", no_such_user)
    assert cli("rules")[0] == 0
    assert "not being kept" in cli("doctor")[1]
