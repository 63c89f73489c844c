"""`chagok play`: straight into a game."""

import argparse

from chagok.cli.common import Session
from chagok.cli.launch import add_look_options, launch, make_app
from chagok.core.problem import Problem
from chagok.core.schema import OneOf
from chagok.match.games import GAMES, Rules, resized
from chagok.match.setup import COUNTDOWN, SEED, Seat, Setup, level_kind
from chagok.storage.rule_file import load_rules
from chagok.ui.app import Translate
from chagok.ui.screens.play import PlayScreen

EXAMPLE = "chagok play blocks --mode sprint --rules league"


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    modes = "; ".join(f"{game}: {', '.join(kind.modes)}" for game, kind in GAMES.items())
    add = parser.add_argument
    add("game", metavar="|".join(GAMES), nargs="?", default="blocks", help=say("the game"))
    add("--mode", metavar="NAME", help=modes)
    add("--rules", metavar="NAME|FILE", help=say("a rule set, or a file from `chagok rules`"))
    add("--seed", metavar="N", help=say("the same seed deals the same pieces"))
    add("--level", metavar="N", help=say("the starting level"))
    add("--width", metavar="N", help=say("columns in the well"))
    add("--height", metavar="N", help=say("rows in the well"))
    add("--no-countdown", action="store_true", help=say("start at once"))
    add_look_options(parser, say)


def run(session: Session, options: argparse.Namespace) -> int:
    app = make_app(session, options)
    game = OneOf(*GAMES).read(options.game, "play")
    modes = GAMES[game].modes
    mode = next(iter(modes)) if options.mode is None else OneOf(*modes).read(options.mode, "--mode")
    seed = app.random() if options.seed is None else int(SEED.read(options.seed, "--seed"))
    rules = resized(_rules(game, options.rules), options.width, options.height)
    level = rules.starting_levels[0]
    if options.level is not None:
        level = int(level_kind(rules).read(options.level, "--level"))
    setup = Setup(mode, (Seat(rules, seed, level),), 0 if options.no_countdown else COUNTDOWN)
    return launch(session, app, lambda _: PlayScreen.begin(app, setup, options.seed is not None))


def _rules(game: str, wanted: str | None) -> Rules:
    rules = GAMES[game].default_rules if wanted is None else load_rules(wanted)
    if rules.game != game:
        raise Problem("these rules are for {other}, not {game}", other=rules.game, game=game).at(
            wanted
        )
    return rules
