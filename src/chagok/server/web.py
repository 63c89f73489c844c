"""The HTTP server, and its routes for the WebSocket, the health check and the metrics."""

import asyncio
import logging
import ssl
from asyncio.sslproto import SSLProtocol
from collections.abc import Sequence
from time import monotonic

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_LATEST

from chagok.net.client_address import Network, address_of
from chagok.server.listener import Listener, MeteredSocket
from chagok.server.process import ServerProcess
from chagok.server.websocket import HttpUntilUpgrade, serve_websocket

SOCKET = web.RequestKey("socket", MeteredSocket)  # where a handler finds its request's socket
REQUEST_SECONDS = 0.001  # about what the dearest route takes

# Malformed requests are not logged, since anybody could fill the log with them.
_HTTP_LOG = logging.getLogger("chagok.http")
_HTTP_LOG.addFilter(lambda record: "aiohttp.http_exceptions" not in repr(record.exc_info))


class WebServer:
    """Listens for HTTP. More routes may be added to `app` before `start` is called."""

    def __init__(self, server: ServerProcess, proxies: Sequence[Network]) -> None:
        self._server = server
        self._proxies = proxies
        self._listener = Listener(server, self._make_protocol, proxies)
        self._tls: ssl.SSLContext | None = None
        self.app = web.Application(client_max_size=1024, middlewares=[self._meter])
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

    async def start(self, host: str, port: int, tls: ssl.SSLContext | None) -> int:
        """Start listening, and return the port, which the system chooses if `port` is 0."""
        await self._runner.setup()
        self._tls = tls
        return await self._listener.start(host, port)

    async def close(self) -> None:
        """Stop listening, and close every socket."""
        self._listener.close()
        await self._runner.cleanup()

    def _make_protocol(self, socket: MeteredSocket) -> asyncio.BaseProtocol:
        assert self._runner.server
        http = socket.innermost = HttpUntilUpgrade(self._runner.server())
        if not self._tls:
            return http
        # asyncio would put TLS in front of our meter, where its handshakes would cost nobody.
        loop = asyncio.get_running_loop()
        return SSLProtocol(loop, http, self._tls, None, server_side=True)  # type: ignore[arg-type]

    @web.middleware
    async def _meter(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Count each request against its address, and have it wait for that address's turn."""
        # This comes first, since an answer can be slow while the browser's runtime is fetched.
        socket = self._listener.note_request(request.transport) if request.transport else None
        if not socket:
            raise web.HTTPBadRequest  # the client has gone already
        forwarded = request.headers.getall("X-Forwarded-For", [])
        socket.count_against(address_of(request.remote or "", forwarded, self._proxies))
        await socket.line.wait(REQUEST_SECONDS)
        if not self._server.limiter.allow_request(socket.address, monotonic()):
            refusal = web.Response(status=429, text="too many requests from this address\n")
            refusal.force_close()
            return refusal
        request[SOCKET] = socket
        return await handler(request)

    # Routes

    async def _websocket(self, request: web.Request) -> web.WebSocketResponse:
        return await serve_websocket(self._server, request, request[SOCKET])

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
