"""Positions in and out: fumens, simulator links and plain text."""

import re
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote

from chagok.blocks import fumen
from chagok.chains import links
from chagok.core.game import Position
from chagok.core.pasted import unwrapped
from chagok.core.problem import N_, Problem, plain
from chagok.core.text import stack_of
from chagok.match.diagram import read_diagram, write_diagram
from chagok.match.games import GAMES, RULE_SETS, Rules
from chagok.match.setup import MAX_QUEUE, checked_position

FORMS = ("fumen", "ishikawapuyo", "puyonexus", "text")
_ANY_LINK = re.compile(r"https?://|www\.|chainsim|\.(?:com|net|jp)/", re.IGNORECASE)
_POSITION = re.compile(r"(?:^|[#&])position=", re.IGNORECASE)
_SETTING = re.compile(r"(?:^|[#&])(rules|size)=([^&]*)", re.IGNORECASE)
_OTHER_GAME = {
    "blocks": N_("this link holds a Chains position, not a Blocks one"),
    "chains": N_("this link holds a Blocks position, not a Chains one"),
}


class PositionPage(NamedTuple):
    position: Position
    comment: str  # one line, safe to print


def read_position_pages(text: str, rules: Rules) -> tuple[PositionPage, ...]:
    """One sheet, or one for each page of a fumen. A game can start from any of them."""
    text = _out_of_our_link(text, rules)
    pages = read_as_drawn(text, rules, rules.size[1] + GAMES[rules.game].hidden_rows)
    if is_diagram(text):
        checked_position(pages[0].position, rules)
    elif rules.game == "blocks":
        return tuple(map(_without_full_rows, pages))
    return pages


def read_as_drawn(text: str, rules: Rules, most_rows: int) -> tuple[PositionPage, ...]:
    """Sheets to look at, which may have full rows or stand taller than the well."""
    text = _out_of_our_link(text, rules)
    if is_diagram(text):
        position = read_diagram(text, rules, most_rows)
        pieces = checked_position(position._replace(rows=()), rules)
        return (PositionPage(pieces._replace(rows=position.rows), ""),)
    if fumen.START.search(unwrapped(text)):
        return _read_fumen(text, rules)
    width, position = links.read_link(text)
    if rules.game != "chains":
        raise Problem(_OTHER_GAME[rules.game])
    _check_width(width, rules)
    if (found := len(position.rows)) > most_rows:
        raise Problem("has {found} rows; the most is {height}", found=found, height=most_rows)
    return (PositionPage(position._replace(queue=position.queue[:MAX_QUEUE]), ""),)


def is_diagram(text: str) -> bool:
    """Whether this is plain text, and not a fumen or a link."""
    text = unwrapped(text)
    return not any(start.search(text) for start in (fumen.START, links.START, _ANY_LINK))


def link_fields(fragment: str) -> dict[str, str]:
    """What follows the `#` of our page's address. The position may be a link with its own `&`."""
    fields = {key.lower(): unquote(value) for key, value in _SETTING.findall(fragment)}
    others, *positions = _POSITION.split(_SETTING.sub("", fragment), maxsplit=1)
    fields |= {part.partition("=")[0]: "" for part in others.split("&") if part}
    for text in map(unquote, positions):
        fields["position"] = text.replace("-", ".") if is_diagram(text) else text
    return fields


def _out_of_our_link(text: str, rules: Rules) -> str:
    """Any other text is left as it is."""
    fields = link_fields("".join(text.partition("#")[2].split()).rstrip("\"'`>)]"))
    if "position" not in fields:
        return text
    if RULE_SETS.get(fields.get("rules", "modern").lower(), rules).game != rules.game:
        raise Problem(_OTHER_GAME[rules.game])
    return fields["position"]


def exports(position: Position, rules: Rules) -> dict[str, str]:
    """The position in each form that can hold it."""
    width, height = rules.size
    if rules.game == "blocks":
        forms = {"fumen": fumen.write_fumen(position) if width == fumen.WIDTH else None}
    else:
        forms = {
            "ishikawapuyo": links.write_ishikawa(position, width),
            "puyonexus": links.write_nexus(position, width, height),
        }
    forms["text"] = write_diagram(position, rules)
    return {form: text for form, text in forms.items() if text}


def _read_fumen(text: str, rules: Rules) -> tuple[PositionPage, ...]:
    if rules.game != "blocks":
        raise Problem("a fumen holds a Blocks position, not a Chains one")
    _check_width(fumen.WIDTH, rules)  # with its hidden rows, every well is tall enough
    found = fumen.read_pages(text)
    placed, used = "".join(page.placed for page in found), 0
    one_line = cache(_one_line)  # a long comment may last for thousands of pages
    pages = []
    for page in found:
        hold, queue = "", placed[used : used + MAX_QUEUE]
        if page.quiz and (page.quiz.hold or page.quiz.queue):
            hold, queue = page.quiz.hold, page.quiz.queue[:MAX_QUEUE]
        used += len(page.placed)
        pages.append(PositionPage(Position(page.rows, queue, hold=hold), one_line(page.comment)))
    return tuple(pages)


def _check_width(width: int, rules: Rules) -> None:
    if width != rules.size[0]:
        raise Problem(
            "made for a well {found} wide; this one is {width}", found=width, width=rules.size[0]
        )


def _without_full_rows(page: PositionPage) -> PositionPage:
    rows = stack_of(row for row in page.position.rows if "." in row)
    return page._replace(position=page.position._replace(rows=rows))


def _one_line(comment: str) -> str:
    return plain(" ".join(comment.split()))
