"""The HTTP server, and its routes for the WebSocket, the health check and the metrics."""

import asyncio
import logging
import ssl
from collections.abc import Callable, Sequence
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_LATEST

from chagok.net.client_address import Network, address_of
from chagok.net.limits import SILENCE
from chagok.server.process import ServerProcess
from chagok.server.socket_limiter import SocketLimiter
from chagok.server.websocket import serve_websocket

# Malformed requests are not logged, since anybody could fill the log with them.
_HTTP_LOG = logging.getLogger("chagok.http")
_HTTP_LOG.addFilter(lambda record: "aiohttp.http_exceptions" not in repr(record.exc_info))


class WebServer:
    """Listens for HTTP. More routes may be added to `app` before `start` is called."""

    def __init__(self, server: ServerProcess, proxies: Sequence[Network]) -> None:
        self._server = server
        self._proxies = proxies
        self._sockets = SocketLimiter(server.limits.per_address, proxies)
        self.app = web.Application(client_max_size=1024, middlewares=[self._note_request])
        self.app.add_routes(
            [
                web.get("/ws", self._websocket),
                web.get("/healthz", self._health),
                web.get("/metrics", self._metrics),
            ]
        )
        self._runner = web.AppRunner(
            self.app, access_log=None, logger=_HTTP_LOG, keepalive_timeout=75, shutdown_timeout=1
        )
        self._listener: asyncio.Server | None = None

    async def start(self, host: str, port: int, tls: ssl.SSLContext | None) -> int:
        """Start listening, and return the port, which the system chooses if `port` is 0."""
        await self._runner.setup()
        self._listener = await asyncio.get_running_loop().create_server(
            lambda: _NewSocketProtocol(self._accept_socket),
            host,
            port,
            ssl=tls,
            ssl_handshake_timeout=SILENCE if tls else None,
            backlog=1024,
        )
        self._server.tasks.repeat(self._sockets.forget_closed, pause=1)
        return int(self._listener.sockets[0].getsockname()[1])

    async def close(self) -> None:
        """Stop listening, and close every socket."""
        if self._listener:
            self._listener.close()
        await self._runner.cleanup()

    def _accept_socket(self, socket: asyncio.Transport) -> None:
        """Hand a new socket over to aiohttp, if the limits allow it."""
        if not self._sockets.admit(socket):
            socket.abort()
            return
        assert self._runner.server
        http_protocol = self._runner.server()
        socket.set_protocol(http_protocol)
        http_protocol.connection_made(socket)

    @web.middleware
    async def _note_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # This comes first, since an answer can be slow while the browser's runtime is fetched.
        if request.transport:
            self._sockets.note_request(request.transport)
        return await handler(request)

    # Routes

    async def _websocket(self, request: web.Request) -> web.WebSocketResponse:
        forwarded = request.headers.getall("X-Forwarded-For", [])
        address = address_of(request.remote or "", forwarded, self._proxies)
        return await serve_websocket(self._server, request, address)

    async def _health(self, request: web.Request) -> web.Response:
        """A process that has lost Redis or its database is still healthy: its matches go on."""
        server = self._server
        health = {
            "status": "stopping" if server.stopping else "ok",
            "redis": server.redis.up if server.redis else None,
            "database": server.database.up,
        }
        return web.json_response(health, status=503 if server.stopping else 200)

    async def _metrics(self, request: web.Request) -> web.Response:
        body = self._server.monitor.metrics(self._server.usage())
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})


class _NewSocketProtocol(asyncio.Protocol):
    """Shows us each socket as it opens. aiohttp would show us nothing until its first request."""

    def __init__(self, accept: Callable[[asyncio.Transport], None]) -> None:
        self._accept = accept

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._accept(cast(asyncio.Transport, transport))
