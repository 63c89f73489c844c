"""Garbage rows: those a clear sends, those waiting to rise, and those of a dig."""

from typing import Any

from chagok.blocks.rules import ONE_TICK, Attacks
from chagok.blocks.scoring import Clear
from chagok.core.prng import GARBAGE, Prng
from chagok.core.tables import nth
from chagok.core.ticks import MINUTE, SECOND

GRAVITY_MARGIN = 2 * MINUTE
ATTACK_MARGIN = 3 * MINUTE


def attacks_for(table: Attacks, clear: Clear) -> list[int]:
    """The rows that a clear sends, as separate attacks."""
    if not clear.lines:
        return []
    rows = clear.look_up(table) + (table.back_to_back if clear.back_to_back else 0)
    rows = rows * (4 + table.combo_quarters * clear.combo) // 4 + nth(table.combo, clear.combo)
    rows = max(rows, sum(clear.combo >= needed for needed in table.combo_floor))
    if clear.difficult and clear.garbage:
        rows += table.digging
    if clear.perfect:
        rows = table.perfect + (rows if table.perfect_adds else 0)
    surge = clear.broken if 0 < table.surge <= clear.broken else 0
    return [part for part in ((surge + 2) // 3, (surge + 1) // 3, surge // 3, rows) if part]


def with_margin(rows: int, elapsed: int) -> int:
    """Late in a match attacks grow by 0.8% a second, so that it ends."""
    return rows * (1000 + 8 * (max(0, elapsed - ATTACK_MARGIN) // SECOND)) // 1000


def versus_gravity(elapsed: int) -> int:
    """A row in 50 ticks at first, then 0.0035 rows a tick more each second."""
    rows_in_10_000_ticks = 200 + 35 * (max(0, elapsed - GRAVITY_MARGIN) // SECOND)
    return 10_000 * ONE_TICK // rows_in_10_000_ticks


class Garbage:
    """One well's waiting attacks, and the stream that chooses their holes."""

    def __init__(self, table: Attacks, width: int, seed: int) -> None:
        self._table = table
        self._width = width
        self._random = Prng(seed, GARBAGE)
        self._waiting: list[list[int]] = []  # rows, hole, and the tick when it may rise
        self._last_hole = -1
        self.waiting = 0
        self.dug_in = 0

    def accept(self, rows: int, now: int) -> None:
        if rows:
            self._waiting.append([rows, self._random.below(self._width), now + self._table.wait])
            self.waiting += rows

    def cancel(self, rows: int) -> int:
        """Spend an attack on what is waiting, and give what is left of it."""
        while rows and self._waiting:
            rows -= self._take(rows)
        return rows

    def rising(self, now: int) -> list[int]:
        """The holes of the rows that rise at this lock."""
        holes: list[int] = []
        while self._waiting and self._waiting[0][2] <= now and len(holes) < self._table.most:
            hole = self._waiting[0][1]
            holes += [hole] * self._take(self._table.most - len(holes))
        return holes

    def dig_holes(self, count: int) -> list[int]:
        """Holes for a dig, never one above another."""
        holes = []
        for _ in range(count):
            others = [x for x in range(self._width) if x != self._last_hole]
            self._last_hole = others[self._random.below(len(others))]
            holes.append(self._last_hole)
        self.dug_in += len(holes)
        return holes

    def _take(self, most: int) -> int:
        oldest = self._waiting[0]
        taken = min(most, oldest[0])
        oldest[0] -= taken
        self.waiting -= taken
        if not oldest[0]:
            del self._waiting[0]
        return taken

    def snapshot(self) -> list[Any]:
        waiting = [attack.copy() for attack in self._waiting]
        return [self._random.state, waiting, self._last_hole, self.dug_in]

    def restore(self, snapshot: list[Any]) -> None:
        self._random.state, waiting, self._last_hole, self.dug_in = snapshot
        self._waiting = [attack.copy() for attack in waiting]
        self.waiting = sum(attack[0] for attack in waiting)
