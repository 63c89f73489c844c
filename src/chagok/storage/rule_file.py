"""Rule sets by name, or from a file that a player has edited."""

import os

from chagok.core.problem import Problem
from chagok.core.text import MAX_TEXT_BYTES, decode, parse_toml
from chagok.match.games import DEFAULT_GAME, GAMES, RULE_SETS, Rules, read_rules
from chagok.storage.files import naming, read_bytes


def load_rules(name_or_path: str, game: str = DEFAULT_GAME) -> Rules:
    """Find a rule set by its name, or read one from a file.

    A file that does not say which game it is for is taken to be for `game`, if its keys allow.
    """
    if rules := RULE_SETS.get(name_or_path.strip().lower()):
        return rules
    if not os.path.exists(name_or_path):
        raise Problem(
            "not a rule set or a file; the rule sets are {names}", names=", ".join(RULE_SETS)
        ).at(name_or_path)
    data = read_bytes(name_or_path, MAX_TEXT_BYTES)
    with naming(name_or_path):
        if table := parse_toml(decode(data)):
            return read_rules(table, game)
        raise Problem("empty")


def rules_for(game: str, wanted: str | None) -> Rules:
    """Give the game's default rules, or the ones wanted, which must be for that game."""
    rules = GAMES[game].default_rules if wanted is None else load_rules(wanted, game)
    if rules.game != game:
        problem = Problem("these rules are for {other}, not {game}", other=rules.game, game=game)
        raise problem.at(wanted)
    return rules
