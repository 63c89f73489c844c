"""The store of a player in a browser: records of bytes, each under a key.

    settings             the settings, as JSON
    replay/<name>        a game's replay, finished or not
    unfinished/<name>    empty; it marks that game as one that can be continued
    pages/<name>         the fumen that an unfinished practice game came from
    score/<name>         that game's score, as JSON
    learning/<name>      progress in lessons, puzzles or drills; see `chagok.learn.saved`
    rules/<name>         a rule file that the player has opened
    device-key           see `device.py`
    score-index          see `score_index.py`

The history's records are here too; `chagok.progress.history` lists those.

A name starts with the date and time, so sorting the names puts the games in order.

A tab writes only replays that it has named itself, and continuing a game moves it to a new name.
So tabs need no locks, and two that go on with the same game each keep their own.

A write can fail after the method that made it has returned, and is then undone. So each save of a
game writes all of it, and relies on no earlier save. `storage_queue.py` tells the screens.
"""

import json
import os
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from chagok.core import schema
from chagok.core.problem import MachineProblem, Phrase, Problem
from chagok.core.text import parse_json
from chagok.hosts.browser.history import HistoryRecords, names_with
from chagok.hosts.browser.score_index import FEW_SCORES, SCORE, ScoreIndex
from chagok.hosts.browser.scores import write_score
from chagok.hosts.browser.web_page import RecordStore
from chagok.learn.saved import ProgressFile, R
from chagok.match.ranking import Score, Standing, TableKey
from chagok.match.rule_files import MOST_FILES, RuleFile
from chagok.match.setup import Setup
from chagok.progress.catch_up import catch_up
from chagok.progress.history import History
from chagok.progress.summary import Summary, summary_of
from chagok.progress.tables import ScoreTables
from chagok.replay.format import MAX_REPLAY_BYTES, Replay, read_replay
from chagok.ui.input.bindings import Bindings
from chagok.ui.stored.settings import Settings, read_settings, write_settings
from chagok.ui.stored.store import Saved

T = TypeVar("T")
SETTINGS = "settings"
REPLAY = "replay/"
UNFINISHED = "unfinished/"
PAGES = "pages/"
LEARNING = "learning/"
RULES = "rules/"
_TIME_FORMAT = "%Y%m%d-%H%M%S"
_REASONS = {
    "QuotaExceededError": Phrase("this site's storage is full"),
    "SecurityError": Phrase("the browser blocks this site's storage"),
    "VersionError": Phrase("a newer Chagok has used this site's storage"),
}


class GameInPlay(NamedTuple):
    name: str
    replay: bytes  # so far
    # For a game that is being continued: the saved game that its first save is to replace.
    old_name: str = ""
    old_replay: bytes = b""
    pages: bytes = b""


def not_kept(reason: str) -> MachineProblem:
    """`reason` is the browser's name for the error."""
    in_words = _REASONS.get(reason, reason)
    return MachineProblem(
        "Scores and games are not being kept: {reason} ({path})", reason=in_words, path="IndexedDB"
    )


