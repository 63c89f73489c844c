"""Finding a POSITION: typed out, in a file, or on standard input."""

import os
import sys

from chagok.core.position import PositionPage
from chagok.core.problem import Problem
from chagok.core.schema import WholeNumber
from chagok.core.text import MAX_TEXT_BYTES, decode
from chagok.match.positions import read_position_pages
from chagok.match.practice import with_room
from chagok.storage.files import naming, read_bytes
from chagok.ui import routes


def from_position(route: routes.Play, typed: str, page_typed: str | None) -> routes.Play:
    """The same game, unscored. Everyone with the first player's game and well starts from this."""
    if typed == "-":
        raise Problem("standard input is the keyboard here; name a file").at("--from")
    setup, first = route.setup, route.setup.seats[0]
    place, text = find_text(typed)
    with naming(place):
        pages = read_position_pages(text, first.rules)
    page = page_number(page_typed, pages) - 1
    with naming("--from"):
        start = with_room(pages[page].position, first.rules, first.seed)
    seats = []
    for seat in setup.seats:
        alike = seat.rules.game == first.rules.game and seat.rules.size == first.rules.size
        seats.append(seat._replace(start=start) if alike else seat)
    setup = setup._replace(seats=tuple(seats), scored=False)
    return route._replace(game=setup, pages=pages, page=page, pasted=text)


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
