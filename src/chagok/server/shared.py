"""The directory and the post between processes, in Redis.

Redis holds nothing that cannot be made again: every key expires, and each process renews its own.
While it is down, a process carries on as if it were alone.
"""

import logging
from collections.abc import Callable
from time import monotonic
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from chagok.core.problem import MachineProblem, Problem
from chagok.net.encoding import FROM_SERVER, decode, encode
from chagok.net.messages import Listing, Rooms
from chagok.net.reasons import Refusal
from chagok.server.directory import Directory

log = logging.getLogger("chagok")
PREFIX = "chagok:1:"
EXPIRY, RENEW_SECONDS, TIMEOUT = 30, 10.0, 2.0
SETTLE_SECONDS = 5.0  # after an outage, for the other processes to be heard from again
FAILURES = RedisError, OSError

# An entry counts only while its process is listening, so a killed one's rooms are free at once.
_FIND = """
local node = redis.call('GET', KEYS[1])
if node and redis.call('PUBSUB', 'NUMSUB', ARGV[1] .. 'node:' .. node)[2] > 0 then
    redis.call('EXPIRE', KEYS[1], ARGV[3])
    return node
end
if ARGV[2] == '' then return false end
redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[3])
return ARGV[2]
"""
_PAIR = """
local waiting = redis.call('GET', KEYS[1])
if not waiting or waiting == ARGV[1] then
    redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[3])
    return ARGV[1]
end
if ARGV[2] == '1' then redis.call('DEL', KEYS[1]) end
return waiting
"""
# It stops at about a lobby's worth of rooms, however many processes there are.
_PUBLISH = """
local prefix, node, expiry, lists, size = ARGV[1], ARGV[2], ARGV[3], {}, 0
for at = 5, #ARGV do redis.call('SET', prefix .. 'room:' .. ARGV[at], node, 'EX', expiry) end
if ARGV[4] == '' then redis.call('HDEL', KEYS[1], node)
else redis.call('HSET', KEYS[1], node, ARGV[4]) end
redis.call('EXPIRE', KEYS[1], expiry)
for _, other in ipairs(redis.call('HKEYS', KEYS[1])) do
    if redis.call('PUBSUB', 'NUMSUB', prefix .. 'node:' .. other)[2] == 0 then
        redis.call('HDEL', KEYS[1], other)
    elseif other ~= node then
        table.insert(lists, redis.call('HGET', KEYS[1], other))
        size = size + #lists[#lists]
        if size > 4000 then break end
    end
end
return lists
"""


class RedisDirectory(Directory):
    def __init__(self, node: str, url: str) -> None:
        super().__init__(node)
        self.up = False
        self._settled_at = self._renew_at = 0.0
        self._published: set[str] = set()
        try:
            self._redis = Redis.from_url(
                url,
                socket_timeout=TIMEOUT,
                socket_connect_timeout=TIMEOUT,
                retry=Retry(NoBackoff(), 0),  # to send something twice is worse than not at all
            )
        except (ValueError, TypeError):
            raise Problem("not a Redis URL; one looks like redis://localhost:6379").at(
                "--redis"
            ) from None

    async def check(self) -> None:
        try:
            await self._redis.ping()
        except (*FAILURES, TypeError) as error:
            raise MachineProblem("cannot connect: {reason}", reason=error).at("--redis") from None

    async def close(self) -> None:
        await self._redis.aclose()

    async def _run(self, script: str, key: str, *values: Any) -> Any:
        if not self.up:
            raise ConnectionError
        return await self._redis.eval(script, 1, PREFIX + key, *values)

    async def find(self, code: str, claim: bool) -> str | None:
        # Until the directory has been rebuilt, a room that is not in it may still exist.
        settled = monotonic() >= self._settled_at
        try:
            node = await self._run(
                _FIND, f"room:{code}", PREFIX, self.node * (claim and settled), EXPIRY
            )
        except FAILURES:
            raise Refusal("cut_off") from None  # to guess would make two rooms of one code
        if not node and not settled:
            raise Refusal("retry")
        return node.decode() if node else None

    async def pair(self, ticket: str, take: bool) -> str:
        try:
            return str((await self._run(_PAIR, "quick", ticket, int(take), EXPIRY)).decode())
        except FAILURES:
            return await super().pair(ticket, take)

    async def publish(self, codes: list[str], listed: list[Listing]) -> list[Listing]:
        own = encode(Rooms(tuple(listed))) if listed else b""
        if monotonic() >= self._renew_at:
            self._renew_at, self._published = monotonic() + RENEW_SECONDS, set()
        fresh, self._published = set(codes) - self._published, set(codes)
        try:
            lists = await self._run(_PUBLISH, "listed", PREFIX, self.node, EXPIRY, own, *fresh)
        except FAILURES:
            self._renew_at = 0.0
            return listed
        return listed + [room for data in lists for room in decode(data, FROM_SERVER).rooms]

    # The post

    async def reach(self, node: str) -> None:
        """Raise a Refusal unless that process is listening."""
        try:
            ((_, listeners),) = await self._redis.pubsub_numsub(f"{PREFIX}node:{node}")
        except FAILURES:
            raise Refusal("retry") from None
        if not (listeners and self.up):
            raise Refusal("gone" if self.up and monotonic() >= self._settled_at else "retry")

    async def post(self, parcels: dict[str, bytes]) -> list[str]:
        """Gives the processes that did not get theirs."""
        try:
            async with self._redis.pipeline(transaction=False) as pipeline:
                for node, parcel in parcels.items():
                    pipeline.publish(f"{PREFIX}node:{node}", parcel)
                counts = await pipeline.execute()
        except FAILURES:
            return list(parcels)
        return [node for node, count in zip(parcels, counts, strict=True) if not count]

    async def listen(self, receive: Callable[[bytes], None], cut_off: Callable[[], None]) -> None:
        """Until Redis is lost."""
        try:
            await self._subscribe(receive)
        except FAILURES as error:
            if self.up:
                log.warning("Redis is lost, so only this process's rooms work: %s", error)
        finally:
            self.up, self._settled_at = False, float("inf")
            cut_off()
        await self._redis.connection_pool.disconnect(inuse_connections=False)

    async def _subscribe(self, receive: Callable[[bytes], None]) -> None:
        async with self._redis.pubsub() as channel:
            await channel.subscribe(f"{PREFIX}node:{self.node}")
            asked = False
            while True:
                message = await channel.get_message(timeout=TIMEOUT)
                if message is None:  # a Redis that has vanished is as quiet as one with no news
                    if asked:
                        raise TimeoutError("no answer")
                    await channel.ping()
                elif message["type"] == "message":
                    receive(message["data"])
                elif message["type"] == "subscribe":
                    self.up, self._renew_at = True, 0.0
                    if self._settled_at:
                        self._settled_at = monotonic() + SETTLE_SECONDS
                        log.info("Redis is back")
                asked = message is None
