"""What a field of Chains sets off."""

from collections.abc import Sequence
from typing import Any

from chagok.bots.chains.advice import best_move
from chagok.chains import analysis as chains
from chagok.cli.analysis.analyzer import Analyzer
from chagok.cli.common import print_text
from chagok.core.problem import Translate
from chagok.core.schema import require


class ChainsAnalyzer(Analyzer):
    example = "chagok analyze chains .G..../.RG.../.RG.../RRG..."
    most_rows = chains.MAX_ROWS

    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        require(question, ("field",))
        field = chains.read_field(question["field"])
        answer = chains.chain(field)
        if question.get("pairs") is not None:
            answer["move"] = best_move(field, question["pairs"])
        return answer

    def show(self, rows: Sequence[str], piece: str | None, say: Translate) -> None:
        """Each step, with what it takes away in lower case."""
        field = chains.read_field(rows)
        for step, picture in chains.pictures(field):
            line = say("Step {number}: {cells} cells, 10 x {cells} x {multiplier} = {points}")
            print_text(line.format_map(step._asdict()))
            print(*(f"  {row}" for row in picture), "", sep="\n")
        result = chains.chain(field)
        print_text(say("Chain: {chain}. Score: {score}.").format_map(result))
        if field:
            print_text(say("ALL CLEAR!") if result["all_clear"] else say("What is left:"))
        for row in result["after"]:
            print(f"  {row}")
