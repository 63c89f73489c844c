"""Copying every table to a file, and back. It goes by the tables' metadata, so none is missed.

    backup     the database --`_contents`--> items --`packed`--> the file
    restore    the file --`read_items`--> items --`_load`--> the database

A backup of older tables is first loaded into a scratch database of that age. The usual migrations
bring that up to date, and its contents are then what is restored.
"""

import contextlib
import os
import tempfile
import time
from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import (
    Connection,
    Engine,
    LargeBinary,
    MetaData,
    Table,
    delete,
    func,
    insert,
    select,
)
from sqlalchemy.exc import IntegrityError

from chagok.core.problem import Problem
from chagok.core.schema import check_version
from chagok.server.accounts.queries import iso_time
from chagok.server.admin import backup_file
from chagok.server.admin.backup_file import Item, Row, TableStart
from chagok.server.database import engine, values
from chagok.server.database.tables import (
    address_uses,
    metadata,
    rating_counts,
    run_keys,
    server_values,
)
from chagok.storage.files import naming, write_atomically, writing

ROWS_AT_ONCE, REPLAYS_AT_ONCE = 2000, 20
# Each table comes after those that it refers to.
_TODAYS = [table for table in metadata.sorted_tables if table is not rating_counts]


def back_up(database: Engine, path: str) -> None:
    """Write the database as it is at one moment. It is not changed, nor even upgraded."""
    if os.path.exists(path) and not (os.path.isfile(path) and backup_file.is_backup(path)):
        raise Problem("it is there already and is not a backup, so it is left alone").at(path)
    with engine.snapshot(database) as db:
        version = engine.version_of(db)
        items = _contents(db, _tables_in(db))
        with writing(path):
            data = backup_file.packed(version, iso_time(int(time.time())), items)
            write_atomically(path, data, private=True)


def restore(database: Engine, path: str, replace: bool) -> None:
    """Make the database the same as a backup, or else change nothing and raise a `Problem`."""
    with naming(path):
        version = backup_file.schema_of(path)
        check_version(version, engine.newest_version())
    if version == engine.newest_version():
        # To read it through first takes longer, but holds up no server for a file that is no good.
        for _ in _items_in(path, _TODAYS):
            pass
        _replace_contents(database, _items_in(path, _TODAYS), path, replace)
        return
    with _scratch_database(version) as scratch:
        with engine.writing(scratch) as db:
            tables = _tables_in(db)
            _load(db, tables, _items_in(path, tables), path)
        engine.upgrade(scratch)
        with engine.snapshot(scratch) as db:
            _replace_contents(database, _contents(db, _TODAYS), path, replace)


def _items_in(path: str, tables: list[Table]) -> Iterator[Item]:
    with naming(path):
        yield from backup_file.read_items(path, tables)


@contextlib.contextmanager
def _scratch_database(version: int) -> Iterator[Engine]:
    with tempfile.TemporaryDirectory(prefix="chagok-restore-") as folder:
        scratch = engine.make_engine(engine.database_url(None, folder))
        try:
            engine.migrate(scratch, version)
            yield scratch
        finally:
            scratch.dispose()


def _tables_in(db: Connection) -> list[Table]:
    """Today's tables, or else the older ones that the database says it has."""
    if engine.version_of(db) == engine.newest_version():
        return _TODAYS
    older = MetaData()
    ours = {table.name for table in _TODAYS}
    older.reflect(db, only=lambda name, _: name in ours)
    return older.sorted_tables


def _rows_at_once(table: Table) -> int:
    has_replays = any(isinstance(column.type, LargeBinary) for column in table.columns)
    return REPLAYS_AT_ONCE if has_replays else ROWS_AT_ONCE


def _contents(db: Connection, tables: list[Table]) -> Iterator[Item]:
    for table in tables:
        yield TableStart(table.name, tuple(table.columns.keys()), engine.last_id(db, table))
        query = select(table).execution_options(yield_per=_rows_at_once(table))
        with db.execute(query) as rows:
            yield from map(tuple, rows)


def _replace_contents(database: Engine, items: Iterable[Item], path: str, replace: bool) -> None:
    """It is one transaction. Until that ends, a running server goes on reading the old data."""
    engine.upgrade(database)
    with engine.writing(database, wait_for_ever=True) as db:
        if not replace and _has_data(db):
            raise Problem("the database is not empty; back it up, then add --replace to discard it")
        for table in rating_counts, *reversed(_TODAYS):
            db.execute(delete(table))
        _load(db, _TODAYS, items, path)
        values.change_mark(db, values.BANS_MARK)
        values.change_mark(db, values.RESTORE_MARK)
        engine.renew_statistics(db)


def _has_data(db: Connection) -> bool:
    worth_keeping = set(_TODAYS) - {address_uses, run_keys, server_values}  # a server fills these
    return any(db.execute(select(table).limit(1)).first() for table in worth_keeping)


def _load(db: Connection, tables: list[Table], items: Iterable[Item], path: str) -> None:
    by_name, last_ids = {table.name: table for table in tables}, {}
    for start, rows in _batches(by_name, items):
        table = by_name[start.table]
        last_ids[table] = start.last_id
        if not rows:
            continue
        named: list[dict[str, Any]] = [dict(zip(start.columns, row, strict=True)) for row in rows]
        try:
            db.execute(insert(table), named)
        except IntegrityError as error:
            problem = Problem("the backup is damaged: {reason}", reason=engine.reason_for(error))
            raise problem.at(path) from None
    # No number is given out twice, even one from after the backup: the outbox may still name it.
    for table, last_id in last_ids.items():
        if table.autoincrement_column is not None:
            highest = db.scalar(select(func.max(table.autoincrement_column))) or 0
            engine.skip_ids(db, table, max(last_id, highest))


def _batches(
    tables: dict[str, Table], items: Iterable[Item]
) -> Iterator[tuple[TableStart, list[Row]]]:
    """Each table's rows, some at a time. Its first batch is empty, so that every table has one."""
    start, most = TableStart("", (), 0), 0
    rows: list[Row] = []
    for item in items:
        if rows and (isinstance(item, TableStart) or len(rows) == most):
            yield start, rows
            rows = []
        if isinstance(item, TableStart):
            start, most = item, _rows_at_once(tables[item.table])
            yield start, []
        else:
            rows.append(item)
    if rows:
        yield start, rows
