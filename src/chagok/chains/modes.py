"""The ways to play Chains alone. The first is the default."""

from chagok.core.game import PRACTICE, Mode
from chagok.core.ticks import MINUTE

MODES = {
    mode.name: mode
    for mode in (
        Mode("endless", levels=True),
        Mode("attack", time_limit=2 * MINUTE),
        Mode("zen", forgiving=True),
        Mode("puzzle", race=True, puzzle=True),
        PRACTICE,
    )
}
