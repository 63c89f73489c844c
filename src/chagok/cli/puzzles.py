"""`chagok puzzles`: a game's puzzles, to play or to list."""

import argparse

from chagok.cli.common import Context, print_json, refuse_with
from chagok.cli.launch import add_look_options, add_window_option, launch, make_app
from chagok.core.problem import Problem, Translate
from chagok.core.schema import OneOf, WholeNumber
from chagok.hosts.course import course_files
from chagok.learn.puzzle_file import puzzles_of, write_puzzle
from chagok.match.games import GAMES
from chagok.ui import routes

EXAMPLE = (
    "chagok puzzles chains\n  chagok puzzles blocks --number 40\n  chagok puzzles blocks --json"
)


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    add = parser.add_argument
    add("game", metavar="|".join(GAMES), nargs="?", help=say("the game"))
    add("--number", metavar="N", help=say("only the puzzle with this number"))
    add("--json", action="store_true", help=say("print them with their solutions, a line each"))
    add_look_options(parser, say)
    add_window_option(parser, say)


def run(context: Context, options: argparse.Namespace) -> int:
    if options.game is None:
        if options.json or options.number is not None:
            raise Problem("name a game: {games}", games=", ".join(GAMES)).at("puzzles")
        return launch(context, make_app(context, options, options.window), routes.Puzzles())
    game = OneOf(*GAMES).read(options.game, "puzzles")
    puzzles = puzzles_of(game, course_files("puzzles"))
    route: routes.Route = routes.Puzzles(game)
    if options.number is not None:
        number = int(WholeNumber(1, len(puzzles)).read(options.number, "--number"))
        puzzles = (puzzles[number - 1],)
        route = routes.PlayPuzzle(puzzles[0])
    if not options.json:
        return launch(context, make_app(context, options, options.window), route)
    refuse_with("--json", options, "window")
    for puzzle in puzzles:
        print_json(write_puzzle(puzzle), indent=None)
    return 0
