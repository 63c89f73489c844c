"""`chagok analyze`."""

import argparse
import io
import sys
from collections.abc import Sequence
from typing import cast

from chagok.cli import jsonl
from chagok.cli.analysis.analyzer import Analyzer
from chagok.cli.analysis.blocks import BlocksAnalyzer
from chagok.cli.analysis.chains import ChainsAnalyzer
from chagok.cli.common import Context, complain, print_text, refuse_with
from chagok.cli.position import find_text, page_number
from chagok.core.position import PositionPage
from chagok.core.problem import Problem, Translate
from chagok.core.schema import OneOf
from chagok.match.diagram import rows_from_the_top, spaced_queue
from chagok.match.games import GAMES, Rules
from chagok.match.positions import FORMS, exports, is_diagram, read_as_drawn, read_position_pages
from chagok.storage.files import naming, reason

_ANALYZERS: dict[str, Analyzer] = {"blocks": BlocksAnalyzer(), "chains": ChainsAnalyzer()}
EXAMPLE = "\n  ".join(
    [
        *(analyzer.example for analyzer in _ANALYZERS.values()),
        "chagok analyze blocks v115@vhCRQJUmBKpB --page 3 --export",
    ]
)
EVERY_FORM = "all"
QUEUE_SHOWN = 28  # letters


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    add = parser.add_argument
    add("game", metavar="|".join(GAMES), help=say("the game"))
    add(
        "position",
        metavar="POSITION",
        nargs="?",
        help=say(
            "a fumen, a link, a file, or rows from the top with / between; else standard input"
        ),
    )
    add("--piece", metavar="LETTER", help=say("draw every placement of this piece"))
    add("--page", metavar="N", help=say("work out this page of a fumen"))
    add(
        "--export",
        metavar="FORM",
        nargs="?",
        const=EVERY_FORM,
        help=say("print the position in every form, or in one of {forms}").format(
            forms=", ".join(FORMS)
        ),
    )
    add("--jsonl", action="store_true", help=say("answer one JSON object a line"))


def run(context: Context, options: argparse.Namespace) -> int:
    game = OneOf(*GAMES).read(options.game, "analyze")
    if options.piece is not None and not _ANALYZERS[game].pieces:
        raise Problem("this is for Blocks").at("--piece")
    if options.jsonl:
        refuse_with("--jsonl", options, "page", "export")
        with _open(options.position) as source:
            return jsonl.serve(source, _ANALYZERS[game].answer, context.say)
    rules = GAMES[game].default_rules
    if options.export is None:
        _show(options, rules, context.say)
    else:
        refuse_with("--export", options, "piece")
        _export(options, rules, context.say)
    return 0


def _show(options: argparse.Namespace, rules: Rules, say: Translate) -> None:
    analyzer = _ANALYZERS[rules.game]
    piece = options.piece and OneOf(*analyzer.pieces).read(options.piece, "--piece")
    place, text = _position(options.position, rules)
    with naming(place):
        pages = read_as_drawn(text, rules, analyzer.most_rows)
    if len(pages) > 1 and options.page is None and not piece:
        for number in range(1, len(pages) + 1):
            _show_page(pages, number, rules, say)
        return
    number = page_number(options.page, pages)
    if not is_diagram(text):  # whoever typed the rows has seen them
        _show_page(pages, number, rules, say)
    analyzer.show(pages[number - 1].position.rows[::-1], piece, say)


def _export(options: argparse.Namespace, rules: Rules, say: Translate) -> None:
    typed, form = options.position, options.export
    if typed is None and not form.isalpha():
        typed, form = form, EVERY_FORM  # `--export POSITION`, which argparse takes for a form
    form = OneOf(*FORMS, EVERY_FORM).read(form, "--export")
    place, text = _position(typed, rules)
    with naming(place):
        pages = read_position_pages(text, rules)
    forms = exports(pages[page_number(options.page, pages) - 1].position, rules)
    if form == EVERY_FORM:
        print("\n\n".join(f"{name}:\n{written}" for name, written in forms.items()))
    elif form in forms:
        print(forms[form])
    else:
        raise Problem(
            "{form} cannot hold this position; use one of {forms}",
            form=form,
            forms=", ".join(forms),
        ).at("--export")
    if len(pages) > 1 and options.page is None:
        complain(Problem("this is page 1 of {pages}; --page picks another", pages=len(pages)), say)


def _open(path: str | None) -> io.BufferedIOBase:
    if path in (None, "-"):
        return cast(io.BufferedIOBase, sys.stdin.buffer)
    try:
        return open(str(path), "rb")
    except OSError as error:
        raise Problem("cannot be read: {reason}", reason=reason(error)).at(path) from None


def _position(typed: str | None, rules: Rules) -> tuple[str, str]:
    if typed is None and sys.stdin.isatty():
        example = _ANALYZERS[rules.game].example
        raise Problem("give a position, such as: {example}", example=example)
    return find_text("-" if typed is None else typed)


def _show_page(pages: Sequence[PositionPage], number: int, rules: Rules, say: Translate) -> None:
    position, comment, _ = pages[number - 1]
    lines = []
    if len(pages) > 1:
        lines.append(say("Page {page} of {pages}").format(page=number, pages=len(pages)))
    if comment:
        lines.append(comment)
    if position.hold:
        lines.append(say("Hold: {piece}").format(piece=position.hold))
    if position.queue:
        soon = spaced_queue(position.queue[:QUEUE_SHOWN], rules)
        more = "..." if len(position.queue) > QUEUE_SHOWN else ""
        lines.append(say("Queue: {pieces}").format(pieces=soon + more))
    lines += [f"  {row}" for row in rows_from_the_top(position, rules)]
    print_text("\n".join(lines) + "\n")
