"""Writes a record, such as the settings or a rule set, as TOML that explains itself."""

from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import Table

from chagok.core import schema


def annotated_toml(record: NamedTuple, table: dict[str, Any], heading: str = "") -> str:
    """Write `table`, which holds the record's values, with each field's description above it."""
    document = tomlkit.document()
    if heading:
        document.add(tomlkit.comment(heading))
    _fill(document, record, table)
    return tomlkit.dumps(document)


def _fill(out: tomlkit.TOMLDocument | Table, record: NamedTuple, table: dict[str, Any]) -> None:
    described = {field.name: field for field in schema.fields(record)}
    # TOML wants a table's own values before the tables inside it.
    for key in sorted(table, key=lambda key: isinstance(table[key], dict)):
        field, value = described.get(key, schema.Field(key, None, "")), table[key]
        if not isinstance(value, dict):
            _describe(out, field)
            out.add(key, value)
            continue
        inner = tomlkit.table()
        _describe(inner, field)
        if field.kind:
            inner.update(value)
        else:  # a record inside the record, whose fields have descriptions of their own
            _fill(inner, getattr(record, key), value)
        out.add(key, inner)


def _describe(out: tomlkit.TOMLDocument | Table, field: schema.Field) -> None:
    if not field.about:
        return
    if isinstance(field.kind, schema.WholeNumber | schema.Tenths):
        out.add(tomlkit.comment(f"{field.about} ({field.kind.low}-{field.kind.high})"))
    else:
        out.add(tomlkit.comment(field.about))
