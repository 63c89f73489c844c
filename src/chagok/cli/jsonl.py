"""Questions and answers as JSON lines."""

import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator
from typing import Any

from chagok.cli.common import complain
from chagok.core.problem import Problem, Translate
from chagok.core.text import MAX_TEXT_BYTES, encoding_of, parse_json

Answer = Callable[[dict[str, Any]], dict[str, Any]]


def serve(source: io.BufferedIOBase, answer: Answer, say: Translate) -> int:
    """Answer each line as it comes. A bad one gets an error, and the rest go on."""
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
    """Lines as they arrive, in any Unicode encoding. One over the limit comes as None."""
    data = source.read(4)
    decoder = codecs.getincrementaldecoder(encoding_of(data))("replace")
    pending, overlong, after_return = "", False, False
    while data:
        if text := decoder.decode(data):
            fresh = text.removeprefix("\n") if after_return else text
            after_return = text.endswith("\r")
            *whole, pending = (pending + fresh.replace("\r\n", "\n").replace("\r", "\n")).split(
                "\n"
            )
            for line in whole:
                yield None if overlong or len(line) > MAX_TEXT_BYTES else line
                overlong = False
            if len(pending) > MAX_TEXT_BYTES:
                pending, overlong = "", True
        data = source.read1(MAX_TEXT_BYTES)
    if pending or overlong:
        yield None if overlong else pending
