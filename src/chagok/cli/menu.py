"""`chagok` with no command."""

import argparse

from chagok.cli.common import Session
from chagok.cli.launch import add_look_options, launch, make_app
from chagok.ui.app import Translate
from chagok.ui.screens.home import HomeScreen

EXAMPLE = "chagok play blocks --mode sprint"


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    add_look_options(parser, say)


def run(session: Session, options: argparse.Namespace) -> int:
    app = make_app(session, options)
    return launch(session, app, lambda _: HomeScreen(app))
