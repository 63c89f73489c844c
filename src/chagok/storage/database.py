"""Opening one of our SQLite files, with errors that a player can read."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterator

from chagok.core import schema
from chagok.core.problem import Problem
from chagok.storage.files import naming


@contextlib.contextmanager
def open_database(
    path: str, not_kept: Callable[[object, str], Problem] | None = None
) -> Iterator[sqlite3.Connection]:
    """To write, give `not_kept`, which makes the Problem for a failure from its reason and path."""
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=10, isolation_level=None)) as db:
            yield db
    except sqlite3.Error as error:
        if not_kept:
            raise not_kept(error, path) from None
        raise Problem("cannot be read: {reason}", reason=error).at(path) from None


def version_of(db: sqlite3.Connection, newest: int, path: str) -> int:
    """Give 0 for a new, empty database. Raise a Problem for one from a later release."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    with naming(path):
        schema.check_version(version, newest)
    return version
