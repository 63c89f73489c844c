"""Counting a game's events, for the results screen and the score table.

Scores and `replay --json` keep these counts under the names that they have here.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any

from chagok.core.events import AllClear, AttackSent, ChainStep, Cleared, Spun

Counts = Counter[str]
_CLEARS = {1: "single", 2: "double", 3: "triple", 4: "quad"}


def _count_clear(counts: Counts, event: Cleared) -> None:
    counts[_CLEARS.get(event.lines, "quad")] += 1
    if event.perfect:
        counts["perfect_clear"] += 1
    _keep_highest(counts, "max_combo", event.combo)
    _keep_highest(counts, "max_back_to_back", event.back_to_back)


def _count_spin(counts: Counts, event: Spun) -> None:
    counts["mini_spin" if event.mini else "spin"] += 1


def _count_chain_step(counts: Counts, event: ChainStep) -> None:
    if event.number == 2:  # a single pop is not yet a chain
        counts["chains"] += 1
    _keep_highest(counts, "max_chain", event.number)


def _count_all_clear(counts: Counts, event: AllClear) -> None:
    counts["all_clears"] += 1


def _count_attack(counts: Counts, event: AttackSent) -> None:
    counts["attack"] += event.amount


def _keep_highest(counts: Counts, name: str, value: int) -> None:
    if value > counts[name]:
        counts[name] = value


# How each type of event is counted. The other types count for nothing.
COUNTERS: dict[type, Callable[[Counts, Any], None]] = {
    Cleared: _count_clear,
    Spun: _count_spin,
    ChainStep: _count_chain_step,
    AllClear: _count_all_clear,
    AttackSent: _count_attack,
}
