"""Storing each finished match once, however long the database is away."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from chagok.core.problem import Problem
from chagok.net.finished import FinishedMatch, Replayed, replayed
from chagok.net.messages import Kept
from chagok.net.room_manager import CODE_LETTERS
from chagok.server.checker import Checker, CheckerFailed
from chagok.server.database.threads import Database, DatabaseDown
from chagok.server.results.outbox import Outbox
from chagok.server.results.queries import Result, store_match

log = logging.getLogger("chagok")
ID_LENGTH = 10
RETRY_SECONDS = 1.0
REPLAY_SECONDS, REPLAY_ATTEMPTS = 600, 3
MOST_IN_MEMORY = 1000  # matches, while neither the outbox nor the database can be written
LOOK_SECONDS = 10.0  # between looks for the files of a process that has died

Then = Callable[[Kept], None]


class _Pending(NamedTuple):
    file: str  # in the outbox
    result: Result | None = None  # only if it has no file
    then: Then | None = None


class Keeper:
    """Call `store_next` and `look_in_outbox` again and again."""

    def __init__(self, folder: str, database: Database) -> None:
        self._outbox = Outbox(folder)
        self._database = database
        self._checker = Checker()
        self._pending: deque[_Pending] = deque()
        self._has_pending = asyncio.Event()
        self._unreadable: set[str] = set()
        self._seen: set[str] | None = None  # the files that were there at the last look

    @property
    def waiting(self) -> int:
        """How many matches have yet to be stored."""
        return len(self._pending)

    def keep(self, match: FinishedMatch, then: Then) -> None:
        """Make a match safe at once. `then` is called when it is in the database."""
        id = "".join(secrets.choice(CODE_LETTERS) for _ in range(ID_LENGTH))
        result = Result(id, int(time.time()), match)
        try:
            self._add(_Pending(self._outbox.add(result), then=then))
        except OSError as error:
            is_lost = len(self._pending) >= MOST_IN_MEMORY
            fate = "is lost" if is_lost else "would be lost in a crash"
            log.warning("cannot write to the outbox, so match %s %s: %s", id, fate, error)
            if not is_lost:
                self._add(_Pending("", result, then))

    def _add(self, pending: _Pending) -> None:
        self._pending.append(pending)
        self._has_pending.set()

    async def look_in_outbox(self) -> None:
        """At first, take every file. After that, take any that was there at the last look too."""
        with contextlib.suppress(OSError):
            names = await asyncio.to_thread(self._outbox.names)
            known = self._unreadable | {pending.file for pending in self._pending}
            for name in names:
                if name not in known and (self._seen is None or name in self._seen):
                    self._add(_Pending(name))
            self._seen = set(names)

    async def store_next(self) -> None:
        """Wait for a match, and try to store it."""
        while not self._pending:
            self._has_pending.clear()
            await self._has_pending.wait()
        if not self._database.up:
            await asyncio.sleep(RETRY_SECONDS)
            return
        pending = self._pending[0]
        try:
            await self._store(pending)
        except DatabaseDown:
            await asyncio.sleep(RETRY_SECONDS)
            if self._database.up:  # so it may be this match that it will not take
                self._pending.rotate(-1)
            return
        except FileNotFoundError:
            pass  # another process has stored it
        except Exception as error:
            self._unreadable.add(pending.file)
            is_bug = not isinstance(error, OSError | Problem)
            log.error("%s is left in the outbox: %s", pending.file, error, exc_info=is_bug)
        self._pending.popleft()

    async def _store(self, pending: _Pending) -> None:
        result = pending.result or await asyncio.to_thread(self._outbox.read, pending.file)
        replay = await self._replay_of(result)
        kept = await self._database.write(partial(store_match, result=result, replay=replay))
        log.info("match %s is stored", result.id)
        if pending.then:
            pending.then(kept)
        if pending.file:
            await asyncio.to_thread(self._outbox.remove, pending.file)

    async def _replay_of(self, result: Result) -> Replayed | None:
        """If it cannot be made, the result and the ratings are still worth keeping."""
        for _ in range(REPLAY_ATTEMPTS):
            try:
                return await self._checker.run(REPLAY_SECONDS, replayed, result.match.messages)
            except CheckerFailed as error:
                log.error("cannot make the replay of match %s: %s", result.id, error)
                await asyncio.sleep(RETRY_SECONDS)
        return None

    async def close(self) -> None:
        """Whatever has not been stored stays in the outbox, for the next start."""
        await self._checker.close()
