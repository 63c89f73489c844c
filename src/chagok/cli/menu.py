"""`chagok` with no command."""

import argparse

from chagok.cli.common import Context
from chagok.cli.launch import add_look_options, add_window_option, launch, make_app
from chagok.core.problem import Translate
from chagok.ui import routes

EXAMPLE = "chagok play blocks --mode sprint"


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    add_look_options(parser, say)
    add_window_option(parser, say)


def run(context: Context, options: argparse.Namespace) -> int:
    app = make_app(context, options, options.window)
    return launch(context, app, routes.Home())
