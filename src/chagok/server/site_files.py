"""Serving the files of the browser version, which `chagok.site` makes.

Building, downloading and compressing them is slow, so that is done on threads, away from the
matches. Each result is kept as a future, which any number of requests can wait for.
"""

import asyncio
import contextlib
import gzip
import hashlib
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from time import monotonic
from typing import TypeVar

from aiohttp import web

from chagok.core.problem import Problem
from chagok.server.web import SOCKET
from chagok.site.build import (
    PAGE,
    POLICY,
    POLICY_FOR_MANY_ADDRESSES,
    RUNTIME_SERVED,
    WORKER,
    build_site,
)
from chagok.site.runtime import Runtime, find_runtime

log = logging.getLogger("chagok")
T = TypeVar("T")
RETRY_SECONDS = 30  # after a failure to get the runtime, before a request makes us try again
PIECE_BYTES = 64 * 1024
# The answers of `mimetypes` vary between systems, and a browser refuses a script of the wrong type.
_CONTENT_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "mjs": "text/javascript; charset=utf-8",
    "json": "application/json",
    "webmanifest": "application/manifest+json",
    "wasm": "application/wasm",
    "zip": "application/zip",
    "otf": "font/otf",
    "png": "image/png",
}
_UNKNOWN_TYPE = "application/octet-stream"
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
}
_CACHE_FOR_EVER = "public, max-age=31536000, immutable"


class SiteFiles:
    """The routes for the browser version. Making one begins to prepare the files."""

    def __init__(self, runtime_copy: str | None, has_own_url: bool) -> None:
        policy = POLICY_FOR_MANY_ADDRESSES if has_own_url else POLICY
        self._headers = _HEADERS | {"Content-Security-Policy": f"{policy}; frame-ancestors 'none'"}
        self._runtime_copy = runtime_copy
        self._site = _on_thread(lambda: build_site(online=True, policy=policy))
        self._runtime_failed_at: float | None = None
        self._runtime = _on_thread(self._find_runtime)
        self._compressed: dict[str, Future[bytes]] = {}

    def add_routes(self, app: web.Application) -> None:
        """Have this application serve the files."""
        app.router.add_get("/", self._serve)
        app.router.add_get(rf"/{{name:{PAGE}|{WORKER}|(game|font|pyodide)-.+}}", self._serve)

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info.get("name", PAGE)
        body = await self._contents(name)
        extension = name.rpartition(".")[2]
        headers = self._headers | {"Content-Type": _CONTENT_TYPES.get(extension, _UNKNOWN_TYPE)}
        if name in (PAGE, WORKER):  # only these two change while their addresses stay the same
            tag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'
            headers |= {"Cache-Control": "no-cache", "ETag": tag}
            if tag in request.headers.get("If-None-Match", ""):
                return web.Response(status=304, headers=headers)
        else:
            headers["Cache-Control"] = _CACHE_FOR_EVER
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body = await self._compress(name, body)
            headers["Content-Encoding"] = "gzip"
        return await send_in_pieces(request, headers, body)

    async def _contents(self, name: str) -> bytes:
        site = await asyncio.wrap_future(self._site)
        if name in site:
            return site[name]
        if name in RUNTIME_SERVED:
            return await self._runtime_file(RUNTIME_SERVED[name])
        raise web.HTTPNotFound

    async def _runtime_file(self, name: str) -> bytes:
        if self._runtime_failed_at and monotonic() > self._runtime_failed_at + RETRY_SECONDS:
            self._runtime_failed_at = None
            self._runtime = _on_thread(self._find_runtime)
        try:
            runtime = await asyncio.wrap_future(self._runtime)
        except Problem:  # its text may name our paths and addresses, so it goes only to the log
            raise web.HTTPServiceUnavailable(headers={"Cache-Control": "no-store"}) from None
        return runtime[name]

    def _find_runtime(self) -> Runtime:
        try:
            return find_runtime(self._runtime_copy)
        except Problem as problem:
            self._runtime_failed_at = monotonic()
            log.warning("browsers cannot play, for want of Pyodide: %s", problem)
            raise

    async def _compress(self, name: str, body: bytes) -> bytes:
        """Each file is compressed once. aiohttp's own compression would do it for every request."""
        if name not in self._compressed:
            self._compressed[name] = _on_thread(partial(gzip.compress, body, 6, mtime=0))
        return await asyncio.wrap_future(self._compressed[name])


async def send_in_pieces(
    request: web.Request, headers: dict[str, str], body: bytes, status: int = 200
) -> web.StreamResponse:
    """If a file were sent whole, each slow browser would have a copy waiting in our memory."""
    response = web.StreamResponse(
        status=status, headers=headers | {"Content-Length": str(len(body))}
    )
    with contextlib.suppress(ConnectionError):
        await response.prepare(request)
        if request.method == "HEAD":
            return response
        for at in range(0, len(body), PIECE_BYTES):
            piece = body[at : at + PIECE_BYTES]
            await request[SOCKET].wait_to_send(len(piece))
            await response.write(piece)
    return response


def _on_thread(work: Callable[[], T]) -> Future[T]:
    """Start some work on a thread. Unlike an executor's, it does not delay the server's exit."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()  # so that one request's ending cannot cancel it

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
