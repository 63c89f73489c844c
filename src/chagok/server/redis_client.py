"""A process's connection to Redis, through which several server processes work as one.

Each process subscribes to a channel that has its name. Others publish to that channel to send it
something, and count the channel's subscribers to learn whether it is still alive.

Redis holds nothing that cannot be made again, so it may be lost at any time:

    up --- lost ---> down --- back ---> up, but not settled --- a few seconds ---> up and settled

While Redis is down, a process carries on as if it were alone. Until it has settled, the other
processes may not have reconnected yet, so a process or a room that is missing may still exist.
"""

import logging
from collections.abc import Callable
from time import monotonic
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from chagok.core.problem import MachineProblem, Problem
from chagok.net.reasons import Refusal

log = logging.getLogger("chagok")
PREFIX = "chagok:1:"  # of every key and channel
TIMEOUT_SECONDS = 2.0
SETTLE_SECONDS = 5.0
DIRECTORY_CONNECTIONS = 8
POST_CONNECTIONS = 2  # one listens, and one publishes
FAILURES = RedisError, OSError


def _channel(process: str) -> str:
    return f"{PREFIX}node:{process}"  # the scripts in `redis_directory.py` spell it this way too


def _connect(url: str, most_connections: int) -> Redis:
    """When all its connections are in use, a command waits for one."""
    pool = BlockingConnectionPool.from_url(
        url,
        max_connections=most_connections,
        timeout=2 * TIMEOUT_SECONDS,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),  # to send something twice is worse than not at all
    )
    return Redis.from_pool(pool)


class RedisClient:
    """Runs scripts, publishes to other processes, and listens to this process's channel."""

    def __init__(self, process: str, url: str) -> None:
        self.process = process  # this process's name
        self.up = False
        self.subscriptions = 0  # goes up each time that Redis comes back
        self._was_lost = False
        self._settled_at = 0.0
        try:
            self._redis = _connect(url, DIRECTORY_CONNECTIONS)
            # Players' moves must never wait behind a crowd that is looking rooms up.
            self._post = _connect(url, POST_CONNECTIONS)
        except (ValueError, TypeError):
            problem = Problem("not a Redis URL; one looks like redis://localhost:6379")
            raise problem.at("--redis") from None

    @property
    def settled(self) -> bool:
        """Whether every live process has had time to reconnect since Redis was last lost."""
        return monotonic() >= self._settled_at

    async def check(self) -> None:
        """Raise a `MachineProblem` unless Redis answers."""
        try:
            await self._redis.ping()
        except (*FAILURES, TypeError) as error:
            raise MachineProblem("cannot connect: {reason}", reason=error).at("--redis") from None

    async def close(self) -> None:
        """Close the connections to Redis."""
        await self._redis.aclose()
        await self._post.aclose()

    async def run_script(self, script: str, key: str, *arguments: Any) -> Any:
        """Run a Lua script on one key, and return its answer. May raise one of `FAILURES`."""
        if not self.up:
            raise ConnectionError
        return await self._redis.eval(script, 1, PREFIX + key, *arguments)

    # Other processes

    async def require_alive(self, process: str) -> None:
        """Raise a `Refusal` unless that process is listening: "gone" if we are sure, or "retry"."""
        try:
            [(_, subscribers)] = await self._redis.pubsub_numsub(_channel(process))
        except FAILURES:
            raise Refusal("retry") from None
        if not self.up:
            raise Refusal("retry")
        if not subscribers:
            raise Refusal("gone" if self.settled else "retry")

    async def publish(self, batches: dict[str, bytes]) -> list[str]:
        """Send some bytes to each of these processes, and return those that did not get them."""
        try:
            async with self._post.pipeline(transaction=False) as pipeline:
                for process, batch in batches.items():
                    pipeline.publish(_channel(process), batch)
                deliveries = await pipeline.execute()
        except FAILURES:
            return list(batches)
        return [process for process, count in zip(batches, deliveries, strict=True) if not count]

    # Our own channel

    async def listen(self, receive: Callable[[bytes], None], on_loss: Callable[[], None]) -> None:
        """Pass all that is published to this process to `receive`, until Redis is lost."""
        try:
            await self._read_channel(receive)
        except FAILURES as error:
            if self.up:
                log.warning("Redis is lost, so only this process's rooms work: %s", error)
        finally:
            self.up = False
            self._was_lost = True
            self._settled_at = float("inf")
            on_loss()
        for redis in self._redis, self._post:
            await redis.connection_pool.disconnect(inuse_connections=False)

    async def _read_channel(self, receive: Callable[[bytes], None]) -> None:
        async with self._post.pubsub() as channel:
            await channel.subscribe(_channel(self.process))
            awaiting_pong = False
            while True:
                message = await channel.get_message(timeout=TIMEOUT_SECONDS)
                if message is None:
                    # A Redis that has vanished is as quiet as one with no news, so ask which it is.
                    if awaiting_pong:
                        raise TimeoutError("no answer")
                    await channel.ping()
                elif message["type"] == "message":
                    receive(message["data"])
                elif message["type"] == "subscribe":
                    self._subscribed()
                awaiting_pong = message is None

    def _subscribed(self) -> None:
        self.up = True
        self.subscriptions += 1
        if self._was_lost:
            self._settled_at = monotonic() + SETTLE_SECONDS
            log.info("Redis is back")
