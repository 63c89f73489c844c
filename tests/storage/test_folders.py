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
