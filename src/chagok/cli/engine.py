"""Level 11, for the commands that can use it."""

import contextlib
import time
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from chagok.cli.progress import progress_bar
from chagok.core.problem import MachineProblem, Translate
from chagok.hosts.engine_process import has_engine, start_engine
from chagok.match.games import Rules

if TYPE_CHECKING:
    from chagok.bots.engine.client import Engine

POLL_SECONDS = 0.001


def require_engine(all_rules: list[Rules]) -> None:
    """Raise a problem that offers level 10, unless level 11 can play by all these rules."""
    from chagok.bots.engine.support import check_suits
    from chagok.hosts.extras import missing_extra

    check_suits(all_rules)
    if all_rules and not has_engine():
        missing = missing_extra("level 11", "engine").phrase
        raise MachineProblem("{cause}; level 10 needs nothing more", cause=missing)


@contextlib.contextmanager
def engine_for(
    all_rules: list[Rules], say: Translate, in_real_time: bool = False
) -> "Iterator[Engine | None]":
    """An engine that is ready to play by these rules, or None if there are none."""
    if not all_rules:
        yield None
        return
    from chagok.bots.engine.client import Engine

    require_engine(all_rules)
    sleep = None if in_real_time else partial(time.sleep, POLL_SECONDS)
    games = [rules.game for rules in all_rules]
    with contextlib.closing(Engine(start_engine(), games, sleep)) as engine:
        _wait_until_ready(engine, say)
        yield engine


def _wait_until_ready(engine: "Engine", say: Translate) -> None:
    with progress_bar() as show_progress:
        while not engine.is_ready():
            if engine.compiling is not None:
                show_progress(engine.compiling / 100, say("compiling the engine, once only"))
            time.sleep(20 * POLL_SECONDS)
