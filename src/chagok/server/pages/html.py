"""Filling in a template, in either language. Jinja escapes every value, so names stay text."""

import base64
import hashlib
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlencode

from chagok.core.problem import Phrase, Translate, sentence
from chagok.core.ticks import SECOND, clock
from chagok.hosts.locales import translator
from chagok.match.games import GAMES
from chagok.net.ladders import PROVISIONAL_MATCHES, RANKS
from chagok.net.reasons import REASONS
from chagok.progress.boards import BOARDS
from chagok.server.leaderboards.queries import day_at
from chagok.server.pages.figures import best_first, figures_of
from chagok.server.pages.graph import graph_of
from chagok.server.pages.paging import USUAL_SIZE, Data
from chagok.server.pages.players import graph_points
from chagok.server.pages.request import Answer, PageRequest
from chagok.site.build import font_address
from chagok.ui.scene.themes import LOGO_LETTERS
from chagok.ui.views.records import kind_title, ladder_title, seat_name
from chagok.ui.views.words import TEAMS, rules_title

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).with_name("templates")
_KEPT_BY_PAGERS = "bots", "period", "name"  # of a query


def page(request: PageRequest, template: str, data: Data, status: int = 200) -> Answer:
    translate = translator(request.language, own_font=True)
    style = _own_file("pages.css").replace("$font", request.root + font_address())
    script = _own_file("local-times.js")
    text = (
        environment()
        .get_template(f"{template}.html")
        .render(
            data=data,
            style=style,
            script=script,
            language=request.language,
            chosen_language=request.query.get("lang"),
            period_asked=request.query.get("period"),
            today=day_at(request.now),
            section=request.parts[0] if request.parts else "",
            root=request.root,
            link=partial(_link, request),
            player_link=partial(_player_link, request),
            this_page=partial(_this_page, request),
            say=partial(_say, translate),
            translate=translate,
        )
    )
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Language": request.language,
        "Content-Security-Policy": _policy(style, script),
    }
    return Answer(status, text.encode(), headers)


@cache
def environment() -> "Environment":
    import jinja2  # only when a page is wanted, which as a rule is in a child process

    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.globals.update(
        BOARDS=BOARDS,
        GAMES=GAMES,
        LOGO=LOGO_LETTERS,
        PAGE_SIZE=USUAL_SIZE,
        PROVISIONAL_MATCHES=PROVISIONAL_MATCHES,
        RANKS={rank.name: rank for rank in RANKS},
        TEAMS=TEAMS,
        best_first=best_first,
        figures_of=figures_of,
        forfeit_cause=_forfeit_cause,
        graph_of=graph_of,
        graph_points=graph_points,
        kind_title=kind_title,
        ladder_title=ladder_title,
        rules_title=rules_title,
        seat_name=seat_name,
        sentence=sentence,
    )
    made.filters["number"] = "{:,}".format
    made.filters["clock"] = lambda seconds, places=0: clock(round(seconds * SECOND), places)
    return made


def _say(translate: Translate, message: str, /, **values: object) -> str:
    return translate(message).format_map(values)


def _forfeit_cause(reason: str, translate: Translate) -> str:
    """The number in a reason's sentence, if it has one, is not stored."""
    if reason == "away":
        return Phrase("the connection was lost").render(translate)
    return Phrase(REASONS[reason], value="…").render(translate) if reason in REASONS else reason


# The style and the script are in each page, so that it comes in one piece.


@cache
def _own_file(name: str) -> str:
    return (TEMPLATES / name).read_text("utf-8")


def _policy(style: str, script: str) -> str:
    """A browser is to load nothing but the font, and to run nothing but those two."""

    def allowing(text: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; style-src {allowing(style)}; script-src {allowing(script)}; "
        "font-src 'self'; img-src data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    )


# Links


def _link(request: PageRequest, *parts: str, **query: Any) -> str:
    """To another page, in the same language if one was chosen."""
    return request.root + "/".join(quote(part, safe="") for part in parts) + _query(request, query)


def _player_link(request: PageRequest, name: str, *before: str, **query: Any) -> str:
    """Proxies decode slashes, and a name is found whatever its punctuation, so these go."""
    plain_name = name.replace("/", "-").replace("\\", "-")
    return _link(request, *before, "players", plain_name, **query)


def _this_page(request: PageRequest, **changes: Any) -> str:
    kept = {name: request.query.get(name) for name in (*_KEPT_BY_PAGERS, "page")}
    return _query(request, kept | changes) or "?"


def _query(request: PageRequest, values: dict[str, Any]) -> str:
    """A value that is None, 0 or empty is left out."""
    values = values | {"lang": values.get("lang", request.query.get("lang"))}
    text = urlencode({name: value for name, value in values.items() if value})
    return f"?{text}" if text else ""
