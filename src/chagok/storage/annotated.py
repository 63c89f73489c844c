"""A record as TOML that explains itself."""

from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import Table

from chagok.core import schema


def annotated_toml(record: NamedTuple, table: dict[str, Any], heading: str = "") -> str:
    document = tomlkit.document()
    if heading:
        document.add(tomlkit.comment(heading))
    _fill(document, record, table)
    return tomlkit.dumps(document)


def _fill(out: tomlkit.TOMLDocument | Table, record: NamedTuple, table: dict[str, Any]) -> None:
    described = {field.name: field for field in schema.fields(record)}
    # TOML wants a table's own values before the tables inside it.
    for key, value in sorted(table.items(), key=lambda item: isinstance(item[1], dict)):
        field = described.get(key, schema.Field(key, None, ""))
        target = tomlkit.table() if isinstance(value, dict) else out
        if field.about:
            span = (
                f" ({field.kind.low}-{field.kind.high})"
                if isinstance(field.kind, schema.WholeNumber)
                else ""
            )
            target.add(tomlkit.comment(field.about + span))
        if isinstance(value, dict) and not field.kind:
            _fill(target, getattr(record, key), value)
        elif isinstance(value, dict):
            target.update(value)
        out.add(key, target if isinstance(value, dict) else value)
