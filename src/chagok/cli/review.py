"""`chagok review`."""

import argparse
import sys
import time
from contextlib import closing
from functools import partial

from chagok.bots.advisers import adviser_for
from chagok.cli.common import Context, print_json, print_table, print_text
from chagok.cli.progress import progress_bar
from chagok.cli.replay import replay_at
from chagok.core.problem import Problem, Translate, plain
from chagok.core.schema import OneOf, WholeNumber
from chagok.core.ticks import SECOND
from chagok.hosts.course import course_files
from chagok.hosts.engine_process import has_engine, start_engine
from chagok.replay.timeline import Timeline
from chagok.review.reasons import lesson_for
from chagok.review.report import player_report
from chagok.review.review import Review
from chagok.ui.stored.settings import LANGUAGES
from chagok.ui.views.review import chart_of, cost_of, facts_of, failure_of, time_of, title_of
from chagok.ui.views.words import player_name
from chagok.vt.charts import chart_lines
from chagok.vt.colour import Depth, Look
from chagok.vt.lines import Space

EXAMPLE = "chagok review game.chagok\n  chagok review match.chagok --player 2 --json"
COLUMNS = 76


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help=say("a replay, or the address of a match's page"))
    add("--player", metavar="N", help=say("review only this player, counting from 1"))
    add("--json", action="store_true", help=say("print the result as JSON"))
    add("--lang", metavar="en|ko", help=say("the language"))


def run(context: Context, options: argparse.Namespace) -> int:
    if options.lang is not None:
        OneOf(*LANGUAGES).read(options.lang, "--lang")
    timeline = Timeline(replay_at(options.file))
    setup, say = timeline.match.setup, context.say
    if timeline.fault:
        raise timeline.fault.at(options.file)
    if not setup.mode.can_review:
        raise Problem("a puzzle cannot be reviewed").at(options.file)
    seats = list(range(len(setup.seats)))
    if options.player is not None:
        seats = [int(WholeNumber(1, len(seats)).read(options.player, "--player")) - 1]
    players = []
    for seat in seats:
        review = Review(
            timeline, seat, partial(adviser_for, start_engine if has_engine() else None)
        )
        _work_through(review, say)
        if options.json:
            players.append(player_report(review, say))
        else:
            _print_review(review, say, is_first=seat == seats[0])
    if options.json:
        print_json({"players": players}, indent=None)
    return 0


def _title(review: Review, say: Translate) -> str:
    return plain(say("Review: {name}").format(name=player_name(review.setup, review.seat, say)))


def _work_through(review: Review, say: Translate) -> None:
    title = _title(review, say)
    with progress_bar() as show, closing(review.work()) as work:
        for ticks in work:
            if review.compiling is None:
                show(review.part_done, title)
            else:
                show(review.compiling / 100, say("compiling the engine, once only"))
            if ticks:
                time.sleep(ticks / SECOND)
    if failure := failure_of(review):
        print(f"chagok: {failure.render(say)}", file=sys.stderr)


def _print_review(review: Review, say: Translate, is_first: bool) -> None:
    print_text(("" if is_first else "\n") + _title(review, say))
    if not review.turns:
        print_text(say("No move was made."))
        return
    print_table([(fact.label, fact.value) for fact in facts_of(review, say)], "<>")
    print()
    _print_graph(review, say)
    print()
    if not review.mistakes:
        print_text(say("No mistake was found."))
        return
    head = say("Move"), say("Time"), say("Cost"), say("Why")
    rows = [
        (
            str(verdict.turn.number),
            time_of(review, verdict.turn, say),
            cost_of(review, verdict, say),
            title_of(verdict, say) if verdict.reason else "",
        )
        for verdict in review.mistakes
    ]
    print_table([head, *rows], ">>><")
    if kind := review.commonest_kind:
        lesson = lesson_for(kind, course_files(review.rules.game)).title.render(say)
        print_text("\n" + say("Commonest mistake: {kind}.").format(kind=say(kind.title)))
        print_text(say("Lesson: {title}").format(title=lesson))
    sys.stdout.flush()


def _print_graph(review: Review, say: Translate) -> None:
    look = Look(Depth.NONE, unicode=sys.stdout.encoding.lower() == "utf-8")
    for line in chart_lines(chart_of(review, say), Space(look, COLUMNS)):
        print_text("".join(text for text, _ in line).rstrip())
