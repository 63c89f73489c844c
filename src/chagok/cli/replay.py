"""`chagok replay`."""

import argparse

from chagok.cli.common import Session, print_json, print_table
from chagok.core.game import elapsed
from chagok.core.ticks import clock
from chagok.match.match import Match
from chagok.replay.playback import rerun
from chagok.replay.report import report
from chagok.storage.files import naming
from chagok.storage.replays import load_replay
from chagok.ui.app import Translate
from chagok.ui.words import ENDINGS, describe

EXAMPLE = "chagok replay game.chagok --check --json"


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help=say("a replay"))
    add("--check", action="store_true", help=say("run it again, and fail if it is damaged"))
    add("--json", action="store_true", help=say("print the result as JSON"))


def run(session: Session, options: argparse.Namespace) -> int:
    replay = load_replay(options.file)
    with naming(options.file):
        if replay.fault and options.check:
            raise replay.fault
        match = rerun(replay)
    if options.json:
        fault = replay.fault and replay.fault.phrase.render(session.say)
        print_json(report(match) | {"fault": fault}, indent=None)
    else:
        print_table(_summary(match, session.say), "<<")
    return 0


def _summary(match: Match, say: Translate) -> list[tuple[str, ...]]:
    return [
        (say("Game"), describe(match.setup, say)),
        (say("Time"), clock(elapsed(match.games[0]), 2)),
        (say("Score"), ", ".join(str(game.score) for game in match.games)),
        (say("Pieces"), ", ".join(str(game.pieces) for game in match.games)),
        (say("End"), say(ENDINGS[match.end]) if match.end else say("Unfinished.")),
        (say("Checksum"), f"{match.checksum():08x}"),
    ]
