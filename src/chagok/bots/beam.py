"""Beam search: try every move, keep the best few results, and try every move after those.

With a width of 2, `*` marks the nodes that are kept, and so are looked at further:

    now        first piece      second piece
               -- A  50 *  ---- A1  40
    root  ---- -- B  10     \\-- A2  90 *     The best line is A then A2, so play A.
               -- C  30 *  ---- C1  70 *
                            \\-- C2  20
"""

from collections.abc import Callable, Hashable
from heapq import nlargest
from operator import attrgetter
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from chagok.core.slices import Sliced


class Node(Protocol):
    """A position that some moves lead to. Each game adds the fields that it needs."""

    @property
    def worth(self) -> int: ...

    @property
    def first_move(self) -> Any:
        """The move that was made at the root, on the way here."""


N = TypeVar("N", bound=Node)
M = TypeVar("M", bound=Hashable)


class Choice(NamedTuple, Generic[M]):
    move: M
    worth: int  # of the best position that it was seen to lead to
    depth: int  # how many moves ahead that was


def beam_search(
    root: N, expand: Callable[[N, int, dict[Hashable, N]], Sliced[None]], width: int, depth: int
) -> Sliced[list[Choice[Any]]]:
    """Every first move, the best first.

    `expand` is given a node, the number of moves that led to it, and a dictionary. It puts the
    node's children there by their positions, so that two ways to one position count once.
    """
    best: dict[Hashable, Choice[Any]] = {}
    beam = [root]
    for made in range(depth):
        children: dict[Hashable, N] = {}
        for node in beam:
            yield from expand(node, made, children)
        # Every first move is ranked, though only the best few are looked at further.
        beam = nlargest(width if made else len(children), children.values(), attrgetter("worth"))
        for node in reversed(beam):
            best[node.first_move] = Choice(node.first_move, node.worth, made + 1)
        del beam[width:]
        yield
    return sorted(best.values(), key=lambda choice: (-choice.depth, -choice.worth))
