"""Opening a database, bringing its tables up to date, and writing to it. All of this blocks.

Whatever differs between SQLite and PostgreSQL is in this file, or in a migration.
"""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError, SQLAlchemyError

from chagok.core.problem import Problem
from chagok.core.schema import check_version
from chagok.server.database.tables import metadata
from chagok.storage.files import locked, naming

FILE_NAME = "server.sqlite3"
VERSION_TABLE = "chagok_version"
FAILURES = SQLAlchemyError, OSError
WAIT_SECONDS = 4  # for a connection, a lock or one statement
_MIGRATIONS = str(Path(__file__).with_name("migrations"))
_WRITE_LOCK = int.from_bytes(b"chagok")  # any number that other programs are unlikely to use
_POSTGRESQL_SETTINGS = {
    "client_encoding": "utf8",
    "connect_timeout": str(WAIT_SECONDS),
    "keepalives_idle": "5",  # these three notice a machine that has vanished
    "keepalives_interval": "2",
    "tcp_user_timeout": "10000",
    # The second of these frees the write lock if the process that holds it hangs.
    # The third says that the disk does not spin. Or it would read every player to find a thousand.
    "options": (
        f"-c statement_timeout={WAIT_SECONDS}s -c idle_in_transaction_session_timeout=10s"
        " -c random_page_cost=1.1"
    ),
}


def database_url(given: str | None, folder: str) -> URL:
    """Read `--database`. Without it, the database is a file in the server's folder."""
    if given is None:
        return URL.create("sqlite", database=os.path.join(folder, FILE_NAME))
    # The message does not quote the URL, which may hold a password.
    problem = Problem("not a database's URL; one looks like postgresql://user@localhost/chagok")
    try:
        url = make_url(given.strip())
    except (ArgumentError, ValueError):
        raise problem.at("--database") from None
    backend = url.get_backend_name().lower()
    if backend in ("postgresql", "postgres") and "@" not in (url.host or ""):
        settings = {**_POSTGRESQL_SETTINGS, **url.query}
        return url.set(drivername="postgresql+psycopg", query=settings)
    if backend == "sqlite" and url.database and url.database != ":memory:" and not url.host:
        return URL.create("sqlite", database=os.path.abspath(url.database))
    raise problem.at("--database")


def make_engine(url: URL) -> Engine:
    """An engine is a pool of connections. It makes none until one is needed."""
    if url.get_backend_name() == "postgresql":
        return create_engine(url, hide_parameters=True, pool_pre_ping=True)
    # With no isolation level, Python's sqlite3 leaves it to us to begin transactions.
    settings = {"isolation_level": None, "timeout": WAIT_SECONDS}
    engine = create_engine(url, hide_parameters=True, connect_args=settings)
    event.listen(engine, "connect", _enforce_foreign_keys)
    return engine


