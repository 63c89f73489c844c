"""What somebody has asked for over HTTP, and what they are sent."""

from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from chagok.core.schema import OneOf, WholeNumber
from chagok.server.pages.paging import MAX_PAGE, MAX_SIZE, Paging
from chagok.ui.stored.settings import LANGUAGES

MAX_TARGET = 1000  # characters in a path and its query


class PageRequest(NamedTuple):
    is_api: bool
    parts: tuple[str, ...]  # of the path, after any "api"
    query: dict[str, str]
    root: str  # the way from this page to the server's own, such as "../"
    language: str
    now: int

    def paging(self, usual_size: int) -> Paging:
        """This and `flag` raise a `Problem` for a bad value."""
        page = WholeNumber(1, MAX_PAGE).read(self.query.get("page", 1), "page")
        size = self.query.get("size", usual_size) if self.is_api else usual_size
        return Paging(int(page), int(WholeNumber(1, MAX_SIZE).read(size, "size")))

    def flag(self, name: str) -> bool:
        word = OneOf("0", "1", "false", "true").read(self.query.get(name, "0"), name)
        return word in ("1", "true")


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: dict[str, str]


def read_request(target: str, accept_language: str, now: int) -> PageRequest:
    """`target` is the path and query as they were sent, with nothing decoded.

    Every link that a page has is relative, so that it works under any path of a proxy's.
    """
    path, _, query_text = target[:MAX_TARGET].partition("?")
    parts = tuple(unquote(part) for part in path.split("/") if part)
    query = {name.lower(): value for name, value in parse_qsl(query_text)}
    is_api = parts[:1] == ("api",)
    root = "../" * (path.count("/") - 1) or "./"
    language = query.get("lang", "").strip().lower()
    if language not in LANGUAGES:
        query.pop("lang", None)
        language = _preferred_language(accept_language)
    return PageRequest(is_api, parts[1:] if is_api else parts, query, root, language, now)


def _preferred_language(header: str) -> str:
    """From such as `fr, ko-KR;q=0.9, en;q=0.8`."""
    best, best_weight = "en", 0.0
    for choice in header[:MAX_TARGET].lower().replace(" ", "").split(","):
        name, _, weight_text = choice.partition(";q=")
        language = name.partition("-")[0]
        try:
            weight = float(weight_text or 1)
        except ValueError:
            continue
        if language in LANGUAGES and weight > best_weight:
            best, best_weight = language, weight
    return best
