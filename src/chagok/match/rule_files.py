"""A rule file that the player keeps, wherever it is kept."""

import zlib
from typing import NamedTuple

from chagok.core import schema
from chagok.core.problem import Problem, plain
from chagok.core.rules import uses_version_2
from chagok.core.text import decode, parse_toml
from chagok.match.games import DEFAULT_GAME, Rules, read_rules

SUFFIX = ".toml"
MOST_FILES = 100  # that a menu lists
_LONGEST_NAME = 24  # of rules, here and in the settings


class RuleFile(NamedTuple):
    """One that cannot be read has a fault and no rules."""

    name: str
    rules: Rules | None
    fault: Problem | None = None

    @property
    def stem(self) -> str:
        return _stem(self.name)

    @property
    def key(self) -> str:
        """What the settings call it. It is short, and unlike any built-in set's name."""
        return f"file {zlib.crc32(self.name.encode(errors='replace')):08x}"

    @staticmethod
    def of(name: str, data: bytes) -> "RuleFile":
        try:
            return RuleFile(name, read_rule_file(name, data))
        except Problem as problem:
            return RuleFile(name, None, problem)


def is_rule_file(name: str) -> bool:
    return name.lower().endswith(SUFFIX) and not name.startswith(".")


def read_rule_file(name: str, data: bytes, game: str = DEFAULT_GAME) -> Rules:
    """A file that does not say which game it is for is taken to be for `game`, if it can be."""
    table = parse_toml(decode(data))
    if not table:
        raise Problem("empty")
    rules = read_rules(table, game)
    if uses_version_2(rules) and "name" not in map(schema.word, table):
        # It would be called "modern", which it is far from.
        return rules._replace(name=_stem(name)[:_LONGEST_NAME].strip() or rules.name)
    return rules


def _stem(name: str) -> str:
    return plain(name[: -len(SUFFIX)] if name.lower().endswith(SUFFIX) else name)
