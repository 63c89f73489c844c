"""`chagok rules`."""

import argparse
import os
import sys

from chagok.cli.common import Context, print_table
from chagok.core.problem import Translate
from chagok.match.games import GAMES, write_every_key
from chagok.storage.annotated import annotated_toml
from chagok.storage.rule_file import load_rules, rule_files_in

EXAMPLE = "chagok rules modern > mine.toml && chagok play blocks --rules mine.toml"


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    about = say("a rule set, or a rule file to check and print in full")
    parser.add_argument("name", metavar="NAME|FILE", nargs="?", help=about)


def run(context: Context, options: argparse.Namespace) -> int:
    if options.name is None:
        rows: list[tuple[str, ...]] = [
            (name, game.name, context.say(game.rule_notes[name]))
            for game in GAMES.values()
            for name in game.rule_sets
        ]
        for file in rule_files_in(context.folders.rules):
            path = os.path.join(context.folders.rules, file.name)
            if file.rules:
                rows.append((file.stem, file.rules.game, path))
            elif file.fault:
                rows.append((file.stem, "-", f"{path}: {file.fault.phrase.render(context.say)}"))
        print_table(rows, "<<<")
        return 0
    rules = load_rules(options.name)
    say = context.say
    heading = say("Edit this, then: chagok play {game} --rules FILE").format(game=rules.game)
    sys.stdout.buffer.write(annotated_toml(rules, write_every_key(rules), heading, say).encode())
    return 0
