"""What the Blocks bot cares about. `scripts/tune.py` finds the numbers."""

from typing import NamedTuple


class Weights(NamedTuple):
    # The stack
    height: int
    high: int  # each row above half way, squared
    hole: int  # an empty cell with something above it
    holed_row: int
    tuck: int  # a hole that a piece could slide into
    lid: int  # a filled cell one or two rows above a hole
    burden: int  # one further above
    top_lid: int  # one above the highest hole
    step: int  # each row of difference between neighbouring columns
    cliff: int  # each after the first
    crevice: int  # each row after the first of a gap one wide, apart from the well
    ready_row: int  # a row that lacks only the well, up to four
    well_at_wall: int
    well_beside_wall: int
    # Room for a T-spin
    notch: int  # a slot that lacks its roof
    slot: int
    slot_single: int
    slot_double: int
    # What a move does
    attack: int
    single: int  # these three are for clears with no spin
    double: int
    triple: int
    quad: int
    spin_line: int
    garbage_line: int
    wasted_t: int
    # What it leaves
    back_to_back: int
    t_in_hold: int


FIGHTING = Weights(
    height=-15,
    high=-14,
    hole=-130,
    holed_row=-190,
    tuck=90,
    lid=-25,
    burden=-12,
    top_lid=-12,
    step=-22,
    cliff=-22,
    crevice=-50,
    ready_row=45,
    well_at_wall=-10,
    well_beside_wall=-40,
    notch=45,
    slot=90,
    slot_single=140,
    slot_double=330,
    attack=90,
    single=-170,
    double=-220,
    triple=-260,
    quad=20,
    spin_line=30,
    garbage_line=50,
    wasted_t=-150,
    back_to_back=130,
    t_in_hold=40,
)
RACING = Weights(
    height=-41,
    high=-7,
    hole=-79,
    holed_row=-288,
    tuck=34,
    lid=-26,
    burden=-9,
    top_lid=-60,
    step=-42,
    cliff=-20,
    crevice=-57,
    ready_row=0,
    well_at_wall=0,
    well_beside_wall=0,
    notch=0,
    slot=0,
    slot_single=0,
    slot_double=0,
    attack=0,
    single=-27,
    double=-42,
    triple=-110,
    quad=-106,
    spin_line=-43,
    garbage_line=169,
    wasted_t=0,
    back_to_back=0,
    t_in_hold=0,
)
