"""Reading text that people wrote: its encoding, TOML, JSON, and boards drawn in letters."""

from collections.abc import Iterable
from typing import Any

from chagok.core.problem import Problem

MAX_TEXT_BYTES = 64 * 1024
MAX_TOML_LINE = 4000


def decode(data: bytes, limit: int = MAX_TEXT_BYTES) -> str:
    """Turn a file's bytes into text whose lines end in a line feed.

    The file may be UTF-8, UTF-16 or UTF-32, with or without a byte order mark.
    """
    import json

    if len(data) > limit:
        raise Problem("larger than the limit of {limit} kB", limit=limit // 1024)
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Problem("line {line} is not UTF-8 text; save it as UTF-8", line=line) from None
    # Text copied from a web page has no-break spaces, which look like any other.
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def parse_toml(text: str) -> dict[str, Any]:
    """Read a TOML document. Whatever is wrong with it is raised as a Problem."""
    import tomllib

    for number, line in enumerate(text.split("\n"), 1):
        # tomllib's time grows with the square of a dotted key's length.
        if len(line) > MAX_TOML_LINE:
            raise Problem(
                "line {line} is longer than {limit} characters", line=number, limit=MAX_TOML_LINE
            )
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Problem("nested too deeply") from None
    except ValueError as error:
        raise Problem("not valid TOML: {reason}", reason=error) from None


def parse_json(text: str | bytes) -> object:
    """Read a JSON value. Whatever is wrong with it is raised as a Problem."""
    import json

    try:
        return json.loads(text)
    except RecursionError:
        raise Problem("nested too deeply") from None
    except ValueError as error:
        raise Problem("not valid JSON: {reason}", reason=error) from None


def read_rows(rows: object, letters: str, width: int, height: int) -> tuple[str, ...]:
    """Check a position drawn from the top down, and give its rows from the floor up."""
    if isinstance(rows, str):
        rows = rows.replace("/", "\n").splitlines()
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise Problem("must be a list of rows, each a string")
    drawn = [cells for row in rows if (cells := "".join(row.split()).upper())]
    for number, row in enumerate(drawn, 1):
        if stray := row.strip("." + letters):
            raise Problem(
                "row {row} has the letter {letter}; use . or one of {letters}",
                row=number,
                letter=stray[0],
                letters=letters,
            )
        if len(row) != width:
            raise Problem(
                "row {row} is {found} cells wide; it must be {width}",
                row=number,
                found=len(row),
                width=width,
            )
    stack = stack_of(reversed(drawn))
    if len(stack) > height:
        raise Problem("has {found} rows; the most is {height}", found=len(stack), height=height)
    return stack


def stack_of(rows: Iterable[str]) -> tuple[str, ...]:
    """Take rows from the floor up, and give them without the empty ones on top."""
    stack = list(rows)
    while stack and not stack[-1].strip("."):
        stack.pop()
    return tuple(stack)
