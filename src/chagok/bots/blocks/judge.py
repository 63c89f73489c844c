"""How good a stack is. Each feature is counted over the whole board in a few shifts."""

from functools import lru_cache

from chagok.blocks.pieces import ROW_GAP
from chagok.blocks.rules import HIDDEN_ROWS, Well
from chagok.bots.blocks.weights import Weights


class Judge:
    """For one size of well. A stack is a board's `bits`."""

    def __init__(self, well: Well, weights: Weights) -> None:
        width, self._half = well.width, well.height // 2
        self.stride = stride = width + ROW_GAP
        self._weights, self._width = weights, width
        # By the stack's height, so that a low stack is worked on with short integers.
        self._left_columns = [
            sum(1 << y * stride for y in range(top + 1))
            for top in range(well.height + HIDDEN_ROWS + 5)
        ]
        self._areas = [column * ((1 << width) - 1) for column in self._left_columns]
        self._falls = [stride << n for n in range(7)]
        self._t = 1 | 7 << stride - 1  # pointing down, from its stem
        ends = {1: weights.well_beside_wall, 0: weights.well_at_wall}
        self._well_worth = [ends.get(min(x, width - 1 - x), 0) for x in range(width)]
        self._looks_for_slots = weights.slot_double > 0

    def full_rows(self, bits: int) -> int:
        """Adding one to every row carries out of those that are full."""
        left = self._left_columns[bits.bit_length() // self.stride]
        return bits + left >> self._width & left

    def without(self, bits: int, rows: int) -> int:
        while rows:
            at = rows.bit_length() - 1
            rows ^= 1 << at
            bits = bits & (1 << at) - 1 | bits >> at + self.stride << at
        return bits

    def worth(self, bits: int, incoming: int, slots: bool = True) -> int:
        w, stride, width = self._weights, self.stride, self._width
        top = (bits.bit_length() + stride - 1) // stride
        left, area = self._left_columns[top], self._areas[top]
        shadow = bits
        for fall in self._falls[: top.bit_length()]:
            shadow |= shadow >> fall
        sky, empty, holes = area ^ shadow, area ^ bits, shadow ^ bits
        worth = 0

        # A T-spin's slot, by the place of the T's centre.
        if slots and self._looks_for_slots:
            notches = (sky & bits << 1 & bits >> 1) << stride & empty << 1 & empty >> 1
            roofs = (bits << 1 & sky >> 1 | bits >> 1 & sky << 1) >> stride
            if roofed := notches & roofs:
                t = self._t << (roofed & -roofed).bit_length() - 1 - stride
                rows = self.full_rows(bits | t)
                if rows.bit_count() == 2:
                    after = self.without(bits | t, rows)
                    return w.slot_double + self.worth(after, incoming + 2, False)
                worth = w.slot_single if rows else w.slot
                holes &= ~t
            elif notches:
                worth = w.notch

        if holes:
            lids = (holes | holes << stride) << stride
            burdens = lids << 2 * stride
            burdens |= burdens << 2 * stride | burdens << 4 * stride
            worth += (
                w.hole * holes.bit_count()
                + w.holed_row * (holes + area >> width & left).bit_count()
                + w.tuck * (holes & (sky << 1 & sky << 2 | sky >> 1 & sky >> 2)).bit_count()
                + w.lid * (bits & lids).bit_count()
                + w.burden * (bits & burdens).bit_count()
                + w.top_lid * (bits >> holes.bit_length() - 1 & left).bit_count()
            )

        # The deepest column is the well. The surface is judged as if it were not there.
        x = ((sky & -sky).bit_length() - 1) % stride
        well, right = left << x, left << width - 1
        ready = (bits | sky & well) + left >> width & left & sky >> x
        level = shadow | (shadow << 1 if x else shadow >> 1) & well
        steps = (level ^ level >> 1) & (area ^ right)
        crevices = sky & ~well & (shadow << 1 | left) & (shadow >> 1 | right)
        high = top + incoming - self._half
        return (
            worth
            + w.height * top
            + (w.high * high * high if high > 0 else 0)
            + w.step * steps.bit_count()
            + w.cliff * (steps & steps >> stride).bit_count()
            + w.crevice * (crevices & crevices >> stride).bit_count()
            + w.ready_row * min(4, ready.bit_count())
            + self._well_worth[x]
        )


@lru_cache(maxsize=16)
def judge_for(well: Well, weights: Weights) -> Judge:
    return Judge(well, weights)
