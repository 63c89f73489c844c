"""Serving the browser version. Whatever is slow is done on a thread, away from the matches."""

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
from chagok.site.build import PAGE, POLICY, RUNTIME, WORKER, build_site
from chagok.site.runtime import FILES, Runtime, find_runtime

log = logging.getLogger("chagok")
T = TypeVar("T")
RETRY_SECONDS = 30  # before a visitor makes us look for the runtime again
PIECE = 64 * 1024
_TYPES = {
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
_ANY_TYPE = "application/octet-stream"
_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
}


class Page:
    def __init__(self, runtime_copy: str | None) -> None:
        self._copy = runtime_copy
        self._site = _start(lambda: build_site(online=True))
        self._runtime, self._failed_at = _start(self._find_runtime), 0.0
        self._squeezed: dict[str, Future[bytes]] = {}

    def add_to(self, app: web.Application) -> None:
        app.router.add_get("/", self._serve)
        app.router.add_get(rf"/{{name:{PAGE}|{WORKER}|(game|font|pyodide)-.+}}", self._serve)

    def _find_runtime(self) -> Runtime:
        try:
            return find_runtime(self._copy)
        except Problem as problem:
            self._failed_at = monotonic()
            log.warning("browsers cannot play, for want of Pyodide: %s", problem)
            raise

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info.get("name", PAGE)
        body = await self._contents(name)
        headers = _HEADERS | {"Content-Type": _TYPES.get(name.rpartition(".")[2], _ANY_TYPE)}
        if name in (PAGE, WORKER):
            tag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'
            headers |= {"Cache-Control": "no-cache", "ETag": tag}
            if tag in request.headers.get("If-None-Match", ""):
                return web.Response(status=304, headers=headers)
        else:
            headers["Cache-Control"] = "public, max-age=31536000, immutable"
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            if name not in self._squeezed:
                self._squeezed[name] = _start(partial(gzip.compress, body, 6, mtime=0))
            body, headers["Content-Encoding"] = (
                await asyncio.wrap_future(self._squeezed[name]),
                "gzip",
            )
        return await _send(request, headers, body)

    async def _contents(self, name: str) -> bytes:
        if name in (site := await asyncio.wrap_future(self._site)):
            return site[name]
        if not name.startswith(RUNTIME) or name.removeprefix(RUNTIME) not in FILES:
            raise web.HTTPNotFound
        if self._failed_at and monotonic() > self._failed_at + RETRY_SECONDS:
            self._runtime, self._failed_at = _start(self._find_runtime), 0.0
        try:
            return (await asyncio.wrap_future(self._runtime))[name.removeprefix(RUNTIME)]
        except Problem:  # whose paths and addresses are not for visitors
            raise web.HTTPServiceUnavailable(headers={"Cache-Control": "no-store"}) from None


async def _send(request: web.Request, headers: dict[str, str], body: bytes) -> web.StreamResponse:
    """In pieces, or each slow visitor would have a copy of it waiting in our memory."""
    response = web.StreamResponse(headers=headers | {"Content-Length": str(len(body))})
    with contextlib.suppress(ConnectionError):
        await response.prepare(request)
        if request.method == "HEAD":
            return response
        for at in range(0, len(body), PIECE):
            await response.write(body[at : at + PIECE])
            await asyncio.sleep(0)  # a quick one must not keep the matches waiting
    return response


def _start(work: Callable[[], T]) -> Future[T]:
    """Unlike an executor's thread, this one does not hold up the server's exit."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()  # so that one visitor's leaving cancels nothing

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
