"""One server process. This builds its parts, joins them together, and runs their timers."""

import asyncio
import secrets
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from chagok.net.address_limiter import AddressLimiter
from chagok.net.connection import Sender
from chagok.net.limits import Limits
from chagok.net.reasons import Refusal
from chagok.net.room_manager import ADVANCE_SECONDS
from chagok.server.accounts.door import Door
from chagok.server.accounts.identities import Identities
from chagok.server.accounts.requests import AccountRequests
from chagok.server.admin.owners_rules import FOLLOW_SECONDS, OwnersRules
from chagok.server.children import Children
from chagok.server.database.threads import Database
from chagok.server.directory import Directory
from chagok.server.events.followers import Followers
from chagok.server.incoming import IncomingConnection
from chagok.server.leaderboards.requests import Leaderboards
from chagok.server.local_rooms import LocalRooms
from chagok.server.matchmaking.matchmaker import ROUND_SECONDS, Matchmaker
from chagok.server.matchmaking.queue import Queue
from chagok.server.matchmaking.ranked import RankedQueue
from chagok.server.matchmaking.waiters import Waiters
from chagok.server.memory import MemoryTuner
from chagok.server.monitoring import Monitor, Usage
from chagok.server.pages.in_game import RecordRequests
from chagok.server.pages.reader import Reader
from chagok.server.results.keeper import LOOK_SECONDS, Keeper
from chagok.server.router import Router
from chagok.server.tasks import Tasks, wait_until
from chagok.server.tunnels import PROCESS_NAME_LENGTH, Tunnels
from chagok.server.turns import Turns

if TYPE_CHECKING:  # the Redis library is large, so it is imported only when it is used
    from chagok.server.redis_client import RedisClient

REDIS_RETRY_SECONDS = 0.5


