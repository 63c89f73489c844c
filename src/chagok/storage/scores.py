"""Every score, in SQLite.

All the scores are rows of one SQL table. A *score table*, as a player sees it, is the rows that
agree in game, mode, level and rules. `chagok.progress.tables` puts them in order.
"""

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterator

from chagok.core.problem import Problem
from chagok.match.ranking import Score, Standing, TableKey
from chagok.progress.tables import ScoreTables
from chagok.storage.database import open_database, version_of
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
        row = row_of(score)
        with open_database(self._path, not_kept) as db:
            db.execute("BEGIN IMMEDIATE")  # no other process can write until the COMMIT
            if not version_of(db, VERSION, self._path):
                for statement in _CREATE:
                    db.execute(statement)
            db.execute("DELETE FROM scores WHERE replay = ?", (score.replay,))
            tables = ScoreTables(ScoreRows(db, self._path))
            standing = tables.standing(score.table, int(row["merit"]))
            columns = ", ".join(row)
            placeholders = ", ".join(f":{column}" for column in row)
            db.execute(f"INSERT INTO scores ({columns}) VALUES ({placeholders})", row)
            db.execute("COMMIT")
        return standing

    def delete(self, replay: str) -> None:
        """Remove a game's score, if it has one."""
        if not os.path.exists(self._path):
            return
        with open_database(self._path, not_kept) as db:
            if version_of(db, VERSION, self._path):
                db.execute("DELETE FROM scores WHERE replay = ?", (replay,))

    @contextlib.contextmanager
    def reading(self) -> Iterator["ScoreRows"]:
        """No lock is held between two reads, so a slow reader never holds up a game's score."""
        if not os.path.exists(self._path):
            yield ScoreRows(None, self._path)
            return
        with open_database(self._path) as db:
            yield ScoreRows(db if version_of(db, VERSION, self._path) else None, self._path)

    def best(self, table: TableKey) -> Score | None:
        with self.reading() as rows:
            return ScoreTables(rows).best(table)

    def tables(self, most: int | None = None) -> list[list[Score]]:
        with self.reading() as rows:
            return ScoreTables(rows).tops(most)

    def personal_bests(self, most: int | None) -> list[Score]:
        with self.reading() as rows:
            return ScoreTables(rows).personal_bests(most)


class ScoreRows:
    """See `chagok.progress.tables.StoredScores`. With no database, there are no scores."""

    def __init__(self, db: sqlite3.Connection | None, path: str) -> None:
        self._db, self._path = db, path

    def latest(self) -> dict[TableKey, int]:
        query = "SELECT game, mode, level, rules, max(id) AS id FROM scores GROUP BY 1, 2, 3, 4"
        # A row whose level is damaged belongs to no table.
        rows = [row for row in self._select(query) if isinstance(row["level"], int)]
        return {_table_of(row): row["id"] for row in rows}

    def merits(self, table: TableKey) -> dict[int, int]:
        query = f"SELECT id, CAST(merit AS INTEGER) {_IN_TABLE}"
        return dict(self._db.execute(query, table)) if self._db else {}

    def score(self, score_id: int) -> Score | None:
        return self._one("id", score_id)

    def names(self) -> list[str]:
        """The replay's name of every score."""
        rows = self._db.execute("SELECT replay FROM scores") if self._db else ()
        return [str(name) for (name,) in rows]

    def named(self, replay: str) -> Score | None:
        return self._one("replay", replay)

    def _one(self, column: str, value: object) -> Score | None:
        rows = self._select(f"SELECT {_COLUMNS} FROM scores WHERE {column} = ?", value)
        with naming(self._path):
            return _score(rows[0]) if rows else None

    def _select(self, query: str, *values: object) -> list[sqlite3.Row]:
        if not self._db:
            return []
        cursor = self._db.cursor()
        cursor.row_factory = sqlite3.Row  # so that columns can be read by name
        return cursor.execute(query, values).fetchall()


def row_of(score: Score) -> dict[str, str | int]:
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
    return TableKey(str(row["game"]), str(row["mode"]), int(row["level"]), str(row["rules"]))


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
    except (ValueError, TypeError, OverflowError):
        raise Problem("the score of {replay} is damaged", replay=row["replay"]) from None
