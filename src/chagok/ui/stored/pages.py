"""What is kept beside a saved practice game, so that it still has its fumen's pages."""

from typing import NamedTuple

from chagok.core import schema
from chagok.core.problem import Problem
from chagok.core.text import parse_json

VERSION = 1
MAX_PAGES_BYTES = 1024 * 1024  # enough for the longest position, with every character escaped


class PastedPages(NamedTuple):
    """The text is kept, and not the pages, since thousands of them fit in a short fumen."""

    text: str  # as it was pasted
    page: int  # that the player has turned to, from 0


def write_pages(pages: PastedPages) -> bytes:
    import json

    return json.dumps({"version": VERSION} | pages._asdict()).encode()


def read_pages(data: bytes) -> PastedPages:
    record = parse_json(data)
    if isinstance(record, dict):
        schema.take_version(record, VERSION)
    match record:
        case {"text": str(text), "page": int(page)}:
            return PastedPages(text, page)
    raise Problem("damaged")