class ServerProcess:
    """All of a server except its listening sockets, which hand their connections to `accept`."""

    def __init__(
        self, limits: Limits, redis_url: str | None, database: Database, folder: str
    ) -> None:
        self.name = secrets.token_hex(PROCESS_NAME_LENGTH // 2)  # two letters for each byte
        self.limits = limits
        self.tasks = Tasks()
        self.monitor = Monitor()
        self.limiter = AddressLimiter(limits)
        self.turns = Turns()
        self.children = Children(
            limits.workers, self.tasks, self.monitor, self.limiter, self.turns, self.accept
        )
        self.database = database
        self.reader = Reader(database, self.tasks)
        door = Door(database, folder)
        identities = Identities(database, self.tasks, door)
        records = RecordRequests(self.reader, self.tasks)
        self._accounts = AccountRequests(database, identities, limits, records.export)
        self._keeper = Keeper(folder, database)
        self.local = LocalRooms(
            self.name, limits, self.monitor, self.children, identities, self._keeper
        )

        self.redis: RedisClient | None = None
        self._tunnels: Tunnels | None = None
        self.directory = Directory(self.name)
        self._queue = Queue()
        if redis_url is not None:
            self._use_redis(redis_url)
        self._router = Router(self.local, self.directory, self.limiter, identities, self._tunnels)

        self._waiters = Waiters(limits.idle)
        self._matchmaker = Matchmaker(self.local, self.directory, self._queue, self._waiters)
        self._ranked = RankedQueue(database, self._matchmaker, self._waiters)
        self._followers = Followers(database, self._queue, self._waiters, self.tasks)
        self._router.other_wants |= {"ranked": self._ranked.admit, "event": self._followers.admit}
        self._leaderboards = Leaderboards(database, self._waiters, self.tasks)
        self._router.other_wants["boards"] = self._leaderboards.admit
        self._router.other_wants["records"] = records.admit
        self._owners_rules = OwnersRules(database, door, self.local, self._waiters)

    def _use_redis(self, url: str) -> None:
        from chagok.server.matchmaking.redis_queue import RedisQueue
        from chagok.server.redis_client import RedisClient
        from chagok.server.redis_directory import RedisDirectory

        self.redis = RedisClient(self.name, url)
        self._tunnels = Tunnels(self.redis, self.local.admit_from_tunnel)
        self.directory = RedisDirectory(self.redis)
        self._queue = RedisQueue(self.redis)

    async def start(self) -> None:
        """Open the database, connect to Redis if there is one, and start the timers."""
        await self.database.open()
        self.tasks.repeat(self.database.check, pause=1)
        await self._leaderboards.load_key()
        self.tasks.repeat(self._leaderboards.load_key, pause=5)
        redis, tunnels = self.redis, self._tunnels
        if redis and tunnels:
            await redis.check()
            self.tasks.repeat(tunnels.send_when_needed)
            listen = partial(redis.listen, tunnels.receive_batch, on_loss=tunnels.break_all)
            self.tasks.repeat(listen, REDIS_RETRY_SECONDS)
            await wait_until(lambda: redis.up, seconds=5)
        self.tasks.repeat(self._advance_rooms)
        self.tasks.repeat(partial(self._every_second, MemoryTuner()), pause=1)
        self.tasks.repeat(self._keeper.store_next)
        self.tasks.repeat(self._keeper.look_in_outbox, LOOK_SECONDS)
        self.tasks.repeat(self._matchmaker.pair, ROUND_SECONDS)
        self.tasks.repeat(self._followers.update_all, pause=1)
        self.tasks.repeat(self._ranked.follow_ratings, pause=1)
        self.tasks.repeat(self._owners_rules.follow, FOLLOW_SECONDS)
        self.tasks.repeat(self._owners_rules.limit_replays, pause=1)

    def accept(self, sender: Sender, address: str) -> IncomingConnection:
        """Take on a new client. The caller gives the client's messages to what this returns."""
        return IncomingConnection(
            sender, address, self._router.connect, self._accounts, self.tasks, self.monitor
        )

    def usage(self) -> Usage:
        """What is in use now, for the metrics."""
        rooms = self.local.rooms.values()
        return Usage(
            connections=self.limiter.connections,
            rooms=len(rooms),
            matches=len([room for room in rooms if room.playing]),
            players=sum(len(room.players) for room in rooms),
            workers=self.children.slots_in_use,
            ssh_players=self.children.visitor_count,
            redis_up=bool(self.redis and self.redis.up),
            database_up=self.database.up,
            stopping=self.stopping,
        )

    # Timers

    async def _advance_rooms(self) -> None:
        due = monotonic() + ADVANCE_SECONDS
        await asyncio.sleep(ADVANCE_SECONDS)
        self.monitor.record_lateness(monotonic() - due)
        self.local.advance()

    async def _every_second(self, memory: MemoryTuner) -> None:
        self.limiter.forget_quiet(monotonic())
        memory.update(self.limiter.connections)
        self._ranked.report()
        await self._router.requeue_quick_matches()
        manager = self.local.manager
        listings = await self.directory.publish(list(manager.rooms), manager.listings())
        manager.update_list(listings)

    # Stopping

    @property
    def stopping(self) -> bool:
        """Whether `begin_stopping` has been called."""
        return self.local.stopping

    def begin_stopping(self) -> None:
        """Take nobody new and start no more matches. Those that are being played go on."""
        self.local.stopping = True

    @property
    def busy(self) -> bool:
        """Whether closing now could spoil a match, here or in another process."""
        is_carrying = bool(self._tunnels and self._tunnels.carrying_a_match)
        is_storing = self.database.up and self._keeper.waiting > 0
        return bool(self.local.rooms) or is_carrying or is_storing

    async def close(self) -> None:
        """End every room, tunnel, child process and task."""
        self.local.manager.close(Refusal("stopping"))
        self._waiters.refuse_all(Refusal("stopping"))
        if self._tunnels:
            self._tunnels.break_all()
            await self._tunnels.send_batches()
        await self.children.close()
        await self.tasks.cancel_all()
        await self._keeper.close()
        await self._leaderboards.close()
        await self.reader.close()
        self.database.close()
        if self.redis:
            await self.redis.close()
