"""Writes a record, such as the settings or a rule set, as TOML that explains itself."""

from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import Table

from chagok.core import schema
from chagok.core.problem import Translate


def annotated_toml(
    record: NamedTuple, table: dict[str, Any], heading: str = "", say: Translate = str
) -> str:
    """Write `table`, which holds the record's values, with each field's description above it."""
    document = tomlkit.document()
    if heading:
        document.add(tomlkit.comment(heading))
    _fill(document, record, table, say)
    return tomlkit.dumps(document)


def _fill(
    out: tomlkit.TOMLDocument | Table, record: NamedTuple, table: dict[str, Any], say: Translate
) -> None:
    described = {field.name: field for field in schema.fields(record)}
    # TOML wants a table's own values before the tables inside it.
    for key in sorted(table, key=lambda key: isinstance(table[key], dict)):
        field, value = described.get(key, schema.Field(key, None, "")), table[key]
        if not isinstance(value, dict):
            _describe(out, field, say)
            out.add(key, value)
            continue
        inner = tomlkit.table()
        _describe(inner, field, say)
        if field.kind:
            inner.update({name: _on_one_line(item) for name, item in value.items()})
        else:  # a record inside the record, whose fields have descriptions of their own
            _fill(inner, getattr(record, key), value, say)
        out.add(key, inner)


def _on_one_line(value: object) -> object:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table


def _describe(out: tomlkit.TOMLDocument | Table, field: schema.Field, say: Translate) -> None:
    if not field.about:
        return
    if isinstance(field.kind, schema.WholeNumber | schema.Tenths):
        out.add(tomlkit.comment(f"{say(field.about)} ({field.kind.low}-{field.kind.high})"))
    else:
        out.add(tomlkit.comment(say(field.about)))
