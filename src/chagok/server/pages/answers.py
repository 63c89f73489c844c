"""Which answer each path gets. A page and its JSON are made from the same data."""

import gc
import gzip
import json
import re
from urllib.parse import quote

from sqlalchemy import Connection

from chagok.core.problem import Problem
from chagok.core.schema import word
from chagok.match.games import DEFAULT_GAME, GAMES
from chagok.net.reasons import Refusal
from chagok.progress.boards import ALL_TIME
from chagok.server.pages import events, html, leaderboards, matches, players, standings
from chagok.server.pages.matches import REPLAY_SUFFIX
from chagok.server.pages.paging import MATCHES_SIZE, USUAL_SIZE, Data, Paging
from chagok.server.pages.request import Answer, PageRequest, read_request

# The first part of each path.
SECTIONS = "api", "standings", "players", "matches", "events", "leaderboards", "runs"
WORTH_COMPRESSING = 1000  # bytes
# A `Refusal` has one of these statuses, or else is 404. Any other `Problem` is 400.
_STATUSES = {"replay_gone": 410, "fault": 500, "no_database": 503, "pages_busy": 503}


def answer(db: Connection, request: PageRequest) -> Answer:
    try:
        return _file_for(db, request) or _page_for(db, request)
    except Problem as problem:
        return failure(request, problem)


def failure(request: PageRequest, problem: Problem) -> Answer:
    """This needs no database."""
    status, reason = 400, "bad_request"
    if isinstance(problem, Refusal):
        status, reason = _STATUSES.get(problem.reason, 404), problem.reason
    if request.is_api:
        return _json(status, {"error": str(problem), "reason": reason})
    return html.page(request, "failure", {"status": status, "problem": problem}, status)


def is_long(request: PageRequest) -> bool:
    """Whether the answer may take a second or so."""
    return request.parts[:1] == ("standings",) and request.parts[-1].lower().endswith(".csv")


def _file_for(db: Connection, request: PageRequest) -> Answer | None:
    match request.parts:
        case "standings", name if is_long(request):
            game, bots = _game(name.rpartition(".")[0]), request.flag("bots")
            body = standings.standings_csv(db, game, bots)
            name = f"chagok-{game}-bots.csv" if bots else f"chagok-{game}.csv"
            return _download(body, "text/csv; charset=utf-8", name)
        case "matches" | "runs" as section, name if name.endswith(REPLAY_SUFFIX):
            id = _code(name.removesuffix(REPLAY_SUFFIX))
            replay_of = matches.replay_of if section == "matches" else leaderboards.replay_of_run
            body = replay_of(db, id)
            return _download(body, "application/octet-stream", id + REPLAY_SUFFIX)
    return None


def _page_for(db: Connection, request: PageRequest) -> Answer:
    template, data = _look_up(db, request)
    if request.is_api:  # a script may go on until a page is empty
        return _json(200, data)
    if data.get("page", 1) > data.get("pages", 1):
        raise Refusal("no_page")
    return html.page(request, template, data)


def _look_up(db: Connection, request: PageRequest) -> tuple[str, Data]:
    """A template's name, and the data."""
    now, paging = request.now, request.paging
    match request.parts:
        case "standings", *rest if len(rest) <= 1:
            game, bots = _game(rest[0] if rest else DEFAULT_GAME), request.flag("bots")
            return "standings", standings.standings(db, game, bots, paging(USUAL_SIZE))
        case "players", *rest:  # a proxy may have decoded a slash in the name
            name = "/".join(rest) or request.query.get("name", "").strip()
            if not name:
                raise Problem("missing").at("name")
            player = players.require_named(db, name)
            return "player", players.player_page(db, player, paging(MATCHES_SIZE))
        case "matches", id:
            return "match", matches.match_with(db, _code(id))
        case ("events",):
            return "events", events.event_list(db, paging(MATCHES_SIZE), now)
        case "events", id:
            return "event", events.event_page(db, _code(id), paging(USUAL_SIZE), now)
        case "events", id, "matches":
            return "event_matches", events.event_matches(db, _code(id), paging(MATCHES_SIZE), now)
        case ("leaderboards",):
            return "leaderboards", leaderboards.every_board(db, _period(request))
        case "leaderboards", name:
            board, period = name.strip().lower(), _period(request)
            return "leaderboard", leaderboards.one_board(db, board, period, paging(USUAL_SIZE))
    raise Refusal("no_page")


def _period(request: PageRequest) -> str:
    return leaderboards.read_period(request.query.get("period", ALL_TIME), request.now)


def _game(typed: str) -> str:
    if word(typed) not in GAMES:
        raise Refusal("no_page")
    return word(typed)


def _code(typed: str) -> str:
    """A match's, a run's or an event's. What could not be one becomes a code that nothing has."""
    code = typed.strip().upper()
    return code if re.fullmatch("[A-Z0-9]{1,16}", code) else ""


def _json(status: int, data: Data) -> Answer:
    body = json.dumps(data, separators=(",", ":")).encode() + b"\n"
    return Answer(status, body, {"Content-Type": "application/json"})


def _download(body: bytes, content_type: str, name: str) -> Answer:
    disposition = f'attachment; filename="{name}"'
    return Answer(200, body, {"Content-Type": content_type, "Content-Disposition": disposition})


def packed_answer(db: Connection, request: PageRequest, may_compress: bool) -> Answer:
    """`answer`, compressed if the client can take that and it is worth doing."""
    status, body, headers = answer(db, request)
    if may_compress and len(body) > WORTH_COMPRESSING:
        return Answer(status, gzip.compress(body, 3), headers | {"Content-Encoding": "gzip"})
    return Answer(status, body, headers)


def warm_up(db: Connection) -> None:
    """Do now what would make the first page of each kind slow."""
    for name in html.environment().list_templates(["html"]):
        html.environment().get_template(name)
    best = standings.standings(db, DEFAULT_GAME, False, Paging(1, 1))["players"]
    for path in "/matches/0", "/leaderboards", *(f"/players/{quote(p['name'])}" for p in best):
        answer(db, read_request(path, "ko", 0))
    gc.freeze()  # or a page now and then would wait while all that has been loaded is looked over
