"""Where settings and data live."""

import os
from typing import NamedTuple


class Folders(NamedTuple):
    """A player's two folders, which may be the same one, and the paths inside them.

    config/config.toml
    config/rules/       rule files that the menus offer
    data/scores.sqlite3
    data/history.sqlite3
    data/replays/       every game, finished or not
    data/unfinished/    an empty marker for each game that is not finished, and any fumen's pages
    data/learning/      how far the player has come in lessons, puzzles and drills
    data/positions/     boards saved from the editor and from practice
    data/exports/       what the player has taken of their data on servers
    data/bot-logs/      what each bot's file has printed
    data/device-key.json   from which this computer's secret for each server is made
    """

    config: str
    data: str

    @property
    def settings_file(self) -> str:
        return os.path.join(self.config, "config.toml")

    @property
    def rules(self) -> str:
        return os.path.join(self.config, "rules")

    @property
    def scores_file(self) -> str:
        return os.path.join(self.data, "scores.sqlite3")

    @property
    def history_file(self) -> str:
        return os.path.join(self.data, "history.sqlite3")

    @property
    def device_key_file(self) -> str:
        return os.path.join(self.data, "device-key.json")

    @property
    def bot_logs(self) -> str:
        return os.path.join(self.data, "bot-logs")

    @property
    def exports(self) -> str:
        return os.path.join(self.data, "exports")

    @property
    def replays(self) -> str:
        return os.path.join(self.data, "replays")

    @property
    def learning(self) -> str:
        return os.path.join(self.data, "learning")

    @property
    def positions(self) -> str:
        return os.path.join(self.data, "positions")

    @property
    def unfinished(self) -> str:
        return os.path.join(self.data, "unfinished")


def find_folders() -> Folders:
    """Give the folder that CHAGOK_HOME names, or else the usual folders of this system."""
    if home := os.environ.get("CHAGOK_HOME", "").strip():
        home = os.path.abspath(os.path.expanduser(home))
        return Folders(home, home)
    import platformdirs

    usual = platformdirs.PlatformDirs("chagok", appauthor=False)
    try:
        return Folders(usual.user_config_dir, usual.user_data_dir)
    except RuntimeError:  # this user has no home: they can play, and are told that nothing is kept
        return Folders(os.devnull, os.devnull)
