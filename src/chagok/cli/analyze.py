"""`chagok analyze`."""

import argparse
import io
import os
import sys
from typing import Any, cast

from chagok.blocks import analysis as blocks
from chagok.blocks.rules import LETTERS
from chagok.cli import jsonl
from chagok.cli.common import Session, print_text
from chagok.core.problem import Problem
from chagok.core.schema import OneOf, require
from chagok.core.text import MAX_TEXT_BYTES, decode
from chagok.match.games import GAMES
from chagok.storage.files import naming, read_bytes, reason
from chagok.ui.app import Translate

EXAMPLE = "chagok analyze blocks XX......../X...XXXXXX/XX.XXXXXXX --piece T"
PER_LINE = 6


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    add = parser.add_argument
    add("game", metavar="|".join(GAMES), help=say("the game"))
    add(
        "position",
        metavar="POSITION",
        nargs="?",
        help=say("a text file, or rows from the top with / between; else standard input"),
    )
    add("--piece", metavar="LETTER", help=say("draw every placement of this piece"))
    add("--jsonl", action="store_true", help=say("answer one JSON object a line"))


def run(session: Session, options: argparse.Namespace) -> int:
    OneOf(*GAMES).read(options.game, "analyze")
    if options.jsonl:
        with _open(options.position) as source:
            return jsonl.serve(source, _answer_blocks, session.say)
    piece = options.piece and OneOf(*LETTERS).read(options.piece, "--piece")
    place, text = _position(options.position)
    with naming(place):
        _show_blocks(text, piece, session.say)
    return 0


def _open(path: str | None) -> io.BufferedIOBase:
    if path in (None, "-"):
        return cast(io.BufferedIOBase, sys.stdin.buffer)
    try:
        return open(str(path), "rb")
    except OSError as error:
        raise Problem("cannot be read: {reason}", reason=reason(error)).at(path) from None


def _position(typed: str | None) -> tuple[str, str]:
    """Where a position came from, and its text."""
    if typed is None or typed == "-":
        if typed is None and sys.stdin.isatty():
            raise Problem("give a position, such as: {example}", example=EXAMPLE)
        place, data = "stdin", sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
    elif os.path.exists(typed) or typed.lower().endswith(".txt"):
        place, data = typed, read_bytes(typed, MAX_TEXT_BYTES)
    else:
        return "POSITION", typed
    with naming(place):
        if not data:
            raise Problem("empty")
        return place, decode(data)


def _answer_blocks(question: dict[str, Any]) -> dict[str, Any]:
    require(question, ("board", "piece"))
    return {
        "placements": blocks.placements(blocks.read_board(question["board"]), question["piece"])
    }


def _show_blocks(text: str, piece: str | None, say: Translate) -> None:
    board = blocks.read_board(text)
    for letter in piece or LETTERS:
        found = blocks.placements(board, letter)
        spins = [placement for placement in found if placement["spin"] != "none"]
        counts = say("{piece}: {count} placements, {spins} with a spin")
        print_text(counts.format(piece=letter, count=len(found), spins=len(spins)))
        drawn = found if piece else spins
        for start in range(0, len(drawn), PER_LINE):
            _draw(board.rows, board.width, drawn[start : start + PER_LINE])


def _draw(rows: tuple[str, ...], width: int, placements: list[dict[str, Any]]) -> None:
    """Small boards side by side, with each placement as @."""
    top = max(len(rows), *(y + 1 for placement in placements for _, y in placement["cells"]))
    print()
    for y in reversed(range(top)):
        row = rows[y] if y < len(rows) else "." * width
        pictures = (
            "".join("@" if [x, y] in placement["cells"] else cell for x, cell in enumerate(row))
            for placement in placements
        )
        print("  " + "  ".join(pictures))
    labels = (placement["spin"].replace("none", "").ljust(width) for placement in placements)
    print(("  " + "  ".join(labels)).rstrip())
