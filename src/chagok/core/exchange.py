"""What one game's attacks are worth to another. They travel between the games as garbage rows.

One rate for both ways cannot be fair. A chain's score grows so fast that five steps send twice the
nuisance of four, while a few nuisance are enough to bury the trigger of a chain. So each way has
its own table, and Chains is given time to answer.
"""

from typing import Annotated, NamedTuple

from chagok.core.rules import FIRST_REVISION
from chagok.core.schema import ListOf, WholeNumber
from chagok.core.ticks import MINUTE, SECOND

TABLE = ListOf(WholeNumber(1, 1000), 1, 40)
_TO_NUISANCE = (1, 3, 5, 7, 8, 10, 12, 14)
_TO_ROWS = (
    *(5, 9, 14, 20, 26, 32, 44, 56, 69, 82, 96, 110, 124, 138, 152, 167, 182, 197),
    *range(215, 620, 19),
)


class Exchange(NamedTuple):
    """Each table has an amount of nuisance for 1, 2, 3... rows. Past its end it starts again."""

    to_nuisance: Annotated[tuple[int, ...], TABLE, "What so many rows send."] = _TO_NUISANCE
    to_rows: Annotated[tuple[int, ...], TABLE, "What a chain must send, for them."] = _TO_ROWS
    gathering: Annotated[
        int, WholeNumber(0, MINUTE), "Ticks for which rows gather, before they fall as nuisance."
    ] = 12 * SECOND


def nuisance_for(rows: int, table: tuple[int, ...]) -> int:
    """What one of the tables has for this many rows."""
    whole_tables, rest = divmod(rows, len(table))
    return whole_tables * table[-1] + (table[rest - 1] if rest else 0)


def one_rate(table: tuple[int, ...]) -> Exchange:
    """An exchange of the first revision, which had one table for both ways and no wait."""
    return Exchange(table, table, 0)


def exchange_in(revision: int) -> Exchange:
    return one_rate((1, 2, 4, 5, 6, 8, 9, 10)) if revision == FIRST_REVISION else Exchange()