class BrowserStore:
    """See `chagok.ui.stored.store.Store` for what each method promises."""

    def __init__(self, records: RecordStore, download: Callable[[str, bytes], None]) -> None:
        self._records, self._download = records, download
        self._index = ScoreIndex(records)
        self._tables = ScoreTables(self._index)
        self.history = History(HistoryRecords(records))
        self._playing: dict[str, GameInPlay] = {}  # by the game's id
        # The settings as they were before the changes that are being written, and before those
        # that could not be.
        self._settings_before_write: Settings | None = None
        self._settings_before_failure: Settings | None = None

    def write_ended(self, kept: bool) -> None:
        if self._settings_before_write and not kept:
            self._settings_before_failure = self._settings_before_write
        self._settings_before_write = None

    def prepare(self) -> None:
        if self._records.fault:
            raise not_kept(self._records.fault)

    def settings(self) -> Settings:
        if self._records.get(SETTINGS) is None:
            return Settings()
        return self._read(SETTINGS, _read_settings)

    def save_settings(self, before: Settings, after: Settings) -> None:
        # After a failure, what differs is counted from the last settings that were saved.
        before = self._settings_before_failure or before
        merged = _merged(self.settings(), before, after)
        # The two players' keys must not clash, so they are never taken from different tabs.
        if (before.player1, before.player2) != (after.player1, after.player2):
            merged = merged.changed(player1=after.player1, player2=after.player2)
        self._records.put(SETTINGS, json.dumps(write_settings(merged)).encode())
        self._settings_before_write = self._settings_before_write or before
        self._settings_before_failure = None

    def learning(self, file: ProgressFile[R]) -> R:
        key = LEARNING + file.name
        return file.empty if self._records.get(key) is None else self._read(key, file.read)

    def change_learning(self, file: ProgressFile[R], change: Callable[[R], R]) -> R:
        record = change(self.learning(file))
        self._records.put(LEARNING + file.name, file.write(record))
        return record

    def rule_files(self) -> list[RuleFile]:
        names = sorted(self._names(RULES), key=str.lower)[:MOST_FILES]
        return [RuleFile.of(name, self._read(RULES + name, bytes)) for name in names]

    def rules_folder(self) -> str:
        return ""

    def keep_rule_file(self, name: str, data: bytes) -> str:
        """It replaces a file of the same name, which was only a copy of an earlier draft."""
        self._records.put(RULES + name, data)
        return name

    def delete_rule_file(self, name: str) -> None:
        self._records.remove(RULES + name)

    def append(self, game_id: str, setup: Setup, data: bytes) -> None:
        game = self._playing.get(game_id) or GameInPlay(_new_name(setup), b"")
        game = game._replace(replay=game.replay + data)
        if len(game.replay) > MAX_REPLAY_BYTES:
            limit = MAX_REPLAY_BYTES // 2**20
            raise Problem("larger than the limit of {limit} MB", limit=limit).at(game.name)
        if game.replay:
            self._playing[game_id] = game
            self._write_replay(game)
            self._records.put(UNFINISHED + game.name, b"")
            if game.pages:
                self._records.put(PAGES + game.name, game.pages)

    def keep_pages(self, game_id: str, pages: bytes) -> None:
        if game := self._playing.get(game_id):
            self._playing[game_id] = game._replace(pages=pages)
            self._records.put(PAGES + game.name, pages)

    def pages(self, game_id: str) -> bytes:
        game = self._playing.get(game_id)  # a read may be repeated after the player has left
        return game.pages if game else b""

    def _write_replay(self, game: GameInPlay) -> None:
        self._remove_old_save(game)
        self._records.put(REPLAY + game.name, game.replay)

    def _remove_old_save(self, game: GameInPlay) -> None:
        """Remove the save that a game was continued from, unless another tab has added to it."""
        record = self._records.get(REPLAY + game.old_name) if game.old_name else None
        if record is not None and record.to_bytes() == game.old_replay:
            self._remove_unfinished(game.old_name)

    def _remove_unfinished(self, name: str) -> None:
        if self._records.get(UNFINISHED + name) is not None:
            self._records.remove(REPLAY + name)
            self._unmark(name)

    def _unmark(self, name: str) -> None:
        self._records.remove(UNFINISHED + name)
        self._records.remove(PAGES + name)

    def finish(self, game_id: str, score: Score | None) -> tuple[str, Standing | None]:
        game = self._playing.pop(game_id)
        name = game.name
        self._write_replay(game)
        self._unmark(name)
        if not score:
            return name, None
        standing = self._tables.standing(score.table, score.merit)
        self._records.put(SCORE + name, write_score(score._replace(played=_time_in_name(name))))
        self._index.note(name, score)
        self._index.write_if_behind()
        return name, standing

    def shelve(self, game_id: str) -> None:
        self._playing.pop(game_id, None)

    def discard(self, game_id: str) -> None:
        if game := self._playing.pop(game_id, None):
            self._remove_old_save(game)
        self._remove_unfinished(game.name if game else game_id)  # a saved game's id is its name

    def unfinished(self) -> list[Saved]:
        playing = {name for game in self._playing.values() for name in (game.name, game.old_name)}
        return [self._describe(name) for name in self._names(UNFINISHED) if name not in playing]

    def claim(self, name: str) -> Replay:
        if name not in self._names(UNFINISHED):
            raise Problem("That game is open in another window, or has been finished.")
        replay, data = self.replay(name), self._read(REPLAY + name, bytes)
        if replay.fault and not replay.cut:
            raise replay.fault.at(name)
        # Nothing is written yet, so that a game can be continued even when storage is full.
        record = self._records.get(PAGES + name)
        pages = b"" if record is None else record.to_bytes()
        new_name = _new_name(replay.setup)
        self._playing[name] = GameInPlay(new_name, data[: replay.size], name, data, pages)
        return replay

    def replays(self, first: int, count: int) -> tuple[int, list[Saved]]:
        names = self._names(REPLAY)
        return len(names), [self._describe(name) for name in names[first : first + count]]

    def replay(self, name: str) -> Replay:
        if self._records.get(REPLAY + name) is None:
            raise Problem("This game's replay has been deleted.")
        return self._read(REPLAY + name, read_replay)

    def keep_replay(self, title: str, data: bytes) -> str:
        ending = f"-{title}.chagok"
        kept = (name for name in self._names(REPLAY) if name.endswith(ending))
        name = next(kept, time.strftime(_TIME_FORMAT) + ending)
        self._records.put(REPLAY + name, data)
        return name

    def delete_replay(self, name: str) -> None:
        self._remove_unfinished(name)
        self._records.remove(REPLAY + name)

    def delete_score(self, replay: str) -> None:
        self._records.remove(SCORE + replay)
        self._index.forget(replay)

    def download(self, name: str) -> None:
        self._download(name, self._read(REPLAY + name, bytes))

    def keep_position(self, game: str, text: str) -> str:
        return self._download_text(f"{game}.txt", text)

    def keep_account_data(self, text: str) -> str:
        return self._download_text("account.json", text)

    def _download_text(self, title: str, text: str) -> str:
        name = f"{time.strftime(_TIME_FORMAT)}-{title}"
        self._download(name, f"{text}\n".encode())
        return name

    def best(self, table: TableKey) -> Score | None:
        return self._tables.best(table)

    def tables(self, most: int) -> list[list[Score]]:
        return self._tables.tops(most)

    def personal_bests(self, most: int | None = None) -> list[Score]:
        # A menu must not wait while a great many scores from an older release are read. There
        # are no bests to show until `catch_up` has done that, a few at a time.
        return self._tables.personal_bests(most) if self._index.unread <= 5 * FEW_SCORES else []

    def summary(self, today: str) -> Summary:
        return summary_of(self.history.feats(), self.personal_bests(1), today)

    def catch_up(self, player: str) -> Iterator[float]:
        while self._index.unread:
            self._index.read_some()
            yield 0.0
        self._index.write_if_behind()
        yield from catch_up(self.history, self, player)

    # For `chagok.progress.catch_up.StoredGames`

    def replay_names(self) -> list[str]:
        return self._names(REPLAY)

    def unfinished_names(self) -> list[str]:
        return self._names(UNFINISHED)

    def score_names(self) -> list[str]:
        return self._names(SCORE)

    def scores_named(self, names: list[str]) -> list[Score]:
        return [score for score in map(self._index.score, names) if score]

    def played(self, name: str) -> str:
        return _time_in_name(name)

    def now(self) -> str:
        return time.strftime("%Y-%m-%dT%H:%M:%S")

    def _names(self, prefix: str) -> list[str]:
        """Give the names of the records with this prefix, the newest first."""
        return names_with(self._records, prefix)[::-1]

    def _read(self, key: str, read: Callable[[bytes], T]) -> T:
        try:
            if (record := self._records.get(key)) is None:
                raise Problem("no such file")
            return read(record.to_bytes())
        except Problem as problem:
            raise problem.at(key.removeprefix(REPLAY)) from None

    def _describe(self, name: str) -> Saved:
        try:
            return Saved.of(name, _time_in_name(name), self.replay(name))
        except Problem as problem:
            return Saved(name, _time_in_name(name), None, fault=problem)


def _new_name(setup: Setup) -> str:
    title = f"{setup.seats[0].rules.game}-{setup.mode.name}"
    return f"{time.strftime(_TIME_FORMAT)}-{title}-{os.urandom(4).hex()}.chagok"


def _time_in_name(name: str) -> str:
    """Turn 20250131-235900-... into 2025-01-31T23:59:00: when the game began or was continued."""
    return f"{name[:4]}-{name[4:6]}-{name[6:8]}T{name[9:11]}:{name[11:13]}:{name[13:15]}"


def _read_settings(data: bytes) -> Settings:
    table = parse_json(data)
    if not isinstance(table, dict):
        raise schema.TableOf(Settings._fields, schema.Kind()).refuse(table, "/")
    return read_settings(table)


def _merged(stored: Any, before: Any, after: Any) -> Any:
    """Apply this tab's changes, from `before` to `after`, to the settings that are `stored`.

    Another tab may have changed other settings meanwhile, and those must not be undone. Settings
    are named tuples inside named tuples, so this goes field by field. Bindings count as one value.
    """
    if before == after:
        return stored
    if isinstance(after, tuple) and not isinstance(after, Bindings):
        fields = map(_merged, stored, before, after)
        return type(after)(*fields)
    return after
