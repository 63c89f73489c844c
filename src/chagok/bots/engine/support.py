"""The rules that the engine can play by. It is compiled for the usual well of each game."""

from collections.abc import Callable
from typing import Any

from chagok.blocks.rules import SRS_PIECES, BlocksRules
from chagok.chains.rules import TSU, ChainsRules
from chagok.core.problem import Problem
from chagok.match.games import Rules
from chagok.match.setup import ENGINE_LEVEL, Setup


def _suits_blocks(rules: BlocksRules) -> bool:
    if rules.pieces.own:
        return False
    turns_freely = rules.turning.ways == "both" and not rules.turning.push
    return rules.size == BlocksRules().size and rules.pieces.shapes == SRS_PIECES and turns_freely


def _suits_chains(rules: ChainsRules) -> bool:
    return rules.well == TSU.well  # which has the size of a group too


_SUITS: dict[str, Callable[[Any], bool]] = {"blocks": _suits_blocks, "chains": _suits_chains}


def suits(rules: Rules) -> bool:
    return rules.game in _SUITS and _SUITS[rules.game](rules)


def rules_for_engine(setup: Setup) -> list[Rules]:
    """Those of the seats that have level 11."""
    return [seat.rules for seat in setup.seats if seat.bot == ENGINE_LEVEL]


def check_suits(all_rules: list[Rules]) -> None:
    if not all(map(suits, all_rules)):
        raise Problem(
            "level 11 plays only in the usual well, with the usual pieces, turns and groups; "
            "level 10 plays by any rules"
        )
