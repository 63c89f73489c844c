"""How good a field is. It gives what `chagok/bots/chains/judge.py` gives, which explains it."""

from chagok.bots.chains.judge import CHOKE_ROWS
from chagok.engine.bits import count, lowest
from chagok.engine.chains.field import (
    ENTRY,
    HEIGHT,
    NUISANCE,
    WIDTH,
    Field,
    Links,
    Places,
    chain_of,
    code_at,
    crowded,
    height_of,
    is_in,
    linked_to,
    links_of,
    nuisance_in,
    with_cell,
)
from chagok.engine.compiled import Array, Record, compiled

# Sizes are added up for every colour at once, in one word with a byte for each code.
_A_CELL_OF_EACH = sum(1 << 8 * code for code in range(1, NUISANCE))
_FOUR_OR_MORE = 0b11111100 * _A_CELL_OF_EACH


@compiled
def measure(field: Field, heights: Array) -> None:
    for x in range(WIDTH):
        heights[x] = height_of(field, x)


@compiled
def open_columns(heights: Array, highest: int) -> tuple[int, int]:
    """The leftmost and rightmost that a pair can get to, over no stack above `highest`."""
    left = right = ENTRY
    while left and heights[left - 1] <= highest:
        left -= 1
    while right + 1 < WIDTH and heights[right + 1] <= highest:
        right += 1
    return left, right


@compiled
def worth_of(field: Field, heights: Array, highest: int, weights: Record) -> int:
    """`heights` must be the field's."""
    links, nuisance = links_of(field), nuisance_in(field)
    touching, triples = _count_links(links)
    choked = max(0, heights[ENTRY] + CHOKE_ROWS - HEIGHT)
    worth: int = (
        weights.link * touching
        + weights.triple * triples
        + weights.choked * choked * choked
        + weights.nuisance * (count(nuisance[0]) + count(nuisance[1]))
    )
    worth += _worth_of_surface(heights, weights)
    return worth + _worth_of_chain(field, links, heights, highest, weights)


@compiled
def _count_links(links: Links) -> tuple[int, int]:
    up, right = links
    two, _ = crowded(links)
    touching = count(up[0]) + count(up[1]) + count(right[0]) + count(right[1])
    return touching, count(two[0]) + count(two[1])


@compiled
def _worth_of_surface(heights: Array, weights: Record) -> int:
    cells = off = pits = spikes = 0
    for x in range(WIDTH):
        cells += heights[x]
    for x in range(WIDTH):
        rise = 2 * WIDTH - 4 if x == 0 or x == WIDTH - 1 else -4
        off += abs(heights[x] * WIDTH - cells - rise)
        left, right = heights[x - 1 if x else 1], heights[x + 1 if x + 1 < WIDTH else x - 1]
        pits += max(0, min(left, right) - heights[x])
        spikes += max(0, heights[x] - max(left, right))
    return int(weights.shape * off // WIDTH + weights.pit * pits + weights.spike * spikes)


@compiled
def _size_at(field: Field, two_or_more: Places, three: Places, x: int, y: int) -> int:
    """The size of a cell's group, in the byte of its code."""
    return 1 + is_in(two_or_more, x, y) + is_in(three, x, y) << 8 * code_at(field, x, y)


@compiled
def _worth_of_chain(
    field: Field, links: Links, heights: Array, highest: int, weights: Record
) -> int:
    """Playing a chain out is slow, so only colours with enough cells nearby are tried."""
    two_or_more, (middles, _) = linked_to((-1, -1), links), crowded(links)
    ends = linked_to(middles, links)
    three = middles[0] | ends[0], middles[1] | ends[1]
    best = 0
    left, right = open_columns(heights, highest)
    for x in range(left, right + 1):
        height = heights[x]
        room = (x > 0 and heights[x - 1] <= height) + (x < WIDTH - 1 and heights[x + 1] <= height)
        for_the_place = weights.trigger_height * height + weights.trigger_room * room
        sizes = _size_at(field, two_or_more, three, x, height - 1) if height else 0
        untried = _FOUR_OR_MORE
        for y in range(height, min(height + weights.most_needed, HEIGHT)):
            sizes += _A_CELL_OF_EACH
            if x > 0:
                sizes += _size_at(field, two_or_more, three, x - 1, y)
            if x < WIDTH - 1:
                sizes += _size_at(field, two_or_more, three, x + 1, y)
            # A group that touches twice has been counted twice, so these may not really pop.
            likely = sizes & untried
            while likely:
                code = lowest(likely) >> 3
                likely &= ~(255 << 8 * code)
                tried = field
                for row in range(height, y + 1):
                    tried = with_cell(tried, x, row, code)
                steps, rest = chain_of(tried)
                if steps:
                    untried &= ~(255 << 8 * code)
                    touching, triples = _count_links(links_of(rest))
                    worth = weights.chain * steps + weights.needs * (y + 1 - height)
                    worth += weights.left_link * touching + weights.left_triple * triples
                    best = max(best, worth + for_the_place)
    return best