def _enforce_foreign_keys(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")


def file_of(engine: Engine) -> str | None:
    """The path of an SQLite database, or None for PostgreSQL."""
    return engine.url.database if engine.name == "sqlite" else None


def reason_for(error: Exception) -> str:
    """One of the `FAILURES` in a line, without the query or any of its values."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).strip().partition("\n")[0]


@contextlib.contextmanager
def writing(engine: Engine, wait_for_ever: bool = False) -> Iterator[Connection]:
    """A transaction, which is undone if its `with` block raises.

    Only one runs at a time, among all of a server's processes. So it can look at something and
    then change it, and nobody else can have changed it in between. Readers never wait for it.
    """
    with engine.begin() as connection:
        if engine.name == "sqlite":
            connection.execute(text("BEGIN IMMEDIATE"))
        else:
            if wait_for_ever:
                _lift_time_limits(connection)
            connection.execute(text(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})"))
        yield connection


@contextlib.contextmanager
def snapshot(engine: Engine, patient: bool = True) -> Iterator[Connection]:
    """A connection that sees the database as it was at one moment.

    If it is `patient`, it may take as long as it likes.
    """
    with engine.connect() as connection:
        if engine.name == "sqlite":
            connection.execute(text("BEGIN"))
        else:
            connection.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"))
            if patient:
                _lift_time_limits(connection)
        yield connection


def _lift_time_limits(connection: Connection) -> None:
    connection.execute(text("SET LOCAL statement_timeout = 0"))
    connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))


def renew_statistics(connection: Connection) -> None:
    """PostgreSQL chooses how to answer a query by what it last saw of the tables."""
    if connection.engine.name == "postgresql":
        connection.execute(text(f"ANALYZE {', '.join(metadata.tables)}"))


# The numbers that tables give to their rows


def last_id(connection: Connection, table: Table) -> int:
    """The highest that this table has given out, or 0 if it does not keep count."""
    if connection.engine.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :name"
    else:
        query = "SELECT pg_sequence_last_value(CAST(:name AS regclass))"
    counter = _counter_of(connection, table)
    return int(connection.scalar(text(query), {"name": counter}) or 0) if counter else 0


def skip_ids(connection: Connection, table: Table, highest: int) -> None:
    """See that this table gives out only numbers above this one from now on."""
    counter = {"name": _counter_of(connection, table), "highest": highest}
    if not counter["name"] or highest <= last_id(connection, table):
        return
    if connection.engine.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), counter)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :highest)"), counter)
    else:
        connection.execute(text("SELECT setval(CAST(:name AS regclass), :highest)"), counter)


def _counter_of(connection: Connection, table: Table) -> str | None:
    """The name by which the database knows a table's count."""
    if table.autoincrement_column is None:
        return None
    if connection.engine.name == "sqlite":
        return table.name
    names = {"table": table.name, "column": table.autoincrement_column.name}
    sequence: str | None = connection.scalar(
        text("SELECT pg_get_serial_sequence(:table, :column)"), names
    )
    return sequence


# Versions


@cache
def newest_version() -> int:
    """The number of the last migration."""
    return int(ScriptDirectory(_MIGRATIONS).get_current_head() or 0)


def version_of(connection: Connection) -> int:
    """0 for an empty database. Raises a `Problem` for one from a later release."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return 0
    version = str(connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}")))
    if not version.isdecimal():
        raise Problem("cannot be read: {reason}", reason=f"{VERSION_TABLE} = {version}")
    check_version(int(version), newest_version())
    return int(version)


def upgrade(engine: Engine) -> None:
    """Make the tables, or bring them up to date. Several processes may do this at once.

    A database that is damaged or too new raises a `Problem`, and is left as it was. One that is
    only out of reach raises one of the `FAILURES`.
    """
    with naming(file_of(engine) or "--database"):
        try:
            _upgrade(engine)
        except OperationalError:
            raise
        except DBAPIError as error:
            raise Problem("cannot be read: {reason}", reason=reason_for(error)) from None


def _upgrade(engine: Engine) -> None:
    path = file_of(engine)
    if path:
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
    with engine.connect() as connection:
        if version_of(connection) == newest_version():
            return
    if not path:
        _require_unicode(engine)
        migrate(engine, newest_version())
        return
    # With a write-ahead log, reading never waits for writing. SQLite fails if two processes turn
    # it on at once, so they take turns.
    with locked(path + ".lock"):
        with engine.connect() as connection:
            connection.execute(text("PRAGMA journal_mode = WAL"))
        migrate(engine, newest_version())


def _require_unicode(engine: Engine) -> None:
    """Names can be in any script. SQL_ASCII will do, since it keeps whatever bytes it is given."""
    with engine.connect() as connection:
        encoding = connection.scalar(text("SHOW server_encoding"))
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise Problem("its encoding is {encoding}; make one with UTF8", encoding=encoding)


def migrate(engine: Engine, version: int) -> None:
    """It is all one transaction, so a process that is killed half way changes nothing."""
    config = Config()
    config.set_main_option("script_location", _MIGRATIONS.replace("%", "%%"))
    with writing(engine, wait_for_ever=True) as connection:
        if version_of(connection) < version:  # another process may have just done it
            config.attributes.update(
                connection=connection, target_metadata=metadata, version_table=VERSION_TABLE
            )
            command.upgrade(config, str(version))
