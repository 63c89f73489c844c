"""The routes for the pages and their JSON. The answers are made in `pages/`, by a child process."""

import asyncio
import contextlib
import time

from aiohttp import web
from sqlalchemy import Connection, select

from chagok.net.reasons import Refusal
from chagok.server.database.tables import matches
from chagok.server.database.threads import CHECK_SECONDS, Database
from chagok.server.pages import answers
from chagok.server.pages.reader import Reader
from chagok.server.pages.request import read_request
from chagok.server.site_files import send_in_pieces
from chagok.server.web import SOCKET

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding, Accept-Language",
    "Access-Control-Allow-Origin": "*",  # it is all public, and no cookie is ever used
}
_PREFLIGHT = {"Access-Control-Allow-Methods": "GET", "Access-Control-Allow-Headers": "*"}


class PageRoutes:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def add_routes(self, app: web.Application) -> None:
        path = "/{section:" + "|".join(answers.SECTIONS) + r"}{rest:(/[\s\S]*)?}"
        app.router.add_get(path, self._serve)
        app.router.add_route("OPTIONS", path, _allow_reading)

    async def warm_up(self, database: Database) -> None:
        """The child takes a second or so to start. If there is anything to see, do that now."""
        with contextlib.suppress(Refusal):
            if await database.read(_has_matches, CHECK_SECONDS):
                await self._reader.ask("", answers.warm_up)

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        headers = request.headers
        target = request.rel_url.raw_path_qs
        wanted = read_request(target, headers.get("Accept-Language", ""), int(time.time()))
        may_compress = "gzip" in headers.get("Accept-Encoding", "")
        try:
            answer = await self._reader.ask(
                request[SOCKET].address,
                answers.packed_answer,
                wanted,
                may_compress,
                is_long=answers.is_long(wanted),
            )
        except Refusal as refusal:
            # On a thread, since the first time it has to load the templates.
            answer = await asyncio.to_thread(answers.failure, wanted, refusal)
            answer.headers["Retry-After"] = "5"
        return await send_in_pieces(request, _HEADERS | answer.headers, answer.body, answer.status)


async def _allow_reading(request: web.Request) -> web.Response:
    """A browser asks this before a script on another site sends any unusual header."""
    return web.Response(status=204, headers=_HEADERS | _PREFLIGHT)


def _has_matches(db: Connection) -> bool:
    return db.scalar(select(matches.c.number).limit(1)) is not None
