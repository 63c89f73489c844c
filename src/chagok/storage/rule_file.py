"""Rule sets by name or from a file, and the player's folder of rule files."""

import os

from chagok.core.problem import Problem
from chagok.core.text import MAX_TEXT_BYTES
from chagok.match.games import DEFAULT_GAME, GAMES, RULE_SETS, Rules
from chagok.match.rule_files import MOST_FILES, SUFFIX, RuleFile, is_rule_file, read_rule_file
from chagok.storage.files import naming, read_bytes, reason, unused_path, write_atomically, writing
from chagok.storage.folders import find_folders


def load_rules(name_or_path: str, game: str = DEFAULT_GAME) -> Rules:
    """Find a rule set by its name, or read one from a file, which may be in the player's folder.

    A file that does not say which game it is for is taken to be for `game`, if its keys allow.
    """
    if rules := RULE_SETS.get(name_or_path.strip().lower()):
        return rules
    path = name_or_path if os.path.exists(name_or_path) else _in_the_folder(name_or_path)
    data = read_bytes(path, MAX_TEXT_BYTES)
    with naming(path):
        return read_rule_file(os.path.basename(path), data, game)


def _in_the_folder(wanted: str) -> str:
    folder, typed = find_folders().rules, wanted.strip().lower()
    for name in _names_in(folder):
        if name.lower() in (typed, typed + SUFFIX):
            return os.path.join(folder, name)
    raise Problem(
        "not a rule set or a file; the rule sets are {names}", names=", ".join(RULE_SETS)
    ).at(wanted)


def _names_in(folder: str) -> list[str]:
    try:
        return sorted(filter(is_rule_file, os.listdir(folder)), key=str.lower)
    except OSError:  # most players have no such folder
        return []


def rule_files_in(folder: str) -> list[RuleFile]:
    """Each file with its rules, or with what is wrong with it."""
    return [_load(folder, name) for name in _names_in(folder)[:MOST_FILES]]


def _load(folder: str, name: str) -> RuleFile:
    path = os.path.join(folder, name)
    if not os.path.isfile(path):  # a pipe would be waited on for ever
        return RuleFile(name, None, Problem("not a file"))
    try:
        with open(path, "rb") as file:
            return RuleFile.of(name, file.read(MAX_TEXT_BYTES + 1))
    except OSError as error:
        return RuleFile(name, None, Problem("cannot be read: {reason}", reason=reason(error)))


def keep_rule_file(folder: str, name: str, data: bytes) -> str:
    """Copy a file into the folder, and give its name there. No other file is written over."""
    for known in _names_in(folder):
        path = os.path.join(folder, known)
        may_be_it = os.path.isfile(path) and os.path.getsize(path) == len(data)
        if may_be_it and read_bytes(path, len(data)) == data:
            return known
    stem = os.path.basename(name)[: -len(SUFFIX)]
    path = unused_path(os.path.join(folder, stem), SUFFIX)
    with writing(path):
        os.makedirs(folder, exist_ok=True)
        write_atomically(path, data)
    return os.path.basename(path)


def rules_for(game: str, wanted: str | None) -> Rules:
    """Give the game's default rules, or the ones wanted, which must be for that game."""
    rules = GAMES[game].default_rules if wanted is None else load_rules(wanted, game)
    if rules.game != game:
        problem = Problem("these rules are for {other}, not {game}", other=rules.game, game=game)
        raise problem.at(wanted)
    return rules
