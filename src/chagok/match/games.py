"""The games there are, and their rule sets as tables."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from chagok.blocks import modes as blocks_modes
from chagok.blocks import rules as blocks
from chagok.blocks import rulesets
from chagok.blocks.pieces import piece_set
from chagok.chains import modes as chains_modes
from chagok.chains import rules as chains
from chagok.core import schema
from chagok.core.game import Game, GameSetup, Mode

RULE_FILE_VERSION = 1

Rules = blocks.BlocksRules | chains.ChainsRules


class GameKind(NamedTuple):
    rule_sets: Mapping[str, Rules]  # the first of each is the default
    modes: Mapping[str, Mode]
    piece_letters: str
    filler: str  # the letter of what an opponent sends
    hidden_rows: int

    @property
    def default_rules(self) -> Rules:
        return next(iter(self.rule_sets.values()))


GAMES = {
    "blocks": GameKind(
        rulesets.RULE_SETS, blocks_modes.MODES, blocks.LETTERS, blocks.GARBAGE, blocks.HIDDEN_ROWS
    ),
    "chains": GameKind(chains.RULE_SETS, chains_modes.MODES, chains.COLOURS, chains.NUISANCE, 1),
}
RULE_SETS = {name: rules for kind in GAMES.values() for name, rules in kind.rule_sets.items()}


def start_game(rules: Rules, deal: GameSetup) -> Game:
    # A launch loads only the game that is played.
    if isinstance(rules, blocks.BlocksRules):
        from chagok.blocks.game import BlocksGame

        return BlocksGame(rules, deal)
    from chagok.chains.game import ChainsGame

    return ChainsGame(rules, deal)


def read_rules(table: dict[str, Any], game: str = "blocks") -> Rules:
    """Rules from a rule file or a replay. A key left out has the default set's value."""
    table = dict(table)
    schema.take_version(table, RULE_FILE_VERSION)
    default = GAMES[
        schema.OneOf(*GAMES).read(schema.take(table, "game", game), "game")
    ].default_rules
    if isinstance(default, chains.ChainsRules):
        return schema.read(table, default)
    rules = schema.read(table, default)
    piece_set(rules)  # refuses pieces that would appear outside the well
    return rules


def write_rules(rules: Rules) -> dict[str, Any]:
    return {"version": RULE_FILE_VERSION, "game": rules.game} | schema.write(rules)


def resized(rules: Rules, width: object, height: object, place: str = "--{}") -> Rules:
    size = [
        usual if asked is None else schema.kind_of(rules.well, key).read(asked, place.format(key))
        for key, asked, usual in zip(("width", "height"), (width, height), rules.size, strict=True)
    ]
    return rules.resized(*size)


def without_hard_drop(rules: Rules) -> Rules:
    if isinstance(rules, chains.ChainsRules):
        return rules.with_pairs(hard_drop=False)
    return rules._replace(pace=rules.pace._replace(hard_drop="off"))


def rules_label(rules: Rules) -> str:
    """A name that shows any change: `modern 6x20`, `tsu 5c` for colours, `tsu*` for an edit."""
    original = RULE_SETS.get(rules.name)
    if original is None or original.game != rules.game:
        return rules.name
    options = "" if rules.size == original.size else " {}x{}".format(*rules.size)
    original = original.resized(*rules.size)
    if isinstance(rules, chains.ChainsRules) and isinstance(original, chains.ChainsRules):
        options += f" {rules.pairs.colours}c" * (rules.pairs.colours != original.pairs.colours)
        original = original.with_pairs(colours=rules.pairs.colours)
    edited = rules._replace(theme=original.theme) != original
    return rules.name + "*" * edited + options
