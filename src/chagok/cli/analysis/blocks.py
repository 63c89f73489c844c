"""Where a piece can go on a board of Blocks."""

from collections.abc import Sequence
from typing import Any

from chagok.blocks import analysis as blocks
from chagok.blocks.board import Board
from chagok.blocks.rules import LETTERS, BlocksRules
from chagok.blocks.rulesets import MODERN
from chagok.cli.analysis.analyzer import Analyzer
from chagok.cli.common import print_text
from chagok.core.problem import Translate
from chagok.core.schema import require

PER_LINE = 6  # small boards


class BlocksAnalyzer(Analyzer):
    example = "chagok analyze blocks XX......../X...XXXXXX/XX.XXXXXXX --piece T"
    most_rows = blocks.MAX_ROWS
    pieces = LETTERS

    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        answer: dict[str, Any] = {}
        if question.get("fumen") is not None:
            answer["pages"] = blocks.pages(question["fumen"])
        if question.get("perfect_clear") is not None:
            require(question, ("board", "queue"))
            rules = _rules_of(question) or MODERN
            answer["solution"] = blocks.perfect_clear(
                blocks.read_board(question["board"], rules),
                question["queue"],
                question.get("hold"),
                question["perfect_clear"],
                rules,
            )
        if not answer or question.keys() >= {"board", "piece"}:
            require(question, ("board", "piece"))
            named = _rules_of(question)
            board = blocks.read_board(question["board"], named or MODERN)
            answer["placements"] = blocks.placements(board, question["piece"], named)
        return answer

    def show(self, rows: Sequence[str], piece: str | None, say: Translate) -> None:
        board = blocks.read_board(rows)
        for letter in piece or LETTERS:
            found = blocks.placements(board, letter)
            spins = [placement for placement in found if placement["spin"] != "none"]
            counts = say("{piece}: {count} placements, {spins} with a spin")
            print_text(counts.format(piece=letter, count=len(found), spins=len(spins)))
            drawn = found if piece else spins
            for start in range(0, len(drawn), PER_LINE):
                _draw(board, drawn[start : start + PER_LINE])


def _rules_of(question: dict[str, Any]) -> BlocksRules | None:
    named = question.get("rules")
    return None if named is None else blocks.read_rule_set(named)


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
