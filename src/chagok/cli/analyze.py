"""`chagok analyze`."""

import argparse
import io
import os
import sys
from typing import Any, cast

from chagok.blocks import analysis as blocks
from chagok.blocks.rules import LETTERS
from chagok.chains import analysis as chains
from chagok.cli import jsonl
from chagok.cli.common import Context
from chagok.cli.pictures import show_chain, show_placements
from chagok.core.problem import Problem
from chagok.core.schema import OneOf, require
from chagok.core.text import MAX_TEXT_BYTES, decode
from chagok.match.games import GAMES
from chagok.storage.files import naming, read_bytes, reason
from chagok.ui.app import Translate

EXAMPLES = {
    "blocks": "chagok analyze blocks XX......../X...XXXXXX/XX.XXXXXXX --piece T",
    "chains": "chagok analyze chains .G..../.RG.../.RG.../RRG...",
}
EXAMPLE = "\n  ".join(EXAMPLES.values())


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


def run(context: Context, options: argparse.Namespace) -> int:
    is_blocks = OneOf(*GAMES).read(options.game, "analyze") == "blocks"
    if options.piece is not None and not is_blocks:
        raise Problem("this is for Blocks").at("--piece")
    if options.jsonl:
        with _open(options.position) as source:
            return jsonl.serve(source, _answer_blocks if is_blocks else _answer_chains, context.say)
    piece = options.piece and OneOf(*LETTERS).read(options.piece, "--piece")
    place, text = _position(options.position, EXAMPLES["blocks" if is_blocks else "chains"])
    with naming(place):
        if is_blocks:
            show_placements(text, piece, context.say)
        else:
            show_chain(text, context.say)
    return 0


def _open(path: str | None) -> io.BufferedIOBase:
    if path in (None, "-"):
        return cast(io.BufferedIOBase, sys.stdin.buffer)
    try:
        return open(str(path), "rb")
    except OSError as error:
        raise Problem("cannot be read: {reason}", reason=reason(error)).at(path) from None


def _position(typed: str | None, example: str) -> tuple[str, str]:
    """Where a position came from, and its text."""
    if typed is None or typed == "-":
        if typed is None and sys.stdin.isatty():
            raise Problem("give a position, such as: {example}", example=example)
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


def _answer_chains(question: dict[str, Any]) -> dict[str, Any]:
    require(question, ("field",))
    return chains.chain(chains.read_field(question["field"]))
