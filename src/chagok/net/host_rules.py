"""The rules that a room's host sends to the others, and the limits on them.

These are a rule file's, or those of a built-in set with pieces of its own, such as `pento`.
"""

import json

from chagok.core.problem import Phrase, Problem
from chagok.core.schema import Kind, TableOf
from chagok.match.games import Rules, read_rules, write_rules

MOST_BYTES = 7000  # as JSON, so that the message stays within `limits.MAX_MESSAGE`
MOST_COLUMNS, MOST_ROWS = 20, 30  # the server plays every well, and so may its bots
MOST_SEATS = 8  # a replay's header holds the rules of each


def check_host_rules(rules: Rules) -> None:
    """Raise a Problem if no room can have these rules."""
    width, height = rules.size
    if width > MOST_COLUMNS or height > MOST_ROWS:
        raise Problem(
            "a room's well is at most {width} wide and {height} high",
            width=MOST_COLUMNS,
            height=MOST_ROWS,
        )
    if len(json.dumps(write_rules(rules), separators=(",", ":"))) > MOST_BYTES:
        raise Problem("a room's rules are at most {most} bytes", most=MOST_BYTES)


class HostRules(Kind):
    """A rule file's table, or null for none."""

    def allowed(self) -> Phrase:
        return TableOf(("version", "game", "..."), self).allowed()

    def read(self, value: object, key: str) -> Rules | None:
        if value is None:
            return None
        if not isinstance(value, dict):
            raise self.refuse(value, key)
        try:
            rules = read_rules(value)
            check_host_rules(rules)
        except Problem as problem:
            raise problem.at(key) from None
        return rules

    def write(self, value: Rules | None) -> object:
        return write_rules(value) if value else None
