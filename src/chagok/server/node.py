"""One server process: its rooms, its clock, and its place among the others."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any

from chagok.core.problem import Problem
from chagok.net.address_limiter import AddressLimiter
from chagok.net.connection import Connection, Sender, refuse
from chagok.net.encoding import TO_SERVER, decode
from chagok.net.limits import Limits
from chagok.net.messages import Hello
from chagok.net.reasons import Refusal, as_refusal
from chagok.net.room import Room
from chagok.net.room_manager import ADVANCE_SECONDS, RoomManager
from chagok.server.directory import Directory
from chagok.server.memory import Tidier
from chagok.server.metrics import Metrics
from chagok.server.tunnels import NODE_LETTERS, Tunnels
from chagok.server.workers import Workers

if TYPE_CHECKING:
    from chagok.server.shared import RedisDirectory

log = logging.getLogger("chagok")
BEAT_SECONDS, RECONNECT_SECONDS = 1.0, 0.5


class Node:
    """Its rooms know it as their `Staff`."""

    def __init__(self, limits: Limits) -> None:
        self.name = secrets.token_hex(NODE_LETTERS // 2)
        self.limits = limits
        self.stopping = False
        self.heard = 0  # messages
        self.room_manager, self.limiter = RoomManager(self), AddressLimiter(limits)
        self.directory = Directory(self.name)
        self.redis: RedisDirectory | None = None
        self.tunnels: Tunnels | None = None
        self.workers = Workers(self)
        self.metrics = Metrics(self)
        self._tasks: set[asyncio.Task[None]] = set()

    async def start(self, redis_url: str | None) -> None:
        if redis_url is not None:
            from chagok.server.shared import RedisDirectory

            self.directory = self.redis = redis = RedisDirectory(self.name, redis_url)
            await redis.check()
            self.tunnels = tunnels = Tunnels(redis, self._admit_from_afar)
            self.repeat(tunnels.await_post, 0)
            self.repeat(partial(redis.listen, tunnels.receive, tunnels.cut_off), RECONNECT_SECONDS)
            await until(lambda: redis.up, 5)
        self.repeat(self._sweep, 0)
        self.repeat(partial(self._beat, Tidier()), BEAT_SECONDS)

    def repeat(self, work: Callable[[], Awaitable[None]], pause: float) -> None:
        """For as long as the process runs, whatever one turn raises."""

        async def forever() -> None:
            while True:
                try:
                    await work()
                except Exception:
                    log.exception("internal error")
                await asyncio.sleep(pause)

        self.spawn(forever())

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._done)
        return task

    def _done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("internal error", exc_info=error)

    @property
    def busy(self) -> bool:
        """Whether stopping now would spoil somebody's match."""
        return bool(self.room_manager.rooms or (self.tunnels and self.tunnels.carrying_a_match))

    async def close(self) -> None:
        self.room_manager.close(Refusal("stopping"))
        if self.tunnels:
            self.tunnels.cut_off()
            await self.tunnels.flush()
        await self.workers.close()
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=1)
        if self.redis:
            await self.redis.close()

    # Connections

    def admit(self, wire: Sender, hello: Hello) -> "_Guarded":
        return _Guarded(self, self.room_manager.admit(wire, hello, monotonic()))

    def _admit_from_afar(self, wire: Sender, hello: bytes) -> "_Guarded | None":
        try:
            return self.admit(wire, decode(hello, TO_SERVER))
        except Problem as problem:
            self.refuse(wire, as_refusal(problem), "another process")
            return None

    def refuse(self, wire: Sender, refusal: Refusal, address: str) -> None:
        self.count_refusal(refusal, address)
        refuse(wire, refusal)

    def count_refusal(self, refusal: Refusal, address: str) -> None:
        self.metrics.refusals.labels(refusal.reason).inc()
        if refusal.reason not in ("retry", "arrivals"):  # which could fill the log
            log.info("refused %s: %s", address, refusal.reason)

    def guard(self, room: Room, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception:
            self.fail(room)

    def fail(self, room: Room) -> None:
        log.exception("room %s has an internal error", room.code)
        room.close(Refusal("fault"))

    # For rooms

    def random(self, limit: int) -> int:
        return secrets.randbelow(limit)

    def new_token(self) -> str:
        """It names this process, so that a resume needs no directory."""
        return f"{self.name}.{secrets.token_urlsafe(16)}"

    def start_bot(self, code: str, token: str, level: int) -> None:
        self.workers.start_bot(code, token, level)

    def log(self, code: str, event: str, detail: str = "") -> None:
        self.metrics.count(event, detail)
        log.info("room %s: %s%s", code, event, f" ({detail})" * bool(detail))

    # Time

    async def _sweep(self) -> None:
        due = monotonic() + ADVANCE_SECONDS
        await asyncio.sleep(ADVANCE_SECONDS)
        self.metrics.lateness.observe(max(0.0, monotonic() - due))
        self.room_manager.advance(monotonic(), self.guard)

    async def _beat(self, tidier: Tidier) -> None:
        room_manager = self.room_manager
        self.limiter.forget_quiet(monotonic())
        tidier.see(self.limiter.connections)
        for room in [room for room in room_manager.rooms.values() if room.searching]:
            await self._offer(room)
        room_manager.update_list(
            await self.directory.publish(list(room_manager.rooms), room_manager.listings())
        )

    async def _offer(self, room: Room) -> None:
        """Keep a quick match in the queue. If another is there, the two belong together."""
        ticket = f"{self.name} {room.code}"
        if await self.directory.pair(ticket, take=False) != ticket and room.searching:
            room.close(Refusal("retry"))


class _Guarded:
    """A line whose room is closed, and no other, if one of its messages finds a fault of ours."""

    def __init__(self, node: Node, line: Connection) -> None:
        self._node, self._line = node, line
        self.lose = line.connection_lost

    def hear(self, data: bytes, now: float) -> None:
        try:
            self._line.receive(data, now)
        except Exception:
            if not self._line.place:
                raise
            self._node.fail(self._line.place.room)


async def until(condition: Callable[[], bool], seconds: float) -> None:
    give_up = monotonic() + seconds
    while not condition() and monotonic() < give_up:
        await asyncio.sleep(0.02)
