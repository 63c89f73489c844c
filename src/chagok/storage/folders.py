"""Where settings and data live."""

import os
import sys
from typing import NamedTuple


class Folders(NamedTuple):
    config: str
    data: str

    @property
    def settings_file(self) -> str:
        return os.path.join(self.config, "config.toml")

    @property
    def scores_file(self) -> str:
        return os.path.join(self.data, "scores.sqlite3")

    @property
    def replays(self) -> str:
        return os.path.join(self.data, "replays")

    @property
    def positions(self) -> str:
        return os.path.join(self.data, "positions")

    @property
    def unfinished(self) -> str:
        return os.path.join(self.data, "unfinished")


def find_folders() -> Folders:
    if home := os.environ.get("CHAGOK_HOME", "").strip():
        home = os.path.abspath(os.path.expanduser(home))
        return Folders(home, home)
    if sys.platform == "linux":  # what platformdirs says, without its quarter of the launch time
        return Folders(
            _xdg("XDG_CONFIG_HOME", "~/.config"), _xdg("XDG_DATA_HOME", "~/.local/share")
        )
    import platformdirs

    folders = platformdirs.PlatformDirs("chagok", appauthor=False)
    return Folders(folders.user_config_dir, folders.user_data_dir)


def _xdg(variable: str, default: str) -> str:
    base = os.environ.get(variable, "").strip()
    return os.path.join(base if os.path.isabs(base) else os.path.expanduser(default), "chagok")
