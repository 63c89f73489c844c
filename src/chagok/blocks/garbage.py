"""Garbage rows: those a clear sends, those waiting to rise, and those of a dig."""

from typing import Any

from chagok.blocks.rules import ONE_TICK, Attacks
from chagok.blocks.scoring import Clear
from chagok.core.inputs import Attack
from chagok.core.prng import GARBAGE, Prng
from chagok.core.rules import nth
from chagok.core.ticks import MINUTE, SECOND

GRAVITY_MARGIN = 2 * MINUTE
ATTACK_MARGIN = 3 * MINUTE
MAX_WAITING = 200  # attacks; far more than any well survives


def attacks_for(table: Attacks, clear: Clear) -> list[int]:
    """The rows that a clear sends, as separate attacks."""
    if not clear.lines:
        return []
    rows = clear.look_up(table) + (table.back_to_back if clear.back_to_back else 0)
    rows = rows * (4 + table.combo_quarters * clear.combo) // 4 + nth(table.combo, clear.combo)
    rows = max(rows, len([needed for needed in table.combo_floor if clear.combo >= needed]))
    if clear.difficult and clear.garbage:
        rows += table.digging
    if clear.perfect:
        rows = table.perfect + (rows if table.perfect_adds else 0)
    # A long back-to-back streak is sent when it breaks, in three parts.
    surge = clear.broken if 0 < table.surge <= clear.broken else 0
    return [part for part in ((surge + 2) // 3, (surge + 1) // 3, surge // 3, rows) if part]


def with_margin(rows: int, elapsed: int) -> int:
    """Late in a match attacks grow by 0.8% a second, so that it ends."""
    return rows * (1000 + 8 * (max(0, elapsed - ATTACK_MARGIN) // SECOND)) // 1000


def versus_gravity(elapsed: int) -> int:
    """A row in 50 ticks at first, then 0.0035 rows a tick more each second."""
    rows_in_10_000_ticks = 200 + 35 * (max(0, elapsed - GRAVITY_MARGIN) // SECOND)
    return 10_000 * ONE_TICK // rows_in_10_000_ticks


class _Waiting:
    """One attack. `rises_at` is None while the chain that is sending it goes on."""

    def __init__(self, rows: int, hole: int, sender: int, rises_at: int | None = None) -> None:
        self.rows, self.hole, self.sender, self.rises_at = rows, hole, sender, rises_at


class Garbage:
    """One well's waiting attacks, and the stream that chooses their holes."""

    def __init__(self, table: Attacks, width: int, seed: int) -> None:
        self._table = table
        self._width = width
        self._random = Prng(seed, GARBAGE)
        self._waiting: list[_Waiting] = []
        self._last_hole = -1
        self.waiting = 0  # rows, in all
        self._sent = 0  # rows, in all
        self.dug_in = 0  # rows that a dig has had so far

    def accept(self, attack: Attack, now: int) -> None:
        """A chain's steps add up to one attack, which can be cancelled but waits for the last."""
        rows, final, sender = attack
        entry = next((w for w in self._waiting if w.rises_at is None and w.sender == sender), None)
        if not entry and rows and len(self._waiting) < MAX_WAITING:
            entry = _Waiting(0, self._random.below(self._width), sender)
            self._waiting.append(entry)
        if entry:
            entry.rows += rows
            entry.rises_at = now + self._table.wait if final else None
            self.waiting += rows

    def cancel(self, rows: int, pieces: int) -> int:
        """Spend the attack of the player's `pieces`th piece on what is waiting, and give the rest.

        In the opener phase, a player who is behind cancels as much again, so that one quick opener
        does not decide the round. The attack itself is spent first.
        """
        behind = pieces <= self._table.opener and self.waiting >= self._sent
        left = self._spend(rows)
        if behind:
            self._spend(rows)
        self._sent += left
        return left

    def follow(self, waiting: int, sent: int) -> None:
        """In an imported game, a lock has sent so many rows and left so many waiting."""
        self._spend(max(0, self.waiting - waiting))
        self._sent += sent

    def _spend(self, rows: int) -> int:
        while rows and self._waiting:
            rows -= self._take(self._waiting[0], rows)
        return rows

    def rising(self, now: int) -> list[int]:
        """The holes of the rows that rise at this lock."""
        holes: list[int] = []
        for entry in self._waiting.copy():
            if entry.rises_at is not None and entry.rises_at <= now:
                holes += [entry.hole] * self._take(entry, self._table.most - len(holes))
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

    def _take(self, entry: _Waiting, most: int) -> int:
        taken = min(most, entry.rows)
        entry.rows -= taken
        self.waiting -= taken
        if not entry.rows:
            self._waiting.remove(entry)
        return taken

    def snapshot(self) -> list[Any]:
        waiting = [[w.rows, w.hole, w.sender, w.rises_at] for w in self._waiting]
        return [self._random.state, waiting, self._last_hole, self.dug_in, self._sent]

    def restore(self, snapshot: list[Any]) -> None:
        self._random.state, waiting, self._last_hole, self.dug_in, self._sent = snapshot
        self._waiting = [_Waiting(*entry) for entry in waiting]
        self.waiting = sum(entry.rows for entry in self._waiting)
