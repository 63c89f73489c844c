"""The list of games, and their rule sets as the tables that files hold."""

from functools import cache
from typing import Any

from chagok.blocks.game_type import BLOCKS
from chagok.blocks.rules import BlocksRules
from chagok.chains.game_type import CHAINS
from chagok.chains.rules import ChainsRules
from chagok.core import schema
from chagok.core.game_type import GameType
from chagok.core.rules import NEWEST_REVISION, as_in_revision, write_for_revision

RULE_FILE_VERSION = 1
Rules = BlocksRules | ChainsRules
GAMES: dict[str, GameType[Any]] = {game.name: game for game in (BLOCKS, CHAINS)}
DEFAULT_GAME, DEFAULT_RULES = BLOCKS.name, BLOCKS.default_rules.name
RULE_SETS: dict[str, Rules] = {
    name: rules for game in GAMES.values() for name, rules in game.rule_sets.items()
}


def game_of(rules: Rules) -> GameType[Any]:
    return GAMES[rules.game]


@cache
def rule_sets_in(revision: int) -> dict[str, Rules]:
    """The built-in rule sets that a revision has, as they are in it."""
    found = {name: game_of(rules).rule_set_in(revision, name) for name, rules in RULE_SETS.items()}
    return {name: rules for name, rules in found.items() if rules is not None}


def read_rules(
    table: dict[str, Any], game: str = DEFAULT_GAME, revision: int = NEWEST_REVISION
) -> Rules:
    """Rules from a rule file or a replay. A key that is left out has the default set's value.

    A table that does not name its game is taken to be for `game`, unless its keys say otherwise.
    """
    table = dict(table)
    schema.take_version(table, RULE_FILE_VERSION)
    named = schema.take(table, "game", None)
    if named is None:
        fitting = (
            name for name in (game, *GAMES) if schema.knows_keys(table, GAMES[name].default_rules)
        )
        named = next(fitting, game)
    game_type = GAMES[schema.OneOf(*GAMES).read(named, "game")]
    defaults = game_type.default_rules
    if revision != NEWEST_REVISION:
        defaults = as_in_revision(defaults, revision)
    rules: Rules = schema.read(table, defaults)
    game_type.check_rules(rules)
    return rules


def write_rules(rules: Rules, revision: int = NEWEST_REVISION) -> dict[str, Any]:
    heading = {"version": RULE_FILE_VERSION, "game": rules.game}
    return heading | write_for_revision(rules, revision)


def resized(rules: Rules, width: object, height: object, place: str = "--{}") -> Rules:
    """The rules with a size that somebody typed. None keeps the width or height as it is."""
    size = dict(zip(("width", "height"), rules.size, strict=True))
    for key, asked in ("width", width), ("height", height):
        if asked is not None:
            size[key] = schema.kind_of(rules.well, key).read(asked, place.format(key))
    return rules.resized(**size)


def rules_label(rules: Rules, revision: int = NEWEST_REVISION) -> str:
    """A name that shows any change: `modern 6x20`, `tsu 5c` for colours, `tsu*` for an edit."""
    game = game_of(rules)
    original = game.rule_set_in(revision, rules.name)
    if original is None:
        return rules.name
    changes = ""
    if rules.size != original.size:
        changes += " {}x{}".format(*rules.size)
        original = original.resized(*rules.size)
    for option in game.options:
        value = option.value_in(rules)
        if value != option.value_in(original):
            changes += f" {value}{option.suffix}"
            original = option.set_in(original, value)
    edited = rules._replace(theme=original.theme) != original
    return f"{rules.name}*{changes}" if edited else f"{rules.name}{changes}"
