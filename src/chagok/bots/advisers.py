"""Which bot reviews a game."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from chagok.bots.adviser import Adviser
from chagok.bots.engine.support import suits
from chagok.bots.level_ten.games import level_ten_adviser
from chagok.match.games import Rules

if TYPE_CHECKING:
    from chagok.bots.program import Program


def adviser_for(start_engine: "Callable[[], Program] | None", rules: Rules) -> Adviser:
    """The best that there is for these rules. Whoever asks must close it. May raise a Problem."""
    if not start_engine or not suits(rules):
        return level_ten_adviser(rules)
    from chagok.bots.engine.client import Engine

    return Engine(start_engine(), [rules.game])
