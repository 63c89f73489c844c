"""The backup's format: lines of JSON, in gzip. docs/formats.md describes it.

    {"chagok_backup": 1, "schema": 4, "made": "2027-01-31T18:05:00Z"}
    {"table": "players", "columns": ["id", "name"], "last_id": 2}
    [1, "Mina"]
    [2, "Jo"]
    {"table": ...
    {"end": 2}

Nothing here knows of any one table, or holds more than a row at a time.
"""

import base64
import contextlib
import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from math import isfinite
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Column, Table

from chagok.core.problem import Problem
from chagok.core.schema import WholeNumber, brief, check_version
from chagok.core.text import parse_json
from chagok.storage.files import reason

VERSION = 1
MAX_LINE_BYTES = 64 * 1024 * 1024  # which the largest replay fits in
_FIRST_BYTES = b'{"chagok_backup":'
_NUMBER = WholeNumber(1, 2**31 - 1)


class TableStart(NamedTuple):
    """The rows that follow are this table's."""

    table: str
    columns: tuple[str, ...]
    last_id: int  # the highest number that it has given out, even to a row that has gone


Row = tuple[Any, ...]
Item = TableStart | Row  # a database's contents are a stream of these

# Writing


def packed(schema: int, made: str, items: Iterable[Item]) -> Iterator[bytes]:
    """The file's bytes, a piece at a time."""
    # The quickest level will do: most of a backup is replays, which are compressed already.
    packer, rows = zlib.compressobj(1, wbits=16 + zlib.MAX_WBITS), 0
    yield packer.compress(_line({"chagok_backup": VERSION, "schema": schema, "made": made}))
    for item in items:
        if isinstance(item, TableStart):
            yield packer.compress(_line(item._asdict()))
        else:
            rows += 1
            yield packer.compress(_line(item))
    yield packer.compress(_line({"end": rows})) + packer.flush()


_ENCODER = json.JSONEncoder(
    separators=(",", ":"), default=lambda data: base64.b64encode(data).decode()
)


def _line(value: object) -> bytes:
    return _ENCODER.encode(value).encode() + b"\n"


# Reading


def is_backup(path: str) -> bool:
    """Whether a file begins as a backup does."""
    with contextlib.suppress(OSError, EOFError, zlib.error), gzip.open(path) as file:
        return file.read(len(_FIRST_BYTES)) == _FIRST_BYTES
    return False


def schema_of(path: str) -> int:
    """The version of the tables that a backup was made from. May raise a `Problem`."""
    with _opened(path) as file:
        header = parse_json(file.readline(1000))
    assert isinstance(header, dict)  # since it begins with a brace
    check_version(int(_NUMBER.read(header["chagok_backup"], "chagok_backup")), VERSION)
    return int(_NUMBER.read(header.get("schema"), "schema"))


def read_items(path: str, tables: list[Table]) -> Iterator[Item]:
    """A backup's contents, which must be those of these tables. May raise a `Problem`.

    It is known to be whole only once the last item has been taken.
    """
    checker = _Checker(tables)
    with _opened(path) as file:
        file.readline(1000)
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), b""), 2):
            try:
                item = checker.item_in(line)
            except Problem as problem:
                raise Problem("line {line}: {cause}", line=number, cause=problem.phrase) from None
            if item is not None:
                yield item
    if not checker.has_ended:
        raise Problem("the backup is cut short")


@contextlib.contextmanager
def _opened(path: str) -> Iterator[gzip.GzipFile]:
    try:
        with open(path, "rb") as raw, gzip.GzipFile(fileobj=raw) as file:
            if not is_backup(path):
                raise Problem("not a backup from chagok admin")
            yield file
    except FileNotFoundError:
        raise Problem("no such file") from None
    except EOFError:
        raise Problem("the backup is cut short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise Problem("the backup is damaged: {reason}", reason=error) from None
    except OSError as error:
        raise Problem("cannot be read: {reason}", reason=reason(error)) from None


class _Field:
    """What one column may hold. Both databases must be able to take it."""

    def __init__(self, column: Column[Any]) -> None:
        self._name = f"{column.table.name}.{column.name}"
        self._type = column.type.python_type
        self._may_be_null = column.nullable
        self._limit = 2**63 if isinstance(column.type, BigInteger) else 2**31

    def read(self, value: Any) -> Any:
        if value is None and self._may_be_null:
            return None
        if self._type is bytes and isinstance(value, str):
            with contextlib.suppress(ValueError):
                return base64.b64decode(value, validate=True)
        elif type(value) is self._type and self._fits(value):
            return value
        raise Problem("{value} does not belong there", value=brief(value)).at(self._name)

    def _fits(self, value: Any) -> bool:
        if isinstance(value, str):  # half of a surrogate pair is lost by the encoding
            return "\0" not in value and value.encode(errors="ignore").decode() == value
        return bool(isfinite(value) if type(value) is float else abs(value) < self._limit)


class _Checker:
    """Takes each line after the first, and checks that it belongs where it is."""

    def __init__(self, tables: list[Table]) -> None:
        self.has_ended = False
        self._to_come = {table.name: table for table in tables}
        self._fields: list[_Field] = []
        self._rows = 0

    def item_in(self, line: bytes) -> Item | None:
        """None for the last line."""
        if len(line) == MAX_LINE_BYTES:
            raise Problem("larger than the limit of {limit} kB", limit=MAX_LINE_BYTES // 1024)
        value = parse_json(line)
        if self.has_ended:
            raise Problem("not expected here")
        if isinstance(value, list) and self._fields and len(value) == len(self._fields):
            self._rows += 1
            return tuple(
                [field.read(each) for field, each in zip(self._fields, value, strict=True)]
            )
        if isinstance(value, dict) and "table" in value:
            return self._start(value)
        if value != {"end": self._rows} or self._to_come:
            raise Problem("not expected here")
        self.has_ended = True
        return None

    def _start(self, start: dict[str, Any]) -> TableStart:
        table, names = self._to_come.pop(str(start["table"]), None), start.get("columns")
        if table is None or not isinstance(names, list):
            raise Problem("not expected here").at(brief(start["table"]))
        if sorted(map(repr, names)) != sorted(map(repr, table.columns.keys())):
            raise Problem("not expected here").at(f"{table.name}.columns")
        self._fields = [_Field(table.columns[name]) for name in names]
        last_id = WholeNumber(0, _NUMBER.high - 1).read(start.get("last_id"), "last_id")
        return TableStart(table.name, tuple(names), int(last_id))
