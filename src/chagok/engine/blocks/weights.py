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


FIGHTING = Weights(
    height=-12,
    high=-10,
    choked=-20,
    hole=-25,
    cave=-130,
    holed_row=-60,
    tuck=60,
    lid=-15,
    top_lid=-12,
    burden=-6,
    edge=-14,
    step=-10,
    cliff=-15,
    crevice=-35,
    parity=-8,
    ready_row=25,
    nearly_full=20,
    well_0=-20,
    well_1=-40,
    well_2=0,
    well_3=10,
    notch=30,
    slot=120,
    slot_single=200,
    slot_double=330,
    slot_triple=450,
    second_slot=70,
    attack=ROW,
    burst=4,
    finishing=40,
    cancel=0,
    single=-130,
    double=-160,
    triple=-170,
    quad=-30,
    mini=-110,
    spin_single=-70,
    spin_double=30,
    spin_triple=0,
    perfect=300,
    garbage_line=20,
    wasted_t=-130,
    wasted_i=-10,
    soft_drop=-10,
    back_to_back=130,
    combo=20,
    t_in_hold=40,
    i_in_hold=10,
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
