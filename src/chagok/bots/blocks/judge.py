"""How good a stack is: a sum of features, each counted and multiplied by its weight.

The bot judges tens of thousands of stacks a second, so it never loops over cells. A set of cells
is one integer, laid out as in `blocks/board.py`, and one operation works on every cell at once:

    cells << 1        the cells to their right        a & b              in both sets
    cells >> 1        the cells to their left         a | b              in either
    cells << stride   the cells above them            a ^ b              in one but not the other
    cells >> stride   the cells below them            cells.bit_count()  how many there are

Everything starts from three sets. The *shadow* is every cell with a filled cell at or above it.
A *hole* is in the shadow but empty. The *sky* is all that is not in the shadow.

    stack       shadow      holes       sky
    .##...      .##...      ......      #..###
    ##..#.      ###.#.      ..#...      ...#.#
    #.###.      #####.      .#....      .....#
"""

from functools import lru_cache

from chagok.blocks.pieces import ROW_GAP
from chagok.blocks.rules import HIDDEN_ROWS, Well
from chagok.bots.blocks.weights import Weights


class Judge:
    """For one size of well. A stack is a board's `bits`."""

    def __init__(self, well: Well, weights: Weights) -> None:
        self._weights = weights
        self._width = width = well.width
        self._half_height = well.height // 2
        self.stride = stride = width + ROW_GAP
        # The left column and the whole area, up to one row above a stack of each height. With
        # these, a low stack is worked on with short integers, which is quicker.
        self._left_columns = [
            sum(1 << y * stride for y in range(top + 1))
            for top in range(well.height + HIDDEN_ROWS + 5)
        ]
        self._areas = [column * ((1 << width) - 1) for column in self._left_columns]
        self._falls = [stride << n for n in range(7)]  # by 1, 2, 4, 8... rows
        self._t = 1 | 0b111 << stride - 1  # a T that points down, with its stem at bit 0
        by_distance = {0: weights.well_at_wall, 1: weights.well_beside_wall}
        self._well_worth = [by_distance.get(min(x, width - 1 - x), 0) for x in range(width)]

    def full_rows(self, bits: int) -> int:
        """The leftmost cell of each full row.

        Read a row as a binary number, and add one. Only a full row carries into the gap after
        it, as 1111 + 1 = 10000. Adding the left column does that to every row at once.
        """
        left = self._left_columns[bits.bit_length() // self.stride]
        return (bits + left) >> self._width & left

    def without(self, bits: int, rows: int) -> int:
        """The stack once the rows from `full_rows` have cleared."""
        while rows:
            at = rows.bit_length() - 1
            rows ^= 1 << at
            below, above = bits & (1 << at) - 1, bits >> at + self.stride
            bits = below | above << at
        return bits

    def worth(self, bits: int, incoming: int, look_for_slots: bool = True) -> int:
        """Higher is better. `incoming` rows of garbage count toward the stack's height."""
        weights, stride = self._weights, self.stride
        top = (bits.bit_length() + stride - 1) // stride
        left, area = self._left_columns[top], self._areas[top]
        shadow = bits
        for fall in self._falls[: top.bit_length()]:
            shadow |= shadow >> fall
        sky, holes = area ^ shadow, shadow ^ bits

        worth = weights.height * top
        too_high = top + incoming - self._half_height
        if too_high > 0:
            worth += weights.high * too_high * too_high

        if look_for_slots and weights.slot_double > 0:
            notches, t = self._find_t_slot(bits, sky, area ^ bits)
            if t:
                rows = self.full_rows(bits | t)
                if rows.bit_count() == 2:
                    # Judge the stack as it will be after the T-spin, but at its present height.
                    after = self.without(bits | t, rows)
                    return weights.slot_double + self.worth(after, incoming + 2, False)
                worth += weights.slot_single if rows else weights.slot
                holes &= ~t  # the cell under the slot's roof is there on purpose
            elif notches:
                worth += weights.notch

        if holes:
            worth += self._worth_of_holes(bits, holes, sky, left, area)
        return worth + self._worth_of_surface(bits, shadow, sky, left, area)

    def _find_t_slot(self, bits: int, sky: int, empty: int) -> tuple[int, int]:
        """The notches, each by the cell `c`, and the cells of a T in the lowest that has a roof.

        notch     with a roof: a slot for a T-spin
        ...       #..
        .c.       .c.
        #.#       #.#
        """
        stride = self.stride
        stems = sky & bits << 1 & bits >> 1
        notches = stems << stride & empty << 1 & empty >> 1
        roofs = (bits << 1 & sky >> 1 | bits >> 1 & sky << 1) >> stride
        slots = notches & roofs
        if not slots:
            return notches, 0
        lowest = (slots & -slots).bit_length() - 1  # `n & -n` keeps only the lowest bit of n
        return notches, self._t << lowest - stride

    def _worth_of_holes(self, bits: int, holes: int, sky: int, left: int, area: int) -> int:
        """Holes cost, and so does everything that must be cleared to reach them."""
        weights, stride = self._weights, self.stride
        # As in `full_rows`: adding a full row carries out of every row that is not all zeros.
        holed_rows = (holes + area) >> self._width & left
        tucks = holes & (sky << 1 & sky << 2 | sky >> 1 & sky >> 2)  # two open cells beside it
        lids = (holes | holes << stride) << stride  # 1 or 2 rows above a hole
        burdens = lids << 2 * stride  # 3 or 4 rows above, and then up to 10
        burdens |= burdens << 2 * stride | burdens << 4 * stride
        over_highest_hole = bits >> holes.bit_length() - 1 & left
        return (
            weights.hole * holes.bit_count()
            + weights.holed_row * holed_rows.bit_count()
            + weights.tuck * tucks.bit_count()
            + weights.lid * (bits & lids).bit_count()
            + weights.burden * (bits & burdens).bit_count()
            + weights.top_lid * over_highest_hole.bit_count()
        )

    def _worth_of_surface(self, bits: int, shadow: int, sky: int, left: int, area: int) -> int:
        """A flat surface is best, but for one deep column to put an I in: the *well*."""
        weights, stride, width = self._weights, self.stride, self._width
        x = ((sky & -sky).bit_length() - 1) % stride  # the column of the lowest open cell
        well, right = left << x, left << width - 1
        # The rows that would be full if the well were filled.
        ready = ((bits | sky & well) + left) >> width & left & sky >> x
        # The well is no bump, so it is taken to be as high as its neighbour.
        level = shadow | (shadow << 1 if x else shadow >> 1) & well
        steps = (level ^ level >> 1) & (area ^ right)  # where a cell differs from the next
        crevices = sky & ~well & (shadow << 1 | left) & (shadow >> 1 | right)  # walled both sides
        return (
            weights.step * steps.bit_count()
            + weights.cliff * (steps & steps >> stride).bit_count()
            + weights.crevice * (crevices & crevices >> stride).bit_count()
            + weights.ready_row * min(4, ready.bit_count())
            + self._well_worth[x]
        )


@lru_cache(maxsize=16)
def judge_for(well: Well, weights: Weights) -> Judge:
    return Judge(well, weights)
