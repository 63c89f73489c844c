"""The queue that several server processes share, in Redis.

    tickets        a hash, from each process's name to its tickets, as JSON
    seat:PLAYER    where that account is to play, as "PROCESS ROOM:EVENT"

As in `redis_directory.py`, an entry counts only while its process is listening. While Redis is
lost, each process pairs its own players.
"""

import contextlib
import json
from collections.abc import Collection
from time import monotonic
from typing import Any

from chagok.net.pairing import Terms, Ticket
from chagok.server.matchmaking.queue import Queue, Seat
from chagok.server.redis_client import FAILURES, PREFIX, RedisClient
from chagok.server.redis_directory import EXPIRY_SECONDS, RENEW_SECONDS

_COMMON = """
local prefix, process, expiry = ARGV[1], ARGV[2], ARGV[3]
local function alive(name)
    return redis.call('PUBSUB', 'NUMSUB', prefix .. 'node:' .. name)[2] > 0
end
local function room_of(player)
    local seat = redis.call('GET', prefix .. 'seat:' .. player) or ''
    local holder, code = string.match(seat, '(%S+) (%S+)')
    return holder and alive(holder) and code or ''
end
"""
_SHARE = """
if ARGV[4] == '[]' then redis.call('HDEL', KEYS[1], process) return {} end
redis.call('HSET', KEYS[1], process, ARGV[4])
redis.call('EXPIRE', KEYS[1], expiry)
local lists = {}
for _, other in ipairs(redis.call('HKEYS', KEYS[1])) do
    if not alive(other) then redis.call('HDEL', KEYS[1], other)
    elseif other ~= process then table.insert(lists, redis.call('HGET', KEYS[1], other)) end
end
return lists
"""
_SEATS_OF = """
local codes = {}
for at = 4, #ARGV do table.insert(codes, room_of(ARGV[at])) end
return codes
"""
_CLAIM = """
for at = 5, #ARGV do if room_of(ARGV[at]) ~= '' then return 0 end end
for at = 5, #ARGV do
    redis.call('SET', prefix .. 'seat:' .. ARGV[at], process .. ' ' .. ARGV[4], 'EX', expiry)
end
return 1
"""
# Its arguments are pairs of a player and a code. An empty code gives our own seat up.
_UPDATE = """
for at = 4, #ARGV, 2 do
    local key, code = prefix .. 'seat:' .. ARGV[at], ARGV[at + 1]
    if code ~= '' then redis.call('SET', key, process .. ' ' .. code, 'EX', expiry)
    elseif string.find(redis.call('GET', key) or '', process, 1, true) then
        redis.call('DEL', key)
    end
end
"""


class RedisQueue(Queue):
    """A `Queue` that every process shares. That class says what each method does."""

    def __init__(self, redis: RedisClient) -> None:
        super().__init__()
        self._redis = redis
        self._has_tickets = False  # in Redis
        self._announced: set[int] = set()  # the players whose seats we have put there
        self._renew_at = 0.0

    async def _run(self, script: str, *arguments: object) -> Any:
        common = PREFIX, self._redis.process, EXPIRY_SECONDS
        return await self._redis.run_script(_COMMON + script, "tickets", *common, *arguments)

    async def share(self, tickets: list[Ticket]) -> list[Ticket]:
        if not (tickets or self._has_tickets):
            return []
        try:
            lists = await self._run(_SHARE, json.dumps(tickets))
        except FAILURES:
            return []
        self._has_tickets = bool(tickets)
        others = [Ticket(*fields) for text in lists for fields in json.loads(text)]
        return [ticket._replace(terms=Terms(*ticket.terms)) for ticket in others]

    async def seats_of(self, players: Collection[int]) -> dict[int, Seat]:
        seats = await super().seats_of(players)
        with contextlib.suppress(*FAILURES):
            texts = await self._run(_SEATS_OF, *players) if players else []
            found = zip(players, texts, strict=True)
            seats |= {player: Seat(*text.decode().split(":")) for player, text in found if text}
        return seats

    async def claim(self, players: Collection[int], seat: Seat) -> bool:
        self._announced.update(players)  # even if the answer is lost, the seats may have been set
        with contextlib.suppress(*FAILURES):
            if not await self._run(_CLAIM, ":".join(seat), *players):
                return False
        return await super().claim(players, seat)

    async def keep_only(self, seats: dict[int, Seat]) -> None:
        await super().keep_only(seats)
        changes = dict.fromkeys(self._announced - seats.keys(), "")
        if monotonic() >= self._renew_at:
            self._renew_at = monotonic() + RENEW_SECONDS
            changes |= {player: ":".join(seat) for player, seat in seats.items()}
        try:
            if changes:
                await self._run(_UPDATE, *(part for change in changes.items() for part in change))
            self._announced = set(seats)
        except FAILURES:
            self._renew_at = 0.0
