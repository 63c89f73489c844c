"""One step of a beam search: keeping the best children, and noticing those seen before.

`chagok/bots/beam.py` explains the search. Here a node is a row of an array, and most children are
never written down, because they are worse than all that have been kept.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from chagok.engine.compiled import Array, compiled

_SLOT_BITS = 16  # so a beam is at most 65,536 wide
_SLOT = (1 << _SLOT_BITS) - 1
_TABLE_ROWS_A_NODE = 16
_MIXER = 0x2545F4914F6CDD1D  # any large odd number with no pattern in its bits


class Beam:
    """The nodes of the latest move, the best first."""

    def __init__(self, nodes: Array, width: int) -> None:
        self.nodes = nodes[:width]
        self._children = np.empty(width, nodes.dtype)
        self._heap = np.zeros(1 + width, np.int64)
        self._table = np.zeros((1 << (_TABLE_ROWS_A_NODE * width).bit_length(), 2), np.int64)

    def advance(self, expand: Callable[..., None], *more: Any) -> None:
        """`expand` is given the parents, room for their children, the heap, the table and more."""
        self._heap[0] = 0
        self._table.fill(0)
        expand(self.nodes, self._children, self._heap, self._table, *more)
        best_first = np.sort(self._heap[1 : 1 + self._heap[0]])[::-1]
        self.nodes = self._children.take(best_first & _SLOT)


# The heap has the kept children in an order that makes the worst of them quick to find and replace.
# heap[0] is how many there are. heap[1] is the worst, and heap[n] is never better than heap[2n] or
# heap[2n + 1]. Each entry is a worth, with the number of the child's row in its lowest bits.


@compiled
def is_worth_keeping(heap: Array, worth: int) -> bool:
    return bool(heap[0] < len(heap) - 1 or worth > heap[1] >> _SLOT_BITS)


@compiled
def make_room(heap: Array, worth: int) -> int:
    """The row in which to write a child that is worth keeping. It may be the worst one's."""
    size: int = heap[0]
    if size < len(heap) - 1:
        heap[0], at, entry = size + 1, size + 1, worth << _SLOT_BITS | size
        while at > 1 and heap[at // 2] > entry:
            heap[at] = heap[at // 2]
            at //= 2
    else:
        at, entry = 1, worth << _SLOT_BITS | heap[1] & _SLOT
        while 2 * at <= size:
            worse = 2 * at + (2 * at < size and heap[2 * at + 1] < heap[2 * at])
            if heap[worse] >= entry:
                break
            heap[at] = heap[worse]
            at = worse
    heap[at] = entry
    return entry & _SLOT


@compiled
def mixed(key: int, word: int) -> int:
    """Add a word to a position's key, which is one number that stands for the whole position."""
    key = (key ^ word) * _MIXER
    return key ^ key >> 29


@compiled
def is_new(table: Array, key: int, reward: int) -> bool:
    """False if other moves have led to this position with as good a reward.

    This is a *transposition table*. A key has one row that it can be in, and pushes out whatever
    was there. Forgetting a position only means that it may be looked at twice.
    """
    row = key & len(table) - 1
    if table[row, 0] == key and table[row, 1] >= reward:
        return False
    table[row, 0], table[row, 1] = key, reward
    return True
