"""Text that the first release can read.

That release refuses a whole message, or a whole replay, for one character that its Python's
`str.isprintable` refuses. The oldest Python that it runs on is 3.11. Later releases follow
`core/characters.py`, which allows much more.
"""

import json
import re
from functools import cache
from typing import Any

# A client that knows this revision of the rules also takes any text that we do.
ANY_TEXT_REVISION = 2


def older_text(text: str) -> str:
    """The text without the characters that the first release might refuse."""
    if text.isascii() and text.isprintable():
        return text
    return _refused().sub("", text)


def older_name(name: str, member: int) -> str:
    """The same for a member's name, which is never left empty."""
    from chagok.core.characters import without_invisible

    name = older_text(name).strip()
    return name if without_invisible(name) else f"Player {member}"


def older_message(data: bytes) -> bytes:
    """An encoded message, with `older_text` in place of every string in it."""
    # Only JSON messages hold text, and in those anything but ASCII is written with a \u.
    if not data.startswith(b"{") or b"\\u" not in data:
        return data
    return json.dumps(_older_value(json.loads(data)), separators=(",", ":")).encode()


def _older_value(value: Any) -> Any:
    if isinstance(value, str):
        return older_text(value)
    if isinstance(value, list):
        return [_older_value(item) for item in value]
    if isinstance(value, dict):
        table = {key: _older_value(item) for key, item in value.items()}
        if "member" in table and "name" in table:
            table["name"] = older_name(table["name"], table["member"])
        return table
    return value


@cache
def _refused() -> re.Pattern[str]:
    from chagok.net.unicode_14 import PRINTABLE

    ranges = ""
    for each in PRINTABLE.split():
        first, _, last = each.partition("-")
        ranges += rf"\U{first:0>8}-\U{last or first:0>8}"
    return re.compile(f"[^{ranges}]")
