"""Finding a POSITION: typed out, in a file, or on standard input."""

import os
import sys

from chagok.core.problem import Problem
from chagok.core.schema import WholeNumber
from chagok.core.text import MAX_TEXT_BYTES, decode
from chagok.match.games import Rules
from chagok.match.positions import PositionPage, read_position_pages
from chagok.storage.files import naming, read_bytes


def load_pages(typed: str, rules: Rules) -> tuple[PositionPage, ...]:
    place, text = find_text(typed)
    with naming(place):
        return read_position_pages(text, rules)


def page_number(typed: str | None, pages: tuple[PositionPage, ...]) -> int:
    return 1 if typed is None else int(WholeNumber(1, len(pages)).read(typed, "--page"))


def find_text(typed: str) -> tuple[str, str]:
    """Where a position came from, and its text."""
    if typed == "-":
        place, data = "stdin", sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
    # Unlike pathlib, this says no to a fumen that is too long for a file's name.
    elif os.path.exists(typed) or _named_like_a_file(typed):
        place, data = typed, read_bytes(typed, MAX_TEXT_BYTES)
    else:
        return "POSITION", typed
    with naming(place):
        if not data:
            raise Problem("empty")
        return place, decode(data)


def _named_like_a_file(typed: str) -> bool:
    return typed.lower().endswith((".txt", ".fumen")) and "://" not in typed
