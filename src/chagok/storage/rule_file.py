"""Rule sets by name, or from a file that a player has edited."""

import os

from chagok.core.problem import Problem
from chagok.core.text import MAX_TEXT_BYTES, decode, parse_toml
from chagok.match.games import RULE_SETS, Rules, read_rules
from chagok.storage.files import naming, read_bytes


def load_rules(name_or_path: str, game: str = "blocks") -> Rules:
    """`game` is for a file that does not say which it is for."""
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
