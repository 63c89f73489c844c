"""`chagok analyze`."""

import argparse
import io
import sys
from typing import Any, cast

from chagok.blocks import analysis as blocks
from chagok.blocks.rules import LETTERS
from chagok.bots.chains.advice import best_move
from chagok.chains import analysis as chains
from chagok.cli import jsonl
from chagok.cli.common import Context, complain, refuse_with
from chagok.cli.pictures import show_chain, show_page, show_placements
from chagok.cli.position import find_text, page_number
from chagok.core.problem import Problem, Translate
from chagok.core.schema import OneOf, require
from chagok.match.games import GAMES, Rules
from chagok.match.positions import FORMS, exports, is_diagram, read_as_drawn, read_position_pages
from chagok.storage.files import naming, reason

EXAMPLES = {
    "blocks": "chagok analyze blocks XX......../X...XXXXXX/XX.XXXXXXX --piece T",
    "chains": "chagok analyze chains .G..../.RG.../.RG.../RRG...",
}
EXAMPLE = "\n  ".join(
    [*EXAMPLES.values(), "chagok analyze blocks v115@vhCRQJUmBKpB --page 3 --export"]
)
EVERY_FORM = "all"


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
    if options.piece is not None and game != "blocks":
        raise Problem("this is for Blocks").at("--piece")
    if options.jsonl:
        refuse_with("--jsonl", options, "page", "export")
        with _open(options.position) as source:
            answer = _answer_blocks if game == "blocks" else _answer_chains
            return jsonl.serve(source, answer, context.say)
    rules = GAMES[game].default_rules
    if options.export is None:
        _show(options, rules, context.say)
    else:
        refuse_with("--export", options, "piece")
        _export(options, rules, context.say)
    return 0


def _show(options: argparse.Namespace, rules: Rules, say: Translate) -> None:
    piece = options.piece and OneOf(*LETTERS).read(options.piece, "--piece")
    place, text = _position(options.position, rules)
    with naming(place):
        most_rows = blocks.MAX_ROWS if rules.game == "blocks" else chains.MAX_ROWS
        pages = read_as_drawn(text, rules, most_rows)
    if len(pages) > 1 and options.page is None and not piece:
        for number in range(1, len(pages) + 1):
            show_page(pages, number, rules, say)
        return
    number = page_number(options.page, pages)
    if not is_diagram(text):  # whoever typed the rows has seen them
        show_page(pages, number, rules, say)
    rows = pages[number - 1].position.rows[::-1]
    if rules.game == "blocks":
        show_placements(rows, piece, say)
    else:
        show_chain(rows, say)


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
        raise Problem("give a position, such as: {example}", example=EXAMPLES[rules.game])
    return find_text("-" if typed is None else typed)


def _answer_blocks(question: dict[str, Any]) -> dict[str, Any]:
    answer = {}
    if question.get("fumen") is not None:
        answer["pages"] = blocks.pages(question["fumen"])
    if not answer or question.keys() >= {"board", "piece"}:
        require(question, ("board", "piece"))
        board = blocks.read_board(question["board"])
        answer["placements"] = blocks.placements(board, question["piece"])
    return answer


def _answer_chains(question: dict[str, Any]) -> dict[str, Any]:
    require(question, ("field",))
    field = chains.read_field(question["field"])
    answer = chains.chain(field)
    if question.get("pairs") is not None:
        answer["move"] = best_move(field, question["pairs"])
    return answer
