"""Positions in and out: fumens, simulator links, links to our own page, and plain text."""

import re
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import unquote

from chagok.core.game_type import GameType
from chagok.core.pasted import unwrapped
from chagok.core.position import Position, PositionPage
from chagok.core.problem import N_, Phrase, Problem, plain
from chagok.core.text import stack_of
from chagok.match.diagram import read_diagram, write_diagram
from chagok.match.games import GAMES, RULE_SETS, Rules, game_of
from chagok.match.setup_table import checked_position

FORMS = (*(form for game in GAMES.values() for form in game.link_forms), "text")
_ANY_LINK = re.compile(r"https?://|www\.|chainsim|\.(?:com|net|jp)/", re.IGNORECASE)
_POSITION = re.compile(r"(?:^|[#&])position=", re.IGNORECASE)
_SETTING = re.compile(r"(?:^|[#&])(rules|size)=([^&]*)", re.IGNORECASE)


def read_position_pages(text: str, rules: Rules) -> tuple[PositionPage, ...]:
    """One page, or each page of a fumen. A game can start from any of them."""
    game, (_, height) = game_of(rules), rules.size
    text = _out_of_our_link(text, rules)
    pages = _read(text, rules, height + game.hidden_rows)
    if is_diagram(text):  # whoever typed a full row is told so
        checked_position(pages[0].position, rules)
        return pages
    return tuple(page._replace(position=game.without_full_rows(page.position)) for page in pages)


def read_as_drawn(text: str, rules: Rules, most_rows: int) -> tuple[PositionPage, ...]:
    """Pages to look at, which may have full rows or stand taller than the well."""
    return _read(_out_of_our_link(text, rules), rules, most_rows)


def _read(text: str, rules: Rules, most_rows: int) -> tuple[PositionPage, ...]:
    if not is_diagram(text):
        return _read_link(text, rules, most_rows)
    position = read_diagram(text, rules, most_rows)
    pieces = checked_position(position._replace(rows=()), rules)
    return (PositionPage(pieces._replace(rows=position.rows)),)


def _read_link(text: str, rules: Rules, most_rows: int) -> tuple[PositionPage, ...]:
    game = _game_of_link(text)
    if game is None:
        raise Problem(
            "this link holds no field, and links are never fetched; open it, and give the long "
            "link (with chain= or v115@ in it) or type the rows"
        )
    _check_game(game, rules, game.link_word)
    if reason := game.why_no_links(rules):
        raise Problem(reason)
    found, pages = game.read_link(text)
    width, _ = rules.size
    if found != width:
        raise Problem("made for a well {found} wide; this one is {width}", found=found, width=width)
    tallest = max(len(page.position.rows) for page in pages)
    if tallest > most_rows:
        raise Problem("has {found} rows; the most is {height}", found=tallest, height=most_rows)
    one_line = cache(_one_line)  # a long comment may last for thousands of pages
    return tuple(page._replace(comment=one_line(page.comment)) for page in pages)


def usual_rules_for(text: str) -> Rules:
    """The default rules of whichever game this position is for."""
    defaults: list[Rules] = [game.default_rules for game in GAMES.values()]
    if game := _game_of_link(text):
        return RULE_SETS[game.default_rules.name]
    for rules in defaults:
        with suppress(Problem):
            read_position_pages(text, rules)
            return rules
    return defaults[0]  # reading it under these will say what is wrong


def _game_of_link(text: str) -> GameType[Any] | None:
    return next((game for game in GAMES.values() if game.has_link(text)), None)


def _check_game(found: GameType[Any], rules: Rules, link_word: str) -> None:
    if found is not game_of(rules):
        raise Problem(
            "{link} holds a {found} position, not a {wanted} one",
            link=Phrase(link_word),
            found=Phrase(found.title),
            wanted=Phrase(game_of(rules).title),
        )


def _one_line(comment: str) -> str:
    """A comment that is safe to print."""
    return plain(" ".join(comment.split()))


def is_diagram(text: str) -> bool:
    """Whether this is plain text, and not a fumen or a link."""
    return not (_game_of_link(text) or _ANY_LINK.search(unwrapped(text)))


def link_fields(fragment: str) -> dict[str, str]:
    """What follows the `#` of our page's address. The position may be a link with its own `&`."""
    fields = {key.lower(): unquote(value) for key, value in _SETTING.findall(fragment)}
    others, *positions = _POSITION.split(_SETTING.sub("", fragment), maxsplit=1)
    fields |= {part.partition("=")[0]: "" for part in others.split("&") if part}
    for text in map(unquote, positions):
        fields["position"] = text.replace("-", ".") if is_diagram(text) else text
    return fields


def _out_of_our_link(text: str, rules: Rules) -> str:
    """The position in a link to our own page. Any other text is left as it is."""
    _, _, fragment = text.partition("#")
    fields = link_fields("".join(fragment.split()).rstrip("\"'`>)]"))
    if "position" not in fields:
        return text
    named = RULE_SETS.get(fields.get("rules", "").lower(), rules)
    _check_game(game_of(named), rules, N_("this link"))
    return fields["position"]


def exportable(position: Position, rules: Rules) -> Position:
    """A well from any moment of a game, as a position that can be read again.

    Rows that are being cleared are left out, and so are any that garbage has pushed out of the top.
    """
    game, (_, height) = game_of(rules), rules.size
    rows = game.without_full_rows(position).rows
    return position._replace(rows=stack_of(rows[: height + game.hidden_rows]))


def exports(position: Position, rules: Rules) -> dict[str, str]:
    """The position in each form that can hold it."""
    position = exportable(position, rules)
    links = game_of(rules).write_links(position, rules)
    forms = {form: link for form, link in links.items() if link}
    return forms | {"text": write_diagram(position, rules)}
