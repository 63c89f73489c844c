"""The `[mode]` table of a rule file. `modes/own.py` plays it."""

from typing import Annotated, NamedTuple

from chagok.core.problem import Phrase
from chagok.core.schema import Kind, OneOf, WholeNumber

_MOST_ROWS, _MOST_COLUMNS = 60, 40  # of any well


class _Rows(Kind):
    """Rows from the top down. `match/games.py` checks them against the well and the pieces."""

    def allowed(self) -> Phrase:
        return Phrase("a drawing of the well, with a line or a / for each row")

    def read(self, value: object, key: str) -> tuple[str, ...]:
        rows = value.replace("/", "\n").splitlines() if isinstance(value, str) else value
        if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
            raise self.refuse(value, key)
        drawn = tuple(cells for row in rows if (cells := "".join(row.split()).upper()))
        if len(drawn) > _MOST_ROWS or any(len(row) > _MOST_COLUMNS for row in drawn):
            raise self.refuse(value, key)
        return drawn

    def write(self, value: tuple[str, ...]) -> list[str]:
        return list(value)


class ModePlan(NamedTuple):
    goal: Annotated[
        str,
        OneOf("none", "lines", "chain", "score", "pieces", "garbage"),
        "none, lines (Blocks), chain (Chains), score, pieces, or garbage (clear it all).",
    ] = "none"
    amount: Annotated[int, WholeNumber(1, 10**9), "How much of that is needed."] = 1
    seconds: Annotated[int, WholeNumber(0, 3600), "The time limit; 0 for none."] = 0
    board: Annotated[
        tuple[str, ...], _Rows(), "The well at the start, as rows of letters from the top down."
    ] = ()
    garbage: Annotated[int, WholeNumber(0, 50), "Rows of garbage beneath that."] = 0
    wave_seconds: Annotated[
        int, WholeNumber(0, 600), "Seconds between waves of garbage; 0 for no waves."
    ] = 0
    wave_size: Annotated[int, WholeNumber(1, 30), "Rows in a wave, or nuisance in Chains."] = 1


NO_PLAN = ModePlan()
