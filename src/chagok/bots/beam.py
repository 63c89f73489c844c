"""Beam search: try every move, keep the best few lines, and try every move after those."""

from collections.abc import Callable, Hashable
from heapq import nlargest
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from chagok.core.slices import Sliced

M = TypeVar("M", bound=Hashable)

# A plain tuple, for speed: its worth, its first move, then whatever its game needs.
Line = tuple[Any, ...]
Lines = dict[Hashable, Line]  # by the position that each leads to
Grow = Callable[[Line, int, Lines], Sliced[None]]

_WORTH = itemgetter(0)


class Choice(NamedTuple, Generic[M]):
    move: M
    worth: int
    depth: int  # how many moves ahead that was seen


def beam_search(root: Line, grow: Grow, width: int, depth: int) -> Sliced[list[Choice[Any]]]:
    """Every first move, the best first. `grow` adds the lines that are one move longer."""
    best: dict[Hashable, Choice[Any]] = {}
    beam = [root]
    for ply in range(depth):
        lines: Lines = {}
        for line in beam:
            yield from grow(line, ply, lines)
        beam = nlargest(width if ply else len(lines), lines.values(), _WORTH)
        for worth, first, *_ in reversed(beam):
            best[first] = Choice(first, worth, ply + 1)
        del beam[width:]
        yield
    return sorted(best.values(), key=lambda choice: (-choice.depth, -choice.worth))
