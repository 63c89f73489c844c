"""Keeps the games, scores and settings of a player who has a disk.

`replays.py` explains the markers and locks that much of this file relies on.
"""

import contextlib
import errno
import os
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from chagok.core.problem import Problem
from chagok.match.ranking import Score, Standing, TableKey, mode_of, score_of
from chagok.match.setup import Setup
from chagok.replay.format import Replay
from chagok.replay.playback import rerun
from chagok.storage import settings_file
from chagok.storage.files import (
    delete_file,
    remove_old_drafts,
    saving,
    unused_path,
    write_atomically,
    writing,
)
from chagok.storage.folders import Folders
from chagok.storage.replays import SUFFIX, UnfinishedReplay, load_replay, names_in
from chagok.ui.stored.settings import Settings
from chagok.ui.stored.store import Saved

if TYPE_CHECKING:
    from chagok.learn.saved import ProgressFile, R
    from chagok.match.rule_files import RuleFile
    from chagok.progress.history import History
    from chagok.progress.summary import Summary
    from chagok.storage.scores import ScoreDatabase


class DiskStore:
    """Does what the screens ask of storage, in a player's folders.

    See `chagok.ui.stored.store.Store` for what each method promises.
    """

    _keeps_attempts = True  # each by itself, as well as their totals

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._open_files: dict[str, UnfinishedReplay] = {}  # the games being played, by ticket
        self._saved_settings: Settings | None = None

    @property
    def _scores(self) -> "ScoreDatabase":
        from chagok.storage.scores import ScoreDatabase  # SQLite is slow to load

        return ScoreDatabase(self._folders.scores_file)

    @property
    def history(self) -> "History":
        from chagok.progress.history import History
        from chagok.storage.history import HistoryDatabase

        records = HistoryDatabase(self._folders.history_file, self._make_room)
        return History(records, self._keeps_attempts)

    def now(self) -> str:
        return _written(time.localtime())

    def learning(self, file: "ProgressFile[R]") -> "R":
        from chagok.storage.learning import load_progress

        return load_progress(self._folders.learning, file)

    def change_learning(self, file: "ProgressFile[R]", change: "Callable[[R], R]") -> "R":
        from chagok.storage.learning import change_progress

        return change_progress(self._folders.learning, file, change)

    def rule_files(self) -> "list[RuleFile]":
        from chagok.storage.rule_file import rule_files_in

        return rule_files_in(self._folders.rules)

    def rules_folder(self) -> str:
        return self._folders.rules

    def keep_rule_file(self, name: str, data: bytes) -> str:
        from chagok.storage.rule_file import keep_rule_file

        self._make_room(len(data))
        return keep_rule_file(self._folders.rules, name, data)

    def delete_rule_file(self, name: str) -> None:
        delete_file(os.path.join(self._folders.rules, os.path.basename(name)))

    def prepare(self) -> None:
        import filelock  # noqa: F401 (slow to load, so better now than at a game's first save)

        folders = self._folders
        written = folders.replays, folders.unfinished, folders.positions, folders.learning
        for folder in folders.config, *written:
            remove_old_drafts(folder)
        for folder in folders.data, folders.replays:
            with saving(folder):
                os.makedirs(folder, exist_ok=True)
                if not os.access(folder, os.W_OK):
                    raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    def save_settings(self, before: Settings, after: Settings) -> None:
        # After a failure, what differs is counted from the last settings that were saved.
        self._saved_settings = self._saved_settings or before
        settings_file.save_settings(self._folders.settings_file, self._saved_settings, after)
        self._saved_settings = None

    def append(self, game_id: str, setup: Setup, data: bytes) -> None:
        if game_id not in self._open_files:
            title = f"{setup.seats[0].rules.game}-{setup.mode.name}-{game_id}"
            self._open_files[game_id] = UnfinishedReplay.new(self._folders, title)
        self._open_files[game_id].append(data, self._make_room)

    def keep_pages(self, game_id: str, pages: bytes) -> None:
        self._make_room(len(pages))
        self._open_files[game_id].keep_pages(pages)

    def pages(self, game_id: str) -> bytes:
        return self._open_files[game_id].pages()

    def _make_room(self, size: int) -> None:
        """Called before a saved game or the history grows. A player's own disk has no quota."""

    def finish(self, game_id: str, score: Score | None) -> tuple[str, Standing | None]:
        file = self._open_files.pop(game_id)
        try:
            return file.name, self._complete(file, score)
        finally:
            file.release()

    def _complete(self, file: UnfinishedReplay, score: Score | None) -> Standing | None:
        """Enter an ended game's score, and then remove its marker.

        The marker goes last, so that a score lost to a crash is found again.
        """
        standing = None
        if score:
            standing = self._scores.add(score._replace(played=_played(file.path), replay=file.name))
        file.append(b"", self._make_room)  # whatever an earlier, failed write left waiting
        file.unmark()
        return standing

    def shelve(self, game_id: str) -> None:
        if file := self._open_files.pop(game_id, None):
            file.release()

    def discard(self, game_id: str) -> None:
        file = self._open_files.pop(game_id, None)
        if file is None and game_id in names_in(self._folders.unfinished):
            file = self._claim(game_id)
        if file and file.held:
            file.delete()

    def unfinished(self) -> list[Saved]:
        games = []
        for name in names_in(self._folders.unfinished):
            file = UnfinishedReplay(self._folders, name)
            with contextlib.suppress(Problem), contextlib.ExitStack() as stack:
                stack.callback(file.release)
                if file.claim() and (saved := self._inspect(file)):
                    games.append(saved)
        return sorted(games, key=lambda saved: saved.played, reverse=True)

    def _inspect(self, file: UnfinishedReplay) -> Saved | None:
        """Describe an unfinished game, or tidy up after one that a crash left marked."""
        if not os.path.exists(file.path):
            file.unmark()
            return None
        saved = _describe(file.path)
        if saved.setup and saved.setup.online:  # nobody can continue an online match alone
            file.unmark()
            return None
        if saved.ended and not saved.fault:
            self._complete(file, score_of(rerun(file.load())))
            return None
        return saved

    def claim(self, name: str) -> Replay:
        file = self._claim(name)
        try:
            replay = file.load()
        except Problem:
            file.release()
            raise
        self._open_files[name] = file
        return replay

    def _claim(self, name: str) -> UnfinishedReplay:
        file = UnfinishedReplay(self._folders, name)
        if not file.claim(patience=0.3):
            raise Problem("That game is open in another window, or has been finished.")
        return file

    def replays(self, first: int, count: int) -> tuple[int, list[Saved]]:
        names = names_in(self._folders.replays)
        return len(names), [_describe(self._path(name)) for name in names[first : first + count]]

    def replay(self, name: str) -> Replay:
        if not os.path.lexists(self._path(name)):
            raise Problem("This game's replay has been deleted.")
        return load_replay(self._path(name))

    def keep_replay(self, title: str, data: bytes) -> str:
        folder, ending = self._folders.replays, f"-{title}{SUFFIX}"
        kept = (name for name in names_in(folder) if name.endswith(ending))
        name = next(kept, time.strftime("%Y%m%d-%H%M%S") + ending)
        self._make_room(len(data))
        with writing(self._path(name)):
            os.makedirs(folder, exist_ok=True)
            write_atomically(self._path(name), data)
        return name

    def delete_replay(self, name: str) -> None:
        self.unfinished()  # a score that a crash held back is entered while it still can be
        if name in names_in(self._folders.unfinished):
            self._claim(name).delete()  # which refuses a game that is being played
        else:
            delete_file(self._path(name))

    def delete_score(self, replay: str) -> None:
        self.unfinished()  # or a game that is still marked would enter its score again
        self._scores.delete(replay)

    def _path(self, name: str) -> str:
        return os.path.join(self._folders.replays, os.path.basename(name))

    def keep_position(self, game: str, text: str) -> str:
        return self._keep_text(self._folders.positions, game, ".txt", text)

    def keep_account_data(self, text: str) -> str:
        return self._keep_text(self._folders.exports, "account", ".json", text)

    def _keep_text(self, folder: str, title: str, suffix: str, text: str) -> str:
        stem = f"{time.strftime('%Y%m%d-%H%M%S')}-{title}"
        path = unused_path(os.path.join(folder, stem), suffix)
        with writing(path):
            os.makedirs(folder, exist_ok=True)
            write_atomically(path, f"{text}\n".encode())
        return path

    def best(self, table: TableKey) -> Score | None:
        return self._scores.best(table)

    def tables(self, most: int | None) -> list[list[Score]]:
        self.unfinished()  # this also enters any score that a crash held back
        return self._scores.tables(most)

    def personal_bests(self, most: int | None = None) -> list[Score]:
        return self._scores.personal_bests(most)

    def summary(self, today: str) -> "Summary":
        from chagok.progress.summary import summary_of

        return summary_of(self.history.feats(), self.personal_bests(1), today)

    def catch_up(self, player: str) -> Iterator[float]:
        from chagok.progress.catch_up import catch_up

        return catch_up(self.history, self, player)

    # For `chagok.progress.catch_up.StoredGames`

    def replay_names(self) -> list[str]:
        return names_in(self._folders.replays)

    def unfinished_names(self) -> list[str]:
        return names_in(self._folders.unfinished)

    def score_names(self) -> list[str]:
        with self._scores.reading() as rows:
            return rows.names()

    def scores_named(self, names: list[str]) -> list[Score]:
        scores = []
        with self._scores.reading() as rows:
            for name in names:
                with contextlib.suppress(Problem):
                    if (score := rows.named(name)) and mode_of(score.table):
                        scores.append(score)
        return scores

    def played(self, name: str) -> str:
        return _played(self._path(name))


def _describe(path: str) -> Saved:
    name, played = os.path.basename(path), _played(path)
    try:
        replay = load_replay(path)
    except Problem as problem:
        return Saved(name, played, None, fault=problem)
    return Saved.of(name, played, replay)


def _played(path: str) -> str:
    """Say when a replay was last written, as local time in ISO 8601."""
    try:
        moment = time.localtime(os.path.getmtime(path))
    except OSError:
        moment = time.localtime()
    return _written(moment)


def _written(moment: time.struct_time) -> str:
    text = time.strftime("%Y-%m-%dT%H:%M:%S%z", moment)
    return f"{text[:-2]}:{text[-2:]}"  # +0900 becomes +09:00
