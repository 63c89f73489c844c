"""A 6 × 13 field in six words of 64 bits, and its chains.

One *half* of a field has the even columns, and the other has the odd ones. Each column has 16
bits, from the floor up:

               bits 0-15   16-31   32-47
    even half   column 0       2       4      So an even cell's right neighbour is the same bit
    odd half           1       3       5      of the odd half, and an odd cell's is 16 bits on.

A half is three words, which hold the three bits of each cell's code: 0 for empty, 1 to 5 for the
colours and 6 for nuisance. Two cells are alike if all three bits are, so one comparison finds the
neighbours of every colour. `chagok/chains/field.py` explains how pops are found from those.
"""

from chagok.chains.field import LETTERS, grid_for
from chagok.chains.rules import TSU, Scoring
from chagok.core.rules import nth
from chagok.engine.bits import HAS_PEXT, count, length, lowest, pdep, pext
from chagok.engine.compiled import Record, compiled, record

Half = tuple[int, int, int]
Field = tuple[Half, Half]
Places = tuple[int, int]  # a word for each half
Links = tuple[Places, Places]  # the cells with their own colour above, and to the right

WIDTH, HEIGHT, ROWS_KEPT, ENTRY = 6, 12, 13, 2
NUISANCE = 6
LONGEST = 19  # no chain has more steps
LANE = 16
_COLUMN = (1 << LANE) - 1
_FLOOR = 1 | 1 << LANE | 1 << 2 * LANE
_VISIBLE = _FLOOR * ((1 << HEIGHT) - 1)
_GRID = grid_for(TSU.well)


def from_rules(field: int) -> Field:
    """The same field as one that the rules keep."""
    halves = [[0, 0, 0], [0, 0, 0]]
    for x, y, letter in _GRID.cells(field):
        for bit in range(3):
            halves[x % 2][bit] |= (LETTERS.index(letter) + 1 >> bit & 1) << x // 2 * LANE + y
    (a, b, c), (d, e, f) = halves
    return (a, b, c), (d, e, f)


def scoring_record(scoring: Scoring) -> Record:
    """The rules' tables, made long enough to need no check of their ends."""
    return record(
        cell=scoring.cell,
        most=scoring.most,
        power=[nth(scoring.power, step) for step in range(LONGEST + 1)],
        colours=[nth(scoring.colours, max(0, n - 1)) for n in range(NUISANCE)],
        groups=[nth(scoring.groups, max(0, size - 4)) for size in range(WIDTH * HEIGHT + 1)],
    )


@compiled
def height_of(field: Field, x: int) -> int:
    a, b, c = field[1] if x & 1 else field[0]
    return length((a | b | c) >> (x >> 1) * LANE & _COLUMN)


@compiled
def code_at(field: Field, x: int, y: int) -> int:
    a, b, c = field[1] if x & 1 else field[0]
    at = (x >> 1) * LANE + y
    return a >> at & 1 | (b >> at & 1) << 1 | (c >> at & 1) << 2


@compiled
def is_in(places: Places, x: int, y: int) -> int:
    return (places[1] if x & 1 else places[0]) >> (x >> 1) * LANE + y & 1


@compiled
def with_cell(field: Field, x: int, y: int, code: int) -> Field:
    a, b, c = field[1] if x & 1 else field[0]
    at = (x >> 1) * LANE + y
    half = a | (code & 1) << at, b | (code >> 1 & 1) << at, c | (code >> 2) << at
    return (field[0], half) if x & 1 else (half, field[1])


@compiled
def nuisance_in(field: Field) -> Places:
    return field[0][1] & field[0][2], field[1][1] & field[1][2]


@compiled
def _alike(one: Half, other: Half, distance: int) -> int:
    """The coloured cells of `one` that are the same as the cell of `other` so many bits on."""
    (a, b, c), (d, e, f) = one, other
    different = a ^ d >> distance | b ^ e >> distance | c ^ f >> distance
    return (a | b | c) & ~(b & c) & ~different & _VISIBLE & _VISIBLE >> distance


@compiled
def links_of(field: Field) -> Links:
    even, odd = field
    up = _alike(even, even, 1), _alike(odd, odd, 1)
    return up, (_alike(even, odd, 0), _alike(odd, even, LANE))


@compiled
def linked_to(places: Places, links: Links) -> Places:
    """The cells that touch one of these and have its colour."""
    even, odd = places
    (up_even, up_odd), (right_even, right_odd) = links
    to_even = (even & up_even) << 1 | even >> 1 & up_even | odd & right_even
    to_odd = (odd & up_odd) << 1 | odd >> 1 & up_odd | even & right_even
    return to_even | (odd & right_odd) << LANE, to_odd | even >> LANE & right_odd


