"""The directory that several server processes share, in Redis.

    room:CODE    the name of the process that holds that room
    quick        the ticket that is waiting for a quick match, as "PROCESS CODE"
    socket:NAME  the URL of that process's own WebSocket, if it has one
    listed       a hash, from each process's name to its part of the lobby's list

Every key expires, and each process keeps renewing its own. So the directory rebuilds itself after
Redis restarts, and nothing is left behind by a process that is killed.

The steps are Lua scripts because Redis runs a script without interruption. Two processes can
therefore never both claim one code, or both take one ticket.
"""

from time import monotonic

from chagok.net.encoding import FROM_SERVER, decode, encode
from chagok.net.messages import Listing, Rooms
from chagok.net.older_text import older_message
from chagok.net.reasons import Refusal
from chagok.server.directory import Directory, Ticket
from chagok.server.redis_client import FAILURES, PREFIX, RedisClient

EXPIRY_SECONDS = 30
RENEW_SECONDS = 10.0

# An entry counts only while its process is listening, so a killed one's codes are free at once.
_FIND = """
local prefix, claimant, expiry = ARGV[1], ARGV[2], ARGV[3]
local holder = redis.call('GET', KEYS[1])
if holder and redis.call('PUBSUB', 'NUMSUB', prefix .. 'node:' .. holder)[2] > 0 then
    redis.call('EXPIRE', KEYS[1], expiry)
    return holder
end
if claimant == '' then return false end
redis.call('SET', KEYS[1], claimant, 'EX', expiry)
return claimant
"""
_SOCKET_OF = """
if redis.call('PUBSUB', 'NUMSUB', ARGV[1] .. 'node:' .. ARGV[2])[2] == 0 then return false end
return redis.call('GET', KEYS[1])
"""
_SET = "redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[2])"
_PAIR = """
local ticket, take, expiry = ARGV[1], ARGV[2], ARGV[3]
local waiting = redis.call('GET', KEYS[1])
if not waiting or waiting == ticket then
    redis.call('SET', KEYS[1], ticket, 'EX', expiry)
    return ticket
end
if take == '1' then redis.call('DEL', KEYS[1]) end
return waiting
"""
_PUBLISH = """
local prefix, process, expiry, own_list = ARGV[1], ARGV[2], ARGV[3], ARGV[4]

-- The other arguments are the codes to renew.
for at = 5, #ARGV do redis.call('SET', prefix .. 'room:' .. ARGV[at], process, 'EX', expiry) end

if own_list == '' then redis.call('HDEL', KEYS[1], process)
else redis.call('HSET', KEYS[1], process, own_list) end
redis.call('EXPIRE', KEYS[1], expiry)

-- Collect the lists of the other live processes, until there are enough bytes to fill a lobby.
local lists, size = {}, 0
for _, other in ipairs(redis.call('HKEYS', KEYS[1])) do
    if redis.call('PUBSUB', 'NUMSUB', prefix .. 'node:' .. other)[2] == 0 then
        redis.call('HDEL', KEYS[1], other)
    elseif other ~= process then
        local list = redis.call('HGET', KEYS[1], other)
        table.insert(lists, list)
        size = size + #list
        if size > 4000 then break end
    end
end
return lists
"""


class RedisDirectory(Directory):
    """A `Directory` that every process shares. That class says what each method does."""

    def __init__(self, redis: RedisClient) -> None:
        super().__init__(redis.process)
        self._redis = redis
        self._announced: set[str] = set()  # the codes that Redis has been given lately
        self._renew_at = 0.0
        self._subscription = 0  # the value of `redis.subscriptions` at the last renewal

    async def find(self, code: str, claim: bool) -> str | None:
        # Until the directory has been rebuilt, a code that is missing may still be somebody's.
        settled = self._redis.settled
        claimant = self.process if claim and settled else ""
        try:
            holder = await self._redis.run_script(
                _FIND, f"room:{code}", PREFIX, claimant, EXPIRY_SECONDS
            )
        except FAILURES:
            raise Refusal("cut_off") from None  # to guess could make two rooms with one code
        if not holder and not settled:
            raise Refusal("retry")
        return holder.decode() if holder else None

    async def socket_of(self, process: str) -> str:
        try:
            url = await self._redis.run_script(_SOCKET_OF, f"socket:{process}", PREFIX, process)
        except FAILURES:
            return ""
        return str(url.decode()) if url else ""

    async def pair(self, ticket: Ticket, take: bool) -> Ticket:
        text = f"{ticket.process} {ticket.code}"
        try:
            waiting = await self._redis.run_script(_PAIR, "quick", text, int(take), EXPIRY_SECONDS)
        except FAILURES:
            return await super().pair(ticket, take)  # pair this process's own players meanwhile
        process, code = waiting.decode().split()
        return Ticket(process, code)

    async def publish(self, codes: list[str], listings: list[Listing]) -> list[Listing]:
        # During an upgrade, a process of the first release may read this.
        own_list = older_message(encode(Rooms(tuple(listings)))) if listings else b""
        arguments = PREFIX, self.process, EXPIRY_SECONDS, own_list, *self._codes_to_announce(codes)
        try:
            if self.own_socket:
                key = f"socket:{self.process}"
                await self._redis.run_script(_SET, key, self.own_socket, EXPIRY_SECONDS)
            other_lists = await self._redis.run_script(_PUBLISH, "listed", *arguments)
        except FAILURES:
            self._renew_at = 0.0
            return listings
        return listings + [room for data in other_lists for room in decode(data, FROM_SERVER).rooms]

    def _codes_to_announce(self, codes: list[str]) -> set[str]:
        """Usually just the new ones. It is all of them now and then, and after Redis was lost."""
        if monotonic() >= self._renew_at or self._subscription != self._redis.subscriptions:
            self._renew_at = monotonic() + RENEW_SECONDS
            self._subscription = self._redis.subscriptions
            self._announced = set()
        unannounced = set(codes) - self._announced
        self._announced = set(codes)
        return unannounced
