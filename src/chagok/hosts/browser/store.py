"""The store of a player in a browser: records of bytes, each under a key.

    settings             the settings, as JSON
    replay/<name>        a game's replay, finished or not
    unfinished/<name>    empty; it marks that game as one that can be continued
    score/<name>         that game's score, as JSON

A name starts with the date and time, so sorting the names puts the games in order.

A tab writes only replays that it has named itself, and continuing a game moves it to a new name.
So tabs need no locks, and two that go on with the same game each keep their own.
"""

import contextlib
import json
import os
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from chagok.core import schema
from chagok.core.problem import MachineProblem, Problem
from chagok.core.text import parse_json
from chagok.hosts.browser.scores import read_score, write_score
from chagok.hosts.browser.web_page import RecordStore
from chagok.match.ranking import Score, Standing, TableKey
from chagok.match.setup import Setup
from chagok.replay.format import MAX_REPLAY_BYTES, Replay, read_replay
from chagok.ui.input.bindings import Bindings
from chagok.ui.stored.settings import Settings, read_settings, write_settings
from chagok.ui.stored.store import Saved

T = TypeVar("T")
SETTINGS = "settings"
REPLAY = "replay/"
UNFINISHED = "unfinished/"
SCORE = "score/"
_TIME_FORMAT = "%Y%m%d-%H%M%S"


class GameInPlay(NamedTuple):
    name: str
    replay: bytes  # so far


def not_kept(reason: str) -> MachineProblem:
    return MachineProblem(
        "Scores and games are not being kept: {reason} ({path})", reason=reason, path="IndexedDB"
    )


class BrowserStore:
    """See `chagok.ui.stored.store.Store` for what each method promises."""

    def __init__(self, records: RecordStore, download: Callable[[str, bytes], None]) -> None:
        self._records, self._download = records, download
        self._playing: dict[str, GameInPlay] = {}  # by the game's id

    def prepare(self) -> None:
        if self._records.fault:
            raise not_kept(self._records.fault)

    def settings(self) -> Settings:
        if self._records.get(SETTINGS) is None:
            return Settings()
        return self._read(SETTINGS, _read_settings)

    def save_settings(self, before: Settings, after: Settings) -> None:
        merged = _merged(self.settings(), before, after)
        # The two players' keys must not clash, so they are never taken from different tabs.
        if (before.player1, before.player2) != (after.player1, after.player2):
            merged = merged.changed(player1=after.player1, player2=after.player2)
        self._records.put(SETTINGS, json.dumps(write_settings(merged)).encode())

    def append(self, game_id: str, setup: Setup, data: bytes) -> None:
        name, so_far = self._playing.get(game_id) or GameInPlay(_new_name(setup), b"")
        if len(so_far) + len(data) > MAX_REPLAY_BYTES:
            limit = MAX_REPLAY_BYTES // 2**20
            raise Problem("larger than the limit of {limit} MB", limit=limit).at(name)
        if data:
            self._playing[game_id] = GameInPlay(name, so_far + data)
            self._records.put(REPLAY + name, so_far + data)
            self._records.put(UNFINISHED + name, b"")

    def finish(self, game_id: str, score: Score | None) -> tuple[str, Standing | None]:
        name = self._playing.pop(game_id).name
        self._records.remove(UNFINISHED + name)
        if not score:
            return name, None
        others = self._tables().get(score.table, [])
        self._records.put(SCORE + name, write_score(score._replace(played=_time_in_name(name))))
        ahead = len([other for other in others if other.merit >= score.merit])
        return name, Standing(ahead + 1, len(others) + 1, others[0] if others else None)

    def shelve(self, game_id: str) -> None:
        self._playing.pop(game_id, None)

    def discard(self, game_id: str) -> None:
        game = self._playing.pop(game_id, None)
        name = game.name if game else game_id  # a saved game is known by its name
        if name in self._names(UNFINISHED):
            self._records.remove(REPLAY + name)
            self._records.remove(UNFINISHED + name)

    def unfinished(self) -> list[Saved]:
        playing = {game.name for game in self._playing.values()}
        return [self._describe(name) for name in self._names(UNFINISHED) if name not in playing]

    def claim(self, name: str) -> Replay:
        if name not in self._names(UNFINISHED):
            raise Problem("That game is open in another window, or has been finished.")
        replay, data = self.replay(name), self._read(REPLAY + name, bytes)
        if replay.fault and not replay.cut:
            raise replay.fault.at(name)
        self.discard(name)
        self.append(name, replay.setup, data[: replay.size])
        return replay

    def replays(self, first: int, count: int) -> tuple[int, list[Saved]]:
        names = self._names(REPLAY)
        return len(names), [self._describe(name) for name in names[first : first + count]]

    def replay(self, name: str) -> Replay:
        return self._read(REPLAY + name, read_replay)

    def download(self, name: str) -> None:
        self._download(name, self._read(REPLAY + name, bytes))

    def keep_position(self, game: str, text: str) -> str:
        name = f"{time.strftime(_TIME_FORMAT)}-{game}.txt"
        self._download(name, f"{text}\n".encode())
        return name

    def best(self, table: TableKey) -> Score | None:
        scores = self._tables().get(table)
        return scores[0] if scores else None

    def tables(self, most: int) -> list[list[Score]]:
        return [scores[:most] for scores in self._tables().values()]

    def _tables(self) -> dict[TableKey, list[Score]]:
        """Give the table played last first. A score that cannot be read is kept, but left out."""
        tables: dict[TableKey, list[Score]] = {}
        for name in self._names(SCORE):
            with contextlib.suppress(Problem):
                score = self._read(SCORE + name, read_score)._replace(replay=name)
                tables.setdefault(score.table, []).insert(0, score)
        for scores in tables.values():
            scores.sort(key=lambda score: -score.merit)  # of equals, the earlier stays ahead
        return tables

    def _names(self, prefix: str) -> list[str]:
        """Give the names of the records with this prefix, the newest first."""
        return sorted(
            (key.removeprefix(prefix) for key in self._records.keys(prefix)), reverse=True
        )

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
