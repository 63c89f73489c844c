"""What the Chains engine cares about. `scripts/tune.py` finds the numbers."""

from chagok.bots.chains.weights import Weights

SEARCHING = Weights(
    chain=1196,
    needs=-59,
    trigger_height=323,
    trigger_room=119,
    left_link=71,
    left_triple=139,
    link=108,
    triple=240,
    shape=-61,
    pit=-215,
    spike=-106,
    choked=-56,
    nuisance=-400,
    split=-30,
    wasted=-188,
    most_needed=3,
)
