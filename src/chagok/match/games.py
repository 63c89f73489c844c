"""The games there are, and their rule sets as tables."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from chagok.blocks import modes as blocks_modes
from chagok.blocks import rulesets as blocks_rulesets
from chagok.blocks.game import BlocksGame
from chagok.blocks.pieces import piece_set
from chagok.blocks.rules import GARBAGE, HIDDEN_ROWS, LETTERS, BlocksRules
from chagok.core import schema
from chagok.core.game import Deal, Game, Mode

RULE_FILE_VERSION = 1

Rules = BlocksRules


class GameKind(NamedTuple):
    rule_sets: Mapping[str, Rules]  # the first of each is the default
    modes: Mapping[str, Mode]
    cell_letters: str
    queue_letters: str
    hidden_rows: int

    @property
    def default_rules(self) -> Rules:
        return next(iter(self.rule_sets.values()))


GAMES = {
    "blocks": GameKind(
        blocks_rulesets.RULE_SETS, blocks_modes.MODES, LETTERS + GARBAGE, LETTERS, HIDDEN_ROWS
    ),
}
RULE_SETS = {name: rules for kind in GAMES.values() for name, rules in kind.rule_sets.items()}


def start_game(rules: Rules, deal: Deal) -> Game:
    return BlocksGame(rules, deal)


def read_rules(table: dict[str, Any]) -> Rules:
    """Rules from a rule file or a replay. A key left out has the default set's value."""
    table = dict(table)
    schema.take_version(table, RULE_FILE_VERSION)
    typed = next((key for key in table if key.strip().lower() == "game"), "game")
    game = schema.OneOf(*GAMES).read(table.pop(typed, "blocks"), "game")
    rules = schema.read(table, GAMES[game].default_rules)
    piece_set(rules)  # refuses pieces that would appear outside the well
    return rules


def write_rules(rules: Rules) -> dict[str, Any]:
    return {"version": RULE_FILE_VERSION, "game": rules.game} | schema.write(rules)


def resized(rules: Rules, width: object, height: object) -> Rules:
    size = [
        usual if asked is None else schema.kind_of(rules.well, key).read(asked, f"--{key}")
        for key, asked, usual in zip(("width", "height"), (width, height), rules.size, strict=True)
    ]
    return rules.resized(*size)


def rules_label(rules: Rules) -> str:
    """A name that shows any change: `modern`, `modern 6x20`, or `modern*` for an edit."""
    original = RULE_SETS.get(rules.name)
    if original is None or original.game != rules.game:
        return rules.name
    size = "" if rules.size == original.size else " {}x{}".format(*rules.size)
    edited = rules._replace(theme=original.theme) != original.resized(*rules.size)
    return rules.name + "*" * edited + size
