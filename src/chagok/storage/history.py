"""The records of the history, in SQLite. `chagok.progress.history` says what they are."""

import contextlib
import os
import sqlite3
from collections.abc import Callable, Iterator
from typing import Any

from chagok.core.problem import MachineProblem
from chagok.progress.history import Changes
from chagok.storage.database import open_database, version_of
from chagok.storage.files import saving

VERSION = 1
_CREATE = (
    "CREATE TABLE records (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID",
    f"PRAGMA user_version = {VERSION}",
)
# SQLite lets any column hold any type, so each is converted, in case of damage.
_KEY, _VALUE = "CAST(key AS TEXT)", "CAST(value AS BLOB)"
_LAST_CHARACTER = "\U0010ffff"
_AT_ONCE = 1000  # records
_PAGE_BYTES = 4096  # SQLite's files grow by this much at a time


def _not_kept(why: object, path: str) -> MachineProblem:
    return MachineProblem("Progress is not being kept: {reason} ({path})", reason=why, path=path)


class HistoryDatabase:
    """See `chagok.progress.history.Records` for what each method promises."""

    def __init__(self, path: str, make_room: Callable[[int], None]) -> None:
        """`make_room` is told how many bytes may be coming, and may refuse with a Problem."""
        self.place = path
        self._make_room = make_room
        self._db: sqlite3.Connection | None = None  # while it is locked

    def get(self, key: str) -> bytes | None:
        rows = self._select(f"SELECT {_VALUE} FROM records WHERE key = ?", key)
        return (rows[0][0] or b"") if rows else None

    def names(self, prefix: str) -> list[str]:
        query = f"SELECT {_KEY} FROM records WHERE key > ? AND key < ? ORDER BY key"
        rows = self._select(query, prefix, prefix + _LAST_CHARACTER)
        return [key.removeprefix(prefix) for (key,) in rows]

    def items(self, prefix: str) -> Iterator[tuple[str, bytes]]:
        """Read some at a time, so that a slow reader never keeps a game from being counted."""
        query = (
            f"SELECT {_KEY}, {_VALUE} FROM records WHERE key > ? AND key < ? ORDER BY key LIMIT ?"
        )
        after = prefix
        while rows := self._select(query, after, prefix + _LAST_CHARACTER, _AT_ONCE):
            yield from ((key, value or b"") for key, value in rows)
            if len(rows) < _AT_ONCE or rows[-1][0] <= after:  # a damaged file may be out of order
                return
            after = rows[-1][0]

    def _select(self, query: str, *values: object) -> list[Any]:
        if self._db:
            return self._db.execute(query, values).fetchall()
        if not os.path.exists(self.place):
            return []
        with open_database(self.place) as db:
            is_new = not version_of(db, VERSION, self.place)
            return [] if is_new else db.execute(query, values).fetchall()

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        with saving(self.place):
            os.makedirs(os.path.dirname(self.place), exist_ok=True)
        with open_database(self.place, _not_kept) as db:
            db.execute("BEGIN IMMEDIATE")  # no other process can write until the COMMIT
            if not version_of(db, VERSION, self.place):
                for statement in _CREATE:
                    db.execute(statement)
            self._db = db
            try:
                yield
            finally:
                self._db = None
            db.execute("COMMIT")

    def write(self, changes: Changes) -> None:
        assert self._db
        for key, value in changes.items():
            if value is None:
                self._db.execute("DELETE FROM records WHERE key = ?", (key,))
            else:
                self._db.execute("INSERT OR REPLACE INTO records VALUES (?, ?)", (key, value))
        # Nothing is kept before the COMMIT, so a refusal here undoes it all.
        pages: int = self._db.execute("PRAGMA page_count").fetchone()[0]
        with saving(self.place):
            growth = pages * _PAGE_BYTES - os.path.getsize(self.place)
        if growth > 0:
            self._make_room(growth)
