"""Where settings and data live."""

import os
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
    def unfinished(self) -> str:
        return os.path.join(self.data, "unfinished")


def find_folders() -> Folders:
    if home := os.environ.get("CHAGOK_HOME", "").strip():
        home = os.path.abspath(os.path.expanduser(home))
        return Folders(home, home)
    import platformdirs

    folders = platformdirs.PlatformDirs("chagok", appauthor=False)
    return Folders(folders.user_config_dir, folders.user_data_dir)
