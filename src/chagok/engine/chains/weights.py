"""What the Chains engine cares about. `scripts/tune.py` finds the numbers."""

from chagok.bots.chains.weights import BUILDING

SEARCHING = BUILDING._replace(most_needed=3)
