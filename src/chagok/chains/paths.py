"""The fewest keys that take a pair to each column and turn."""

from collections import deque
from collections.abc import Iterator

from chagok.chains.pair import PARTNER, FreeSpace, Pair
from chagok.chains.rules import ChainsRules, Pairs
from chagok.core.inputs import QUARTER_TURNS, SIDEWAYS, TO_WALL, Button

Spot = tuple[int, int]  # the pivot's column, and the turn


def open_columns(heights: list[int], entry: int, highest: int) -> range:
    """The columns that a pair can get to, if it cannot pass over a stack above `highest`."""
    left = right = entry
    while left and heights[left - 1] <= highest:
        left -= 1
    while right + 1 < len(heights) and heights[right + 1] <= highest:
        right += 1
    return range(left, right + 1)


def spots(rules: ChainsRules, heights: list[int], highest: int, turns: int = 4) -> list[Spot]:
    """Those in the open columns. `paths` finds a few more, by climbing."""
    columns = open_columns(heights, rules.entry_column, highest)
    return [(x, turn) for turn in range(turns) for x in columns if x + PARTNER[turn][0] in columns]


def paths(rules: Pairs, space: FreeSpace, start: Pair) -> Iterator[tuple[Spot, list[Button]]]:
    """Each spot that can be reached, the nearest first. It may come again, from another row."""
    known: dict[Pair, list[Button]] = {start: []}
    waiting = deque([start])
    while waiting:
        pair = waiting.popleft()
        yield (pair.x, pair.turn), known[pair]
        for keys, after in _steps(rules, space, pair):
            if after and after not in known:
                known[after] = known[pair] + keys
                waiting.append(after)


def _steps(
    rules: Pairs, space: FreeSpace, pair: Pair
) -> Iterator[tuple[list[Button], Pair | None]]:
    for key, direction in SIDEWAYS.items():
        yield [key], space.first_fit(pair.moved(direction, 0))
    for key, direction in TO_WALL.items():
        moved = pair
        while further := space.first_fit(moved.moved(direction, 0)):
            moved = further
        yield [key], moved
    if rules.turning == "box":
        yield [Button.CLOCKWISE], space.turned_in_box(pair)
        return
    for key in Button.CLOCKWISE, Button.ANTICLOCKWISE:
        if turned := space.turned(pair, QUARTER_TURNS[key]):
            yield [key], turned
        elif rules.flip and pair.turn % 2 == 0:
            yield [key, key], space.flipped(pair)
