"""The list of games, and their rule sets as the tables that files hold."""

from functools import cache
from typing import Any

from chagok.blocks.game_type import BLOCKS
from chagok.blocks.rules import BlocksRules
from chagok.chains.game_type import CHAINS
from chagok.chains.rules import ChainsRules
from chagok.core import schema
from chagok.core.game_type import GameType
from chagok.core.own_mode import NO_PLAN
from chagok.core.position import Position
from chagok.core.problem import Problem
from chagok.core.rules import NEWEST_REVISION, as_in_revision, uses_version_2, write_for_revision
from chagok.core.text import read_rows

RULE_FILE_VERSION = 2  # which added own pieces, own modes and the size of a group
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
    """The built-in rule sets that every client of a revision knows, as they are in it.

    Those with pieces of their own are not among them. They go to a room as a rule file does.
    """
    found = {name: game_of(rules).rule_set_in(revision, name) for name, rules in RULE_SETS.items()}
    return {name: rules for name, rules in found.items() if rules and not uses_version_2(rules)}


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
    check_rules(rules)
    return rules


def check_rules(rules: Rules) -> None:
    """Raise a Problem if keys that are each allowed do not go together."""
    game, plan, (width, height) = game_of(rules), rules.mode, rules.size
    game.check_rules(rules)
    if plan == NO_PLAN:
        return
    schema.OneOf(*game.goals).read(plan.goal, "mode.goal")
    try:
        rows = read_rows(plan.board, game.piece_letters(rules) + game.filler, width, height - 1)
        game.check_position(Position(rows))
    except Problem as problem:
        raise problem.at("mode.board") from None
    schema.WholeNumber(0, height - 1 - len(rows)).read(plan.garbage, "mode.garbage")
    if plan.goal == "garbage" and not plan.garbage and game.filler not in "".join(rows):
        raise Problem("there is no garbage to clear; add some to the mode").at("mode.goal")


def write_rules(rules: Rules, revision: int = NEWEST_REVISION) -> dict[str, Any]:
    """For a replay or a message. It has the oldest version that can hold the rules."""
    heading = {"version": RULE_FILE_VERSION if uses_version_2(rules) else 1, "game": rules.game}
    return heading | write_for_revision(rules, revision)


def write_every_key(rules: Rules) -> dict[str, Any]:
    """For a file that somebody is going to edit."""
    return {"version": RULE_FILE_VERSION, "game": rules.game} | schema.write(rules)


def allowed_sizes(rules: Rules, key: str) -> range:
    """The widths or the heights of the wells that have room for the pieces and for the mode."""
    span, plan = schema.span_of(rules.well, key), rules.mode
    if key == "height":
        return range(
            max(span.start, min(rules.well.height, len(plan.board) + plan.garbage + 1)), span.stop
        )
    if plan.board:
        return range(rules.well.width, rules.well.width + 1)
    return range(max(span.start, game_of(rules).narrowest_well(rules)), span.stop)


def resized(rules: Rules, width: object, height: object, place: str = "--{}") -> Rules:
    """The rules with a size that somebody typed. None keeps the width or height as it is."""
    size = dict(zip(("width", "height"), rules.size, strict=True))
    for key, asked in ("width", width), ("height", height):
        if asked is not None:
            sizes = allowed_sizes(rules, key)
            size[key] = int(schema.WholeNumber(sizes[0], sizes[-1]).read(asked, place.format(key)))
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
