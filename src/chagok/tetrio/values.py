"""Taking one value from a TETR.IO file, which may hold anything in its place."""

from typing import Any

from chagok.core.problem import Problem
from chagok.core.schema import WholeNumber

COUNT = WholeNumber(0, 2**53)


def read_count(table: dict[str, Any], key: str) -> int:
    if key not in table:
        raise Problem("missing").at(key)
    return int(COUNT.read(table[key], key))


def read_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def read_word(value: object) -> str:
    """One of TETR.IO's own words, in lower case."""
    return read_text(value).strip().lower()


def read_table(value: object, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Problem("missing, or not a table").at(key)
    return value


def read_list(value: object, key: str) -> list[Any]:
    if not isinstance(value, list):
        raise Problem("missing, or not a list").at(key)
    return value
