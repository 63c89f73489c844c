"""The ways to play Blocks alone. The first is the default."""

from chagok.core.game import PRACTICE, Mode
from chagok.core.ticks import MINUTE

MODES = {
    mode.name: mode
    for mode in (
        Mode("marathon", goal=150, levels=True),
        Mode("sprint", goal=40, race=True),
        Mode("ultra", time_limit=2 * MINUTE, levels=True),
        Mode("dig", goal=100, race=True, digging=True),
        Mode("zen", forgiving=True),
        Mode("endless", levels=True),
        PRACTICE,
    )
}
DIG_ROWS_SHOWING = 10
