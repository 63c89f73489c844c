"""Every score, in SQLite."""

import contextlib
import itertools
import json
import os
import sqlite3
from collections.abc import Iterator
from typing import Any

from chagok.core import schema
from chagok.core.problem import Problem
from chagok.match.ranking import Score, Standing, TableKey, mode_of
from chagok.storage.files import naming, not_kept, saving

VERSION = 1
_MAX_INTEGER = 2**63 - 1
_CREATE = (
    """CREATE TABLE scores (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL, mode TEXT NOT NULL, level INTEGER NOT NULL, rules TEXT NOT NULL,
        label TEXT NOT NULL, merit INTEGER NOT NULL, score INTEGER NOT NULL,
        ticks INTEGER NOT NULL, pieces INTEGER NOT NULL, ending TEXT NOT NULL,
        statistics TEXT NOT NULL, splits TEXT NOT NULL, played TEXT NOT NULL,
        replay TEXT NOT NULL UNIQUE
    )""",
    "CREATE INDEX ladders ON scores (game, mode, level, rules, merit DESC, id)",
    f"PRAGMA user_version = {VERSION}",
)
_COLUMNS = (
    "game, mode, level, rules, label, merit, score, ticks, pieces, ending, statistics, splits, "
    "played, replay"
)
_IN_TABLE = "FROM scores WHERE game = ? AND mode = ? AND level = ? AND rules = ?"


class ScoreDatabase:
    def __init__(self, path: str) -> None:
        self._path = path

    def add(self, score: Score) -> Standing:
        """Enter a score. A game entered again, as may happen after a crash, counts once."""
        with saving(self._path):
            os.makedirs(os.path.dirname(self._path), exist_ok=True)
        merit, points = min(score.merit, _MAX_INTEGER), min(score.score, _MAX_INTEGER)
        row = (
            *(*score.table, score.label, merit, points, score.ticks, score.pieces, score.end),
            *(json.dumps(score.statistics), json.dumps(score.splits), score.played, score.replay),
        )
        with self._open(writing=True) as db:
            db.execute("BEGIN IMMEDIATE")
            if not _version(db):
                for statement in _CREATE:
                    db.execute(statement)
            db.execute("DELETE FROM scores WHERE replay = ?", (score.replay,))
            best = _best(db, score.table)
            count = f"SELECT count(*), total(merit >= ?) {_IN_TABLE}"
            others, ahead = db.execute(count, (merit, *score.table)).fetchone()
            marks = ", ".join("?" * len(row))
            db.execute(f"INSERT INTO scores ({_COLUMNS}) VALUES ({marks})", row)
            db.execute("COMMIT")
        return Standing(int(ahead) + 1, others + 1, best)

    def best(self, table: TableKey) -> Score | None:
        if not os.path.exists(self._path):
            return None
        with self._open() as db:
            return _best(db, table) if _version(db) else None

    def tables(self, most: int | None = None) -> list[list[Score]]:
        """Each table from its best down, the latest played first."""
        if not os.path.exists(self._path):
            return []
        query = (
            f"SELECT {_COLUMNS} FROM scores "
            "ORDER BY max(id) OVER (PARTITION BY game, mode, level, rules) DESC, merit DESC, id"
        )
        with self._open() as db:
            rows = db.execute(query) if _version(db) else ()
            return [
                [_score(row) for row in itertools.islice(its_rows, most)]
                for table, its_rows in itertools.groupby(rows, _table_of)
                if mode_of(table)  # a later release may have added modes; their scores stay, unseen
            ]

    @contextlib.contextmanager
    def _open(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            db = sqlite3.connect(self._path, timeout=10, isolation_level=None)
            with contextlib.closing(db), naming(self._path):
                yield db
        except sqlite3.Error as error:
            if writing:
                raise not_kept(error, self._path) from None
            raise Problem("cannot be read: {reason}", reason=error).at(self._path) from None


def _version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    schema.check_version(version, VERSION)
    return version


def _best(db: sqlite3.Connection, table: TableKey) -> Score | None:
    query = f"SELECT {_COLUMNS} {_IN_TABLE} ORDER BY merit DESC, id LIMIT 1"
    row = db.execute(query, table).fetchone()
    return _score(row) if row else None


def _table_of(row: tuple[Any, ...]) -> TableKey:
    game, mode, level, rules, *_ = row
    return TableKey(str(game), str(mode), level, rules)


def _score(row: tuple[Any, ...]) -> Score:
    label, merit, score, ticks, pieces, end, statistics, splits, played, replay = row[4:]
    try:
        return Score(
            _table_of(row),
            str(label),
            *(int(merit), int(score), int(ticks), int(pieces)),
            str(end),
            dict(json.loads(statistics)),
            tuple(map(int, json.loads(splits))),
            str(played),
            str(replay),
        )
    except (ValueError, TypeError):
        raise Problem("the score of {replay} is damaged", replay=replay) from None
