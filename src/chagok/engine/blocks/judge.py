"""How good a stack is. `weights.py` says what each feature means."""

from chagok.engine.bits import count, length, lowest
from chagok.engine.blocks.placements import clear_rows
from chagok.engine.blocks.tables import HEIGHT, WIDTH
from chagok.engine.compiled import Array, Record, compiled

_SLOTS_COUNTED = 2
_DEEPEST_LID = 4


@compiled
def worth_of(stack: Array, heights: Array, below: int, weights: Record) -> int:
    """`below` is the rows that have risen under the stack, or soon will. The stack is spoiled."""
    has_holes = _measure(stack, heights)
    top = middle = 0
    for x in range(WIDTH):
        top = max(top, heights[x])
        middle = max(middle, heights[x] if 3 <= x <= 6 else 0)
    high, choked = max(0, top + below - HEIGHT // 2), max(0, middle + below - HEIGHT * 2 // 3)
    worth: int = weights.height * top + weights.high * high * high
    worth += weights.choked * choked * choked

    # The rest is judged as it will be after the T-spins that are ready.
    for slot in range(_SLOTS_COUNTED):
        lines = _fill_slot(stack, heights) if has_holes and weights.slot_double else -1
        if lines < 2:
            worth += weights.slot_single if lines == 1 else weights.slot if lines == 0 else 0
            break
        for_the_slot = weights.slot_double if lines == 2 else weights.slot_triple
        worth += for_the_slot * weights.second_slot // 100 if slot else for_the_slot
        clear_rows(stack)
        has_holes = _measure(stack, heights)
    if has_holes:
        worth += _worth_of_holes(stack, heights, weights)
    return int(worth + _worth_of_surface(stack, heights, weights))


@compiled
def _measure(stack: Array, heights: Array) -> bool:
    """Note the heights, and say whether there are holes."""
    holes = 0
    for x in range(WIDTH):
        heights[x] = length(stack[x])
        holes |= stack[x] + 1 & stack[x]  # adding 1 to a column with no hole clears all of it
    return holes != 0


@compiled
def _fill_slot(stack: Array, heights: Array) -> int:
    """The rows that a T-spin into some slot would clear, or -1. For two or more, the T is put in.

    flat    upright
            #..
    #..     ...
    ttt     t#.
    #t#     tt#
            t..
    """
    best = -1
    for x in range(WIDTH):
        for side in -1, 1:
            if not 0 <= x + side < WIDTH:
                continue
            y, behind = heights[x + side], stack[x - side] if 0 <= x - side < WIDTH else -1
            if heights[x] < y and behind >> y - 1 & 7 == 0b101:
                cells = 1 << y, 3 << y - 1, 1 << y
            elif (
                y >= 3
                and stack[x] >> y - 3 & 31 == 0b10000
                and not stack[x + side] >> y - 2 & 1
                and 0 <= x + 2 * side < WIDTH
                and heights[x + 2 * side] <= y
                and count(behind >> y - 3 & 0b101) + (stack[x + side] >> y - 3 & 1) >= 2
            ):
                cells = 0, 7 << y - 3, 1 << y - 2
            else:
                continue
            full = cells[1]
            for column in range(WIDTH):
                part = (column - x) * side + 1
                full &= stack[column] | (cells[part] if 0 <= part <= 2 else 0)
            best = max(best, count(full))
            if best >= 2:
                stack[x] |= cells[1]
                stack[x + side] |= cells[2]
                if cells[0]:
                    stack[x - side] |= cells[0]
                return best
    return best


@compiled
def _worth_of_holes(stack: Array, heights: Array, weights: Record) -> int:
    cells = caves = tucks = lids = holed_rows = 0
    for x in range(WIDTH):
        holes = (1 << heights[x]) - 1 ^ stack[x]
        holed_rows |= holes
        cells += count(holes)
        caves += count(holes & stack[x] >> 1)
        left = max(heights[x - 1], heights[x - 2]) if x >= 2 else 63
        right = max(heights[x + 1], heights[x + 2]) if x < WIDTH - 2 else 63
        tucks += count(holes >> min(left, right))
        lids += min(heights[x] - length(holes), _DEEPEST_LID) if holes else 0
    # To dig, the highest holes must be opened first, and then the next.
    highest = length(holed_rows) - 1
    top_lid = burden = 0
    for x in range(WIDTH):
        holes = (1 << heights[x]) - 1 ^ stack[x]
        top_lid += count(stack[x] >> highest) * (holes >> highest)
        burden += count(stack[x] >> highest) * (holes << 4 >> highest != 0)
    return int(
        weights.hole * cells
        + weights.cave * caves
        + weights.holed_row * count(holed_rows)
        + weights.tuck * tucks
        + weights.lid * lids
        + weights.top_lid * top_lid
        + weights.burden * burden
    )


@compiled
def _worth_of_surface(stack: Array, heights: Array, weights: Record) -> int:
    well = one_empty = two_empty = notches = parity = 0
    edges = count(~stack[0] & (1 << 2 * HEIGHT) - 1) + count(~stack[-1] & (1 << 2 * HEIGHT) - 1)
    for x in range(WIDTH):
        well = x if heights[x] < heights[well] else well
        two_empty |= one_empty & ~stack[x]
        one_empty |= ~stack[x]
        edges += count(stack[x] ^ stack[x - 1]) if x else -4 * HEIGHT
        parity += (heights[x] & 1) * (1 - 2 * (x & 1))
        if 0 < x < WIDTH - 1:
            notches |= heights[x - 1] == heights[x + 1] > heights[x]
    ready = lowest(two_empty >> heights[well])

    steps = cliffs = crevices = 0
    before = heights[0 if well else 1]
    for x in range(WIDTH):
        if x != well:
            step = abs(heights[x] - before)
            steps, cliffs, before = steps + step, cliffs + max(0, step - 2), heights[x]
            left, right = heights[x - 1] if x else 63, heights[x + 1] if x < WIDTH - 1 else 63
            crevices += max(0, min(left, right) - heights[x] - 1)
    from_wall = min(well, WIDTH - 1 - well)
    wells = weights.well_0, weights.well_1, weights.well_2, weights.well_3, 0
    return int(
        weights.edge * edges
        + weights.step * steps
        + weights.cliff * cliffs
        + weights.crevice * crevices
        + weights.ready_row * min(ready, 4)
        + weights.nearly_full * count(~two_empty)
        + weights.notch * notches
        + weights.parity * abs(parity)
        + wells[from_wall]
    )
