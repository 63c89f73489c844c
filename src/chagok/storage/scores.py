"""Every score, in SQLite.

All the scores are rows of one SQL table. A *score table*, as a player sees it, is the rows that
agree in game, mode, level and rules.
"""

import contextlib
import itertools
import json
import os
import sqlite3
from collections.abc import Iterator

from chagok.core import schema
from chagok.core.problem import Problem
from chagok.match.ranking import Score, Standing, TableKey, mode_of
from chagok.storage.files import naming, not_kept, saving

VERSION = 1
_MAX_INTEGER = 2**63 - 1  # the largest that SQLite can hold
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
        row = _row_of(score)
        with self._open(writing=True) as db:
            db.execute("BEGIN IMMEDIATE")  # no other process can write until the COMMIT
            if not _version(db):
                for statement in _CREATE:
                    db.execute(statement)
            db.execute("DELETE FROM scores WHERE replay = ?", (score.replay,))
            best = _best(db, score.table)
            count = f"SELECT count(*), total(merit >= ?) {_IN_TABLE}"
            others, ahead = db.execute(count, (row["merit"], *score.table)).fetchone()
            columns = ", ".join(row)
            placeholders = ", ".join(f":{column}" for column in row)
            db.execute(f"INSERT INTO scores ({columns}) VALUES ({placeholders})", row)
            db.execute("COMMIT")
        return Standing(int(ahead) + 1, others + 1, best)

    def delete(self, replay: str) -> None:
        """Remove a game's score, if it has one."""
        if not os.path.exists(self._path):
            return
        with self._open(writing=True) as db:
            if _version(db):
                db.execute("DELETE FROM scores WHERE replay = ?", (replay,))

    def best(self, table: TableKey) -> Score | None:
        if not os.path.exists(self._path):
            return None
        with self._open() as db:
            return _best(db, table) if _version(db) else None

    def tables(self, most: int | None = None) -> list[list[Score]]:
        """Give the best `most` scores of each table. The table that was played last comes first."""
        if not os.path.exists(self._path):
            return []
        # Ids only grow, so the highest id among a table's rows says how lately it was played.
        # Sorting by that also keeps each table's rows together, which `groupby` needs.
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
            db.row_factory = sqlite3.Row  # so that columns can be read by name
            with contextlib.closing(db), naming(self._path):
                yield db
        except sqlite3.Error as error:
            if writing:
                raise not_kept(error, self._path) from None
            raise Problem("cannot be read: {reason}", reason=error).at(self._path) from None


def _version(db: sqlite3.Connection) -> int:
    """Give 0 for a new, empty database. Raise a Problem for one from a later release."""
    version: int = db.execute("PRAGMA user_version").fetchone()["user_version"]
    schema.check_version(version, VERSION)
    return version


def _best(db: sqlite3.Connection, table: TableKey) -> Score | None:
    query = f"SELECT {_COLUMNS} {_IN_TABLE} ORDER BY merit DESC, id LIMIT 1"
    row = db.execute(query, table).fetchone()
    return _score(row) if row else None


def _row_of(score: Score) -> dict[str, str | int]:
    return {
        "game": score.table.game,
        "mode": score.table.mode,
        "level": score.table.level,
        "rules": score.table.rules,
        "label": score.label,
        "merit": min(score.merit, _MAX_INTEGER),
        "score": min(score.score, _MAX_INTEGER),
        "ticks": score.ticks,
        "pieces": score.pieces,
        "ending": score.end,
        "statistics": json.dumps(score.statistics),
        "splits": json.dumps(score.splits),
        "played": score.played,
        "replay": score.replay,
    }


def _table_of(row: sqlite3.Row) -> TableKey:
    return TableKey(str(row["game"]), str(row["mode"]), row["level"], row["rules"])


def _score(row: sqlite3.Row) -> Score:
    """SQLite lets any column hold any type, so each value is converted, in case of damage."""
    try:
        return Score(
            table=_table_of(row),
            label=str(row["label"]),
            merit=int(row["merit"]),
            score=int(row["score"]),
            ticks=int(row["ticks"]),
            pieces=int(row["pieces"]),
            end=str(row["ending"]),
            statistics=dict(json.loads(row["statistics"])),
            splits=tuple(map(int, json.loads(row["splits"]))),
            played=str(row["played"]),
            replay=str(row["replay"]),
        )
    except (ValueError, TypeError):
        raise Problem("the score of {replay} is damaged", replay=row["replay"]) from None
