"""`chagok replay`."""

import argparse

from chagok.cli.common import Context, print_json, print_table, refuse, refuse_with
from chagok.cli.launch import add_look_options, add_window_option, launch, make_app
from chagok.core.problem import N_, Problem, Translate
from chagok.core.ticks import clock
from chagok.hosts.terminal.console import unusable
from chagok.match.match import Match
from chagok.replay.format import Replay, read_replay
from chagok.replay.playback import rerun
from chagok.replay.report import played_ticks, report
from chagok.replay.timeline import Timeline
from chagok.storage.files import naming
from chagok.storage.replays import load_replay
from chagok.ui import routes
from chagok.ui.files import is_named_as_tetrio_replay
from chagok.ui.views.words import describe, ending_of

EXAMPLE = (
    "chagok replay game.chagok\n"
    "  chagok replay https://example.org/matches/K7M2QX9FDH\n"
    "  chagok replay game.chagok --check --json\n"
    "  chagok replay game.chagok --gif best.gif --from 0:40 --to 0:55"
)


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help=say("a replay, or the address of a match's page"))
    add("--check", action="store_true", help=say("run it again, and fail if it is damaged"))
    add("--json", action="store_true", help=say("print the result as JSON"))
    add("--gif", metavar="OUT", help=say("draw it as an animated picture"))
    add("--from", dest="start", metavar="TIME", help=say("where the picture starts, such as 1:05"))
    add("--to", metavar="TIME", help=say("where it ends"))
    add("--height", metavar="N", help=say("its height in pixels"))
    add_look_options(parser, say)
    add_window_option(parser, say)


def run(context: Context, options: argparse.Namespace) -> int:
    replay = replay_at(options.file)
    if options.gif is not None:
        return _write_gif(context, options, Timeline(replay))
    refuse(options, ("start", "to", "height"), N_("this is for a picture; add --gif"))
    if not (options.check or options.json):
        return _watch(context, options, Timeline(replay))
    with naming(options.file):
        if replay.fault and options.check:
            raise replay.fault
        match = rerun(replay)
    if options.json:
        fault = replay.fault and replay.fault.phrase.render(context.say)
        print_json(report(match) | {"fault": fault}, indent=None)
    else:
        print_table(_summary(match, context.say), "<<")
    return 0


def replay_at(place: str) -> Replay:
    """From a file, or from the address of a match's page."""
    if is_named_as_tetrio_replay(place):
        raise Problem("this is TETR.IO's; `chagok import` makes replays of it").at(place)
    is_url = place.strip().lower().startswith(("http://", "https://"))
    return _download(place) if is_url else load_replay(place)


def _download(url: str) -> Replay:
    from chagok.hosts.download import download_replay

    with naming(url[:80]):
        return read_replay(download_replay(url))


def _watch(context: Context, options: argparse.Namespace, timeline: Timeline) -> int:
    if timeline.fault:
        timeline.fault.at(options.file)
        if (unusable() and not options.window) or not timeline.length:
            raise timeline.fault
    app = make_app(context, options, options.window)
    return launch(context, app, routes.Watch(timeline))


def _write_gif(context: Context, options: argparse.Namespace, timeline: Timeline) -> int:
    from chagok.cli.gif import write_gif

    refuse_with("--gif", options, "check", "json", "window")
    if timeline.fault:
        raise timeline.fault.at(options.file)
    write_gif(make_app(context, options, graphics=True), timeline, options)
    return 0


def _summary(match: Match, say: Translate) -> list[tuple[str, ...]]:
    totals = match.all_totals()
    rows: list[tuple[str, ...]] = [
        (say("Game"), describe(match.setup, say)),
        (say("Time"), clock(played_ticks(match), 2)),
        (say("Score"), ", ".join(str(each["score"]) for each in totals)),
        (say("Pieces"), ", ".join(str(each["pieces"]) for each in totals)),
    ]
    if match.versus:
        rows.append((say("Rounds won"), ", ".join(map(str, match.wins))))
    end = say(ending_of(match.setup.mode, match.end).sentence) if match.end else say("Unfinished.")
    return [*rows, (say("End"), end), (say("Checksum"), f"{match.checksum():08x}")]
