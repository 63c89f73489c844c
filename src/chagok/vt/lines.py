"""Several lines of text as one thing, which can be padded and set beside others."""

from typing import NamedTuple

from chagok.vt.colour import PLAIN, Look, Style
from chagok.vt.text import EMPTY, Line, line_width

Lines = list[Line]
TIGHT, USUAL, ROOMY = 0, 1, 2
UNLIMITED = 10_000  # rows


class Space(NamedTuple):
    """The room that one part of a page has."""

    look: Look
    columns: int
    size: int = USUAL  # how large pictures and cards are: TIGHT, USUAL or ROOMY
    rows: int = UNLIMITED  # only a list looks at this, and scrolls to fit


def width_of(lines: Lines) -> int:
    return max(map(line_width, lines), default=0)


def boxed(lines: Lines, columns: int, rows: int, paper: Style = PLAIN) -> Lines:
    """Put each line in the middle of so many columns, and all of them in the middle of the rows."""
    spare_rows = max(0, rows - len(lines))
    lines = [EMPTY] * (spare_rows // 2) + lines + [EMPTY] * (spare_rows - spare_rows // 2)
    spares = [max(0, columns - line_width(line)) for line in lines]
    return [
        ((" " * (spare // 2), paper), *line, (" " * (spare - spare // 2), paper))
        for line, spare in zip(lines, spares, strict=True)
    ]


def side_by_side(pieces: list[Lines], gap: int, paper: Style = PLAIN) -> Lines:
    pieces = [piece for piece in pieces if piece]
    rows = max(map(len, pieces), default=0)
    joined = [EMPTY] * rows
    for number, piece in enumerate(pieces):
        between: Line = ((" " * gap, paper),) if number else ()
        lines = boxed(piece, width_of(piece), rows, paper)
        joined = [before + between + line for before, line in zip(joined, lines, strict=True)]
    return joined


def stacked(pieces: list[Lines], gap: int = 1) -> Lines:
    return [line for piece in pieces if piece for line in [EMPTY] * gap + piece][gap:]
