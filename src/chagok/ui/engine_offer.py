"""Whether level 11 can play here, and what to say if it cannot."""

from chagok.core.problem import N_
from chagok.match.games import Rules
from chagok.ui.app import App

_NOT_HERE = N_("Level 11 runs only on your own computer, with the extra chagok[engine] installed.")
_NOT_THESE_RULES = N_(
    "Level 11 plays only in the usual well, with the usual pieces, turns and groups."
)


def why_no_engine(app: App, all_rules: list[Rules]) -> str:
    """A sentence, or "" if it can play by all these rules."""
    from chagok.bots.engine.support import suits

    if not app.host.engine:
        return app.say(_NOT_HERE)
    return "" if all(map(suits, all_rules)) else app.say(_NOT_THESE_RULES)
