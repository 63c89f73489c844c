"""Questions and answers as JSON lines: one object on each line, in and out."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from typing import Any

from chagok.cli.common import complain
from chagok.core.problem import Problem, Translate
from chagok.core.text import MAX_TEXT_BYTES, parse_json

Answer = Callable[[dict[str, Any]], dict[str, Any]]


def serve(source: io.BufferedIOBase, answer: Answer, say: Translate) -> int:
    """Answer each line as it comes, and give the exit status.

    A bad line is answered with an error, and the lines after it are still answered.
    """
    status = 0
    for number, line in enumerate(read_lines(source), 1):
        if line is not None and not line.strip():
            continue
        reply: dict[str, Any] = {"id": None}
        try:
            question = _question(line)
            reply = {"id": question["id"]} if "id" in question else {}
            reply |= answer(question)
        except Problem as problem:
            status = 2
            problem = Problem("line {line}: {cause}", line=number, cause=problem.phrase)
            reply = {"id": reply.get("id"), "error": problem.phrase.render(say)}
            complain(problem, say)
        sys.stdout.write(json.dumps(reply, separators=(",", ":")) + "\n")
        sys.stdout.flush()
    return status


def within_limit(line: str | None) -> str:
    """Give the text of a line from `read_lines`, or raise a Problem if it was too long."""
    if line is None:
        raise Problem("larger than the limit of {limit} kB", limit=MAX_TEXT_BYTES // 1024)
    return line.lstrip("\ufeff")


def _question(line: str | None) -> dict[str, Any]:
    question = parse_json(within_limit(line))
    if not isinstance(question, dict):
        raise Problem("must be one JSON object")
    question = {key.strip().lower(): value for key, value in question.items()}
    try:
        json.dumps(question.get("id"), allow_nan=False)
    except (ValueError, RecursionError):
        raise Problem("cannot be written back as JSON").at("id") from None
    return question


def read_lines(source: io.BufferedIOBase) -> Iterator[str | None]:
    """Give each line as soon as it arrives, without its ending. One that is too long is None.

    The text may be UTF-8, UTF-16 or UTF-32, which its first four bytes tell apart.
    """
    start = source.read(4)
    text = io.TextIOWrapper(_Rewound(start, source), json.detect_encoding(start), "replace")
    while line := text.readline(MAX_TEXT_BYTES + 1):
        if line.endswith("\n"):
            yield line.removesuffix("\n")
        elif len(line) <= MAX_TEXT_BYTES:  # the last line, where half a character may be left over
            yield line.removesuffix("\N{REPLACEMENT CHARACTER}")
        else:
            while line and not line.endswith("\n"):  # skip the rest of it, a piece at a time
                line = text.readline(MAX_TEXT_BYTES)
            yield None


class _Rewound(io.BytesIO):
    """A stream with the bytes that were read from it put back in front, as a pipe cannot seek."""

    def __init__(self, start: bytes, rest: io.BufferedIOBase) -> None:
        super().__init__(start)
        self._rest = rest

    def read1(self, size: int | None = -1) -> bytes:
        return super().read1(size) or self._rest.read1(size or -1)
