"""`chagok learn`: the lessons, or a lesson file of somebody's own."""

import argparse

from chagok.cli.common import Context
from chagok.cli.launch import add_look_options, add_window_option, launch, make_app
from chagok.core.problem import Problem, Translate
from chagok.core.text import MAX_TEXT_BYTES
from chagok.learn.lesson import Lesson
from chagok.learn.lesson_file import check_lesson, read_lesson
from chagok.match.games import GAMES
from chagok.storage.files import naming, read_bytes
from chagok.ui import routes

EXAMPLE = "chagok learn chains"


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    parser.add_argument(
        "what",
        nargs="?",
        default="",
        metavar="GAME|FILE",
        help=say("blocks or chains, or a lesson file of your own"),
    )
    parser.add_argument(
        "--check", action="store_true", help=say("only check that the lesson file can be done")
    )
    add_look_options(parser, say)
    add_window_option(parser, say)


def run(context: Context, options: argparse.Namespace) -> int:
    game = options.what.lower()
    route: routes.Route = routes.Learn(game)
    if game and game not in GAMES:
        lesson = _load(options.what)
        if options.check:
            print(
                context.say("All {count} exercises can be done.").format(
                    count=len(lesson.exercises)
                )
            )
            return 0
        route = routes.Lesson(lesson)
    elif options.check:
        raise Problem("needs a lesson file").at("--check")
    return launch(context, make_app(context, options, options.window), route)


def _load(path: str) -> Lesson:
    data = read_bytes(path, MAX_TEXT_BYTES)
    with naming(path):
        lesson = read_lesson(data)
        check_lesson(lesson)
    return lesson
