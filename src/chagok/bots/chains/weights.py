"""What the Chains bot cares about. `scripts/tune.py` finds the numbers."""

from typing import NamedTuple


class Weights(NamedTuple):
    # The best chain that the field holds
    chain: int  # each step
    needs: int  # each cell that it lacks
    trigger_height: int
    trigger_room: int  # lower columns beside the trigger, from which the chain can grow
    left_link: int  # two of a colour that touch once it has gone off
    left_triple: int
    # The field
    link: int
    triple: int
    shape: int  # each row off a surface that is higher at the walls
    pit: int  # each row by which a column is below both neighbours
    spike: int
    choked: int  # each row of the entry column near the top, squared
    nuisance: int
    # What a move does
    split: int  # one cell of the pair falls further than the other
    wasted: int  # each cell that is popped early, or lost over the top
    # Not a weight: a chain counts as held if this many cells would set it off.
    most_needed: int = 2


BUILDING = Weights(
    chain=1196,
    needs=-185,
    trigger_height=180,
    trigger_room=129,
    left_link=56,
    left_triple=63,
    link=95,
    triple=71,
    shape=-91,
    pit=-121,
    spike=-91,
    choked=-149,
    nuisance=-400,
    split=-38,
    wasted=-136,
)
# For the levels that build nearly the longest chain that the well can hold.
BUILDING_LONG = Weights(
    chain=1196,
    needs=-165,
    trigger_height=323,
    trigger_room=56,
    left_link=91,
    left_triple=97,
    link=47,
    triple=67,
    shape=-120,
    pit=-178,
    spike=-92,
    choked=-50,
    nuisance=-400,
    split=-4,
    wasted=-53,
    most_needed=3,
)
