"""Reads and writes `config.toml`.

Players edit this file too, and several games may be open at once. So saving takes a lock, reads
the file afresh, and changes only the values that the player changed. Comments survive.
"""

import errno
import os
from typing import Any

from chagok.core import schema
from chagok.core.problem import MachineProblem
from chagok.core.text import MAX_TEXT_BYTES, decode, parse_toml
from chagok.storage.files import locked, naming, read_bytes, reason, write_atomically
from chagok.ui.stored.settings import SETTINGS_VERSION, Settings, read_settings, write_settings


def load_settings(path: str) -> Settings:
    """Read the settings, or give the defaults if there is no file."""
    return check_settings(path) if os.path.exists(path) else Settings()


def check_settings(path: str) -> Settings:
    """Read the settings from a file that must be there."""
    _, settings = _read(path)
    return settings


def _read(path: str) -> tuple[str, Settings]:
    data = read_bytes(path, MAX_TEXT_BYTES)
    with naming(path):
        text = decode(data)
        return text, read_settings(parse_toml(text))


def save_settings(path: str, before: Settings, after: Settings) -> None:
    """Write the values that differ between `before` and `after`, and leave the rest alone."""
    try:
        with locked(os.path.join(os.path.dirname(path), ".config.lock")):
            write_atomically(path, _edited(path, before, after).encode())
    except OSError as error:
        message = MachineProblem(
            "Settings are not being kept: {reason} ({path})", reason=reason(error), path=path
        )
        raise message from None


def _edited(path: str, before: Settings, after: Settings) -> str:
    """Give the file's new text."""
    import tomlkit

    from chagok.storage.annotated import annotated_toml

    if not os.path.exists(path):
        return annotated_toml(after, write_settings(after))
    if not os.access(path, os.W_OK):  # replacing the file would get round its permissions
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    text, current = _read(path)  # this raises for a bad file, which is then left as it is
    document = tomlkit.parse(text)
    # Bindings must agree with each other, so they are replaced together or not at all.
    for tables in ("keys",), ("player1", "player2"), ("pad1",), ("pad2",):
        if any(getattr(before, name) != getattr(after, name) for name in tables):
            before = before.changed(**{name: getattr(current, name) for name in tables})
    if schema.take_version(parse_toml(text), SETTINGS_VERSION) == 1:
        # From now on Chains has its own handling, which must not follow a change to the other.
        _edit(document, write_settings(Settings()) | {"version": 1}, _upgraded(current))
    _edit(document, write_settings(before), write_settings(after))
    text = tomlkit.dumps(document)
    with naming(path):
        read_settings(parse_toml(text))  # never write a file that we could not read back
    return text


def _upgraded(settings: Settings) -> dict[str, Any]:
    """The defaults, but for what a file of version 1 needs to keep its meaning."""
    return write_settings(Settings(chains_handling=settings.chains_handling))


def _edit(table: Any, before: dict[str, Any], after: dict[str, Any]) -> None:
    """Change a TOML table where `before` and `after` differ, keeping how its keys are spelt."""
    typed = {schema.word(key): key for key in table}
    for name in {**before, **after}:
        if before.get(name) == after.get(name):
            continue
        key = typed.get(name, name)
        if name not in after:
            table.pop(key, None)
        elif isinstance(after[name], dict):
            if key not in table:
                table[key] = {}
            _edit(table[key], before[name], after[name])
        else:
            table[key] = after[name]
