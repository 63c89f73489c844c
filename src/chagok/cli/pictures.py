"""The answers of `chagok analyze`, drawn in text for a person."""

from collections.abc import Sequence
from typing import Any

from chagok.blocks import analysis as blocks
from chagok.blocks.board import Board
from chagok.blocks.rules import LETTERS
from chagok.chains import analysis as chains
from chagok.cli.common import print_text
from chagok.core.problem import Translate
from chagok.match.diagram import spaced_queue
from chagok.match.games import Rules
from chagok.match.positions import PositionPage

PER_LINE = 6
QUEUE_SHOWN = 28


def show_page(pages: Sequence[PositionPage], number: int, rules: Rules, say: Translate) -> None:
    position, comment = pages[number - 1]
    lines = []
    if len(pages) > 1:
        lines.append(say("Page {page} of {pages}").format(page=number, pages=len(pages)))
    if comment:
        lines.append(comment)
    if position.hold:
        lines.append(say("Hold: {piece}").format(piece=position.hold))
    if position.queue:
        soon = spaced_queue(position.queue[:QUEUE_SHOWN], rules)
        more = "..." * (len(position.queue) > QUEUE_SHOWN)
        lines.append(say("Queue: {pieces}").format(pieces=soon + more))
    lines += [f"  {row}" for row in reversed(position.rows or ("." * rules.size[0],))]
    print_text("\n".join(lines) + "\n")


def show_placements(rows: Sequence[str], piece: str | None, say: Translate) -> None:
    board = blocks.read_board(rows)
    for letter in piece or LETTERS:
        found = blocks.placements(board, letter)
        spins = [placement for placement in found if placement["spin"] != "none"]
        counts = say("{piece}: {count} placements, {spins} with a spin")
        print_text(counts.format(piece=letter, count=len(found), spins=len(spins)))
        drawn = found if piece else spins
        for start in range(0, len(drawn), PER_LINE):
            _draw(board, drawn[start : start + PER_LINE])


def _draw(board: Board, placements: list[dict[str, Any]]) -> None:
    """Small boards side by side, with each placement as @."""
    rows, width = board.rows, board.width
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


def show_chain(drawn: Sequence[str], say: Translate) -> None:
    """Each step, with what it takes away in lower case."""
    field = chains.read_field(drawn)
    for step, rows in chains.pictures(field):
        line = say("Step {number}: {cells} cells, 10 x {cells} x {multiplier} = {points}")
        print_text(line.format_map(step._asdict()))
        print(*(f"  {row}" for row in rows), "", sep="\n")
    result = chains.chain(field)
    print_text(say("Chain: {chain}. Score: {score}.").format_map(result))
    if field:
        print_text(say("ALL CLEAR!") if result["all_clear"] else say("What is left:"))
    for row in result["after"]:
        print(f"  {row}")
