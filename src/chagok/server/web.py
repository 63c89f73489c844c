"""The HTTP side: the WebSocket's route, health and metrics, and a limit on bare connections."""

import asyncio
import logging
import ssl
from collections.abc import Sequence
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_LATEST

from chagok.net.client_address import Network, address_of, is_trusted
from chagok.net.limits import SILENCE
from chagok.server.node import Node
from chagok.server.sockets import answer

SPARE_CONNECTIONS = 32  # for each address: to fetch pages, and to be told of a limit
_QUIET = logging.getLogger("chagok.http")  # anyone can send a bad request, and so fill a log
_QUIET.addFilter(lambda record: "aiohttp.http_exceptions" not in repr(record.exc_info))


class Web:
    def __init__(self, node: Node, proxies: Sequence[Network]) -> None:
        self._node, self._proxies = node, proxies
        self.app = web.Application(client_max_size=1024, middlewares=[self._asked])
        self.app.add_routes(
            [
                web.get("/ws", self._socket),
                web.get("/healthz", self._health),
                web.get("/metrics", self._metrics),
            ]
        )
        self._runner = web.AppRunner(
            self.app, access_log=None, logger=_QUIET, keepalive_timeout=75, shutdown_timeout=1
        )
        self._listener: asyncio.Server | None = None
        self._held: dict[str, list[asyncio.Transport]] = {}
        self._mute: set[asyncio.Transport] = set()  # have yet to ask for anything

    async def start(self, host: str, port: int, tls: ssl.SSLContext | None) -> int:
        """Gives the port."""
        await self._runner.setup()
        self._listener = await asyncio.get_running_loop().create_server(
            lambda: _Door(self),
            host,
            port,
            ssl=tls,
            ssl_handshake_timeout=SILENCE if tls else None,
            backlog=1024,
        )
        self._node.repeat(self._forget, 1)
        return int(self._listener.sockets[0].getsockname()[1])

    async def close(self) -> None:
        if self._listener:
            self._listener.close()
        await self._runner.cleanup()

    def let_in(self, transport: asyncio.Transport) -> None:
        peer = (transport.get_extra_info("peername") or [""])[0]
        if not is_trusted(peer, self._proxies):
            held = self._held.setdefault(address_of(peer, (), ()), [])
            held[:] = [other for other in held if not other.is_closing()]
            if len(held) >= self._node.limits.per_address + SPARE_CONNECTIONS:
                transport.abort()
                return
            held.append(transport)
        self._mute.add(transport)
        asyncio.get_running_loop().call_later(SILENCE, self._expel_if_mute, transport)
        assert self._runner.server
        transport.set_protocol(handler := self._runner.server())
        handler.connection_made(transport)

    def _expel_if_mute(self, transport: asyncio.Transport) -> None:
        if transport in self._mute:
            self._mute.remove(transport)
            transport.abort()

    @web.middleware
    async def _asked(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Before the answer, which for the browser's runtime may be a while coming."""
        self._mute.discard(cast(asyncio.Transport, request.transport))
        return await handler(request)

    async def _forget(self) -> None:
        self._held = {
            address: still
            for address, held in self._held.items()
            if (still := [each for each in held if not each.is_closing()])
        }

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        forwarded = request.headers.getall("X-Forwarded-For", [])
        address = address_of(request.remote or "", forwarded, self._proxies)
        return await answer(self._node, request, address)

    async def _health(self, request: web.Request) -> web.Response:
        """Without Redis a process still serves its own rooms, so it is not to be restarted."""
        node = self._node
        health = {
            "status": "stopping" if node.stopping else "ok",
            "redis": node.redis and node.redis.up,
        }
        return web.json_response(health, status=503 if node.stopping else 200)

    async def _metrics(self, request: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=self._node.metrics.text(), headers=headers)


class _Door(asyncio.Protocol):
    def __init__(self, site: Web) -> None:
        self._site = site

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._site.let_in(cast(asyncio.Transport, transport))
