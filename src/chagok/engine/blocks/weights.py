"""What the Blocks engine cares about. `scripts/tune.py` finds the numbers."""

from typing import NamedTuple

ROW = 100  # the worth of a row of attack, which the other weights are measured against


class Weights(NamedTuple):
    # The stack
    height: int
    high: int  # each row above half way, squared
    choked: int  # each row near the top where pieces come in, squared
    hole: int  # an empty cell with something above it
    cave: int  # a run of holes in one column
    holed_row: int
    tuck: int  # a hole that a piece could slide into
    lid: int  # a filled cell above a column's highest hole, up to four
    top_lid: int  # one above the highest hole of all
    burden: int  # one that is so high, in a column with a hole up to four rows lower
    edge: int  # a filled cell beside an empty one
    step: int  # each row of difference between neighbouring columns
    cliff: int  # each after the second
    crevice: int  # each row after the first of a gap one wide, apart from the well
    parity: int  # on a chessboard, each cell more of one colour than of the other
    ready_row: int  # a row that lacks only the well, up to four
    nearly_full: int  # any row that lacks one cell
    well_0: int  # the well is at a wall
    well_1: int  # or so many columns from it
    well_2: int
    well_3: int
    # Room for a T-spin
    notch: int  # a slot that lacks its roof
    slot: int
    slot_single: int
    slot_double: int
    slot_triple: int
    second_slot: int  # per cent, for one that is there after the first is used
    # What a move does
    attack: int
    burst: int  # each row of attack, times those just before it
    finishing: int  # each row of a burst that comes near to topping the rival out
    cancel: int  # each row that it cancels, besides its worth as attack
    single: int  # these four are for clears with no spin
    double: int
    triple: int
    quad: int
    mini: int
    spin_single: int
    spin_double: int
    spin_triple: int
    perfect: int
    garbage_line: int
    wasted_t: int
    wasted_i: int
    soft_drop: int
    # What it leaves
    back_to_back: int
    combo: int  # each clear of one that is going on
    t_in_hold: int
    i_in_hold: int


# Tuning cannot tell what `slot_triple` is worth, since such slots are rare. It is set as high as
# `slot_double`, so that a review does not call a person's T-spin triple a mistake.
FIGHTING = Weights(
    height=-15,
    high=-23,
    choked=6,
    hole=21,
    cave=-208,
    holed_row=-9,
    tuck=36,
    lid=-59,
    top_lid=-36,
    burden=22,
    edge=-72,
    step=-4,
    cliff=-64,
    crevice=-50,
    parity=7,
    ready_row=-39,
    nearly_full=17,
    well_0=28,
    well_1=-86,
    well_2=5,
    well_3=16,
    notch=56,
    slot=78,
    slot_single=245,
    slot_double=350,
    slot_triple=350,
    second_slot=17,
    attack=ROW,
    burst=22,
    finishing=62,
    cancel=-18,
    single=-154,
    double=-340,
    triple=-123,
    quad=-146,
    mini=-5,
    spin_single=-101,
    spin_double=29,
    spin_triple=19,
    perfect=300,
    garbage_line=42,
    wasted_t=-236,
    wasted_i=54,
    soft_drop=-62,
    back_to_back=76,
    combo=87,
    t_in_hold=106,
    i_in_hold=39,
)
# Where only lines matter. These are estimates.
RACING = Weights(*[0] * len(Weights._fields))._replace(
    height=-30,
    high=-10,
    choked=-20,
    hole=-60,
    cave=-100,
    holed_row=-200,
    tuck=30,
    lid=-20,
    top_lid=-60,
    burden=-25,
    edge=-20,
    step=-20,
    cliff=-20,
    crevice=-50,
    garbage_line=170,
    soft_drop=-20,
)
