"""What all rule sets have in common, and how rules can change between releases.

A replay is only its inputs, so a corrected rule would make old replays play out differently.
To prevent that, every match records the **revision** of the rules that it was played under, and
every revision stays playable. To correct a rule:

1. Raise `NEWEST_REVISION`, unless that has been done since the last release.
2. If the correction needs a new key in the rules, mark the key with `Added`.
3. If it changes a built-in rule set, keep the old set in its game's `earlier_rule_sets`.
4. If it is not a matter of data at all, let the game look at `setup.revision`.

docs/architecture.md has an example, and `net/revisions.py` says how an online room chooses.
"""

from typing import Any, NamedTuple, TypeVar

from chagok.core import schema

FIRST_REVISION = 1
NEWEST_REVISION = 2

Record = TypeVar("Record", bound=NamedTuple)


class Added(NamedTuple):
    """Marks a key that older revisions lack. It goes in the key's annotation:

    clutch: Annotated[bool, Flag(), "What it means.", Added(2, before=False)] = False
    """

    revision: int
    before: object  # the value with which the game plays as it did until then


class OnlyIfUsed:
    """Marks a key that came with version 2 of the rule file, and whose default changes nothing.

    Replays and messages leave it out while it has that default. So it needs no revision, and an
    older release can still read every game that does not use it.
    """


def uses_version_2(record: NamedTuple) -> bool:
    """Whether any key that is marked `OnlyIfUsed` has been given a value."""
    for field, value in zip(schema.fields(record), record, strict=True):
        if OnlyIfUsed in field.notes:
            if not _is_unused(record, field):
                return True
        elif not field.kind and uses_version_2(value):
            return True
    return False


def _is_unused(record: NamedTuple, field: schema.Field) -> bool:
    name = field.name
    return OnlyIfUsed in field.notes and getattr(record, name) == record._field_defaults[name]


def as_in_revision(record: Record, revision: int) -> Record:
    """The same rules, with every key that was added later set to how things were before it."""
    changes: dict[str, Any] = {}
    for field in schema.fields(record):
        if added := _added_after(field, revision):
            changes[field.name] = added.before
        elif not field.kind:
            changes[field.name] = as_in_revision(getattr(record, field.name), revision)
    return record._replace(**changes)


def with_same_change(record: Record, before: Record, after: Record) -> Record:
    """Change the record in every key in which `before` and `after` differ.

    This carries a correction over from a built-in rule set to a copy with, say, another size. If
    the copy has a value of its own for any of those keys, it is left as it is.
    """
    mine, old, new = schema.write(record), schema.write(before), schema.write(after)
    parts = [part for part in old if isinstance(old[part], dict)]
    changed = [
        (part, key) for part in parts for key in old[part] if old[part][key] != new[part][key]
    ]
    if any(mine[part][key] != old[part][key] for part, key in changed):
        return record
    changes: dict[str, dict[str, Any]] = {}
    for part, key in changed:
        changes.setdefault(part, {})[key] = new[part][key]
    return schema.read(changes, record)


def write_for_revision(record: NamedTuple, revision: int) -> dict[str, Any]:
    """A record as a table, with only the keys that a release of this revision can read."""
    table: dict[str, Any] = {}
    for field in schema.fields(record):
        if _added_after(field, revision) or _is_unused(record, field):
            continue
        value = getattr(record, field.name)
        if field.kind:
            table[field.name] = field.kind.write(value)
        else:
            table[field.name] = write_for_revision(value, revision)
    return table


def _added_after(field: schema.Field, revision: int) -> Added | None:
    for note in field.notes:
        if isinstance(note, Added) and note.revision > revision:
            return note
    return None


def nth(table: tuple[int, ...], index: int) -> int:
    """An entry of one of the rules' tables. The last entry goes on for ever."""
    return table[index] if index < len(table) else table[-1]