@compiled
def _two_and_three(up: int, right: int, left: int) -> tuple[int, int]:
    down = up << 1
    vertical, horizontal, between, beside = up | down, left | right, up & down, left & right
    return between | beside | vertical & horizontal, between & horizontal | beside & vertical


@compiled
def crowded(links: Links) -> tuple[Places, Places]:
    """The cells that touch at least two of their own colour, and those that touch three."""
    (up_even, up_odd), (right_even, right_odd) = links
    two_even, three_even = _two_and_three(up_even, right_even, right_odd << LANE)
    two_odd, three_odd = _two_and_three(up_odd, right_odd, right_even)
    return (two_even, two_odd), (three_even, three_odd)


@compiled
def popping(links: Links) -> Places:
    """The cells that are in groups of four or more."""
    two, three = crowded(links)
    near = linked_to(two, links)
    core = three[0] | two[0] & near[0], three[1] | two[1] & near[1]
    around = linked_to(core, links)
    return core[0] | around[0], core[1] | around[1]


@compiled
def fallen_with_pext(half: Half, gaps: int) -> Half:
    """Pack together all the cells that stay, and lay them out again from each column's floor."""
    room = 0
    for at in range(0, 3 * LANE, LANE):
        room |= _COLUMN >> count(gaps >> at & _COLUMN) << at
    a, b, c = half
    return pdep(pext(a, ~gaps), room), pdep(pext(b, ~gaps), room), pdep(pext(c, ~gaps), room)


@compiled
def fallen_portably(half: Half, gaps: int) -> Half:
    """Each pass closes the lowest gap of every column, as `Grid.collapsed` does."""
    a, b, c = half
    while gaps:
        capped = gaps | _FLOOR << ROWS_KEPT
        low = capped ^ capped - _FLOOR  # up to that gap, and with it
        below, above = low & ~gaps, ~low
        a = a & below | (a & above) >> 1
        b = b & below | (b & above) >> 1
        c = c & below | (c & above) >> 1
        gaps = (gaps & above) >> 1
    return a, b, c


_fallen = fallen_with_pext if HAS_PEXT else fallen_portably


@compiled
def after_pop(field: Field, going: Places) -> Field:
    """Without these cells and the nuisance beside them, and with the rest fallen."""
    even, odd = going
    beside_even = even << 1 | even >> 1 | odd | odd << LANE
    beside_odd = odd << 1 | odd >> 1 | even | even >> LANE
    nuisance = nuisance_in(field)
    return (
        _fallen(field[0], even | nuisance[0] & beside_even & _VISIBLE),
        _fallen(field[1], odd | nuisance[1] & beside_odd & _VISIBLE),
    )


@compiled
def chain_of(field: Field) -> tuple[int, Field]:
    """How many steps the field's chain has, and what it leaves."""
    steps, going = 0, popping(links_of(field))
    while going[0] | going[1]:
        field = after_pop(field, going)
        steps, going = steps + 1, popping(links_of(field))
    return steps, field


@compiled
def scored_chain_of(field: Field, scoring: Record) -> tuple[int, int, int, Field]:
    """The steps, the coloured cells that pop, the points, and what the chain leaves."""
    steps = popped = points = 0
    going = popping(links_of(field))
    while going[0] | going[1]:
        cells = count(going[0]) + count(going[1])
        bonus = scoring.power[steps] + _bonus_for_groups(field, going, scoring)
        points += scoring.cell * cells * max(1, min(bonus, scoring.most))
        field = after_pop(field, going)
        steps, popped, going = steps + 1, popped + cells, popping(links_of(field))
    return steps, popped, points, field


@compiled
def _bonus_for_groups(field: Field, going: Places, scoring: Record) -> int:
    links, bonus, colours = links_of(field), 0, 0
    while going[0] | going[1]:
        at = lowest(going[0] or going[1])
        colours |= 1 << code_at(field, at // LANE * 2 + (going[0] == 0), at % LANE)
        even, odd, size = (going[0] != 0) << at, (going[0] == 0) << at, 0
        while count(even) + count(odd) > size:
            size, more = count(even) + count(odd), linked_to((even, odd), links)
            even, odd = even | more[0], odd | more[1]
        bonus += scoring.groups[size]
        going = going[0] ^ even, going[1] ^ odd
    return int(bonus + scoring.colours[count(colours)])
