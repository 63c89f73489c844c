"""Asking the database from the event loop, which must never wait for it.

Queries run on threads. A database that fails or hangs counts as *down*, and is then not asked at
all, so only the first person to find it so is kept waiting:

    up --- a read fails, or none is answered in time ---> down --- `check` succeeds ---> up
"""

import asyncio
import logging
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, text

from chagok.core.problem import Problem
from chagok.net.reasons import Refusal
from chagok.server.database import engine

T = TypeVar("T")
log = logging.getLogger("chagok")
# With no answer to any read for this long, the database is down: if somebody is waiting, or if not.
QUICK_SECONDS, CHECK_SECONDS = 0.4, 2.0
# That time is counted in steps, so that a pause of this whole process counts as only one of them.
STEP_SECONDS = 0.05
LONGEST_SECONDS = 6.0  # that anybody waits, however busy it is


class DatabaseDown(Refusal):
    """The database cannot be asked just now."""

    def __init__(self) -> None:
        super().__init__("no_database")


class Database:
    """`read` and `write` each take a function, and call it with a connection on a thread."""

    def __init__(self, url: URL) -> None:
        self.up = False
        self.url = url
        self._engine = engine.make_engine(url)
        self._readers = _Threads(3)
        self._writer = _Threads(1)  # apart, so that a write that is waiting holds up no read
        self._reads_answered = 0
        self._opening: Future[None] | None = None
        self._logged_reason = ""

    @property
    def is_missing(self) -> bool:
        """Whether it is a file that could not even be made, and so is known to hold nothing."""
        path = engine.file_of(self._engine)
        return not self.up and path is not None and not os.path.lexists(path)

    async def read(self, query: Callable[[Connection], T], patience: float = QUICK_SECONDS) -> T:
        """Return what the query returns, or raise `DatabaseDown`."""
        if not self.up:
            raise DatabaseDown
        job = self._readers.submit(partial(self._read, query))
        give_up = monotonic() + LONGEST_SECONDS
        silence, answered = 0.0, self._reads_answered
        while not await _finishes(job, STEP_SECONDS):
            # While other reads are being answered, it is only busy.
            silence = silence + STEP_SECONDS if answered == self._reads_answered else 0.0
            answered = self._reads_answered
            if silence >= patience or monotonic() > give_up:
                job.cancel()
                self._go_down("it does not answer")
                raise DatabaseDown
        try:
            return job.result()
        except engine.FAILURES as error:
            self._go_down(engine.reason_for(error))
            raise DatabaseDown from None

    async def write(self, change: Callable[[Connection], T]) -> T:
        """The same, in a transaction that is undone if `change` raises. See `engine.writing`.

        After `DatabaseDown` the change may yet be made, if it had already begun.
        """
        if not self.up:
            raise DatabaseDown
        job = self._writer.submit(partial(self._write, change))
        try:
            if await _finishes(job, LONGEST_SECONDS):
                return job.result()
        except engine.FAILURES as error:
            log.warning("cannot write to the database: %s", engine.reason_for(error))
        finally:
            job.cancel()
        raise DatabaseDown

    def _read(self, query: Callable[[Connection], T]) -> T:
        with self._engine.connect() as connection:
            answer = query(connection)
        self._reads_answered += 1
        return answer

    def _write(self, change: Callable[[Connection], T]) -> T:
        with engine.writing(self._engine) as connection:
            return change(connection)

    # Up and down

    async def open(self) -> None:
        """Connect and migrate, or else stay down. Raises a `Problem` if it is damaged or newer."""
        job = self._opening or self._readers.submit(partial(engine.upgrade, self._engine))
        self._opening = job  # so that a database which hangs is not asked again and again
        if not await _finishes(job, LONGEST_SECONDS):
            self._go_down("it does not answer")
            return
        self._opening = None
        try:
            job.result()
        except engine.FAILURES as error:
            self._go_down(engine.reason_for(error))
            return
        if self._logged_reason:
            log.info("the database is back")
        self.up, self._logged_reason = True, ""

    async def check(self) -> None:
        """Find out whether it has gone, or come back. Call this about once a second."""
        try:
            await (self.read(_ping, CHECK_SECONDS) if self.up else self.open())
        except DatabaseDown:
            pass
        except Problem as problem:
            self._go_down(str(problem))

    def _go_down(self, reason: str) -> None:
        self.up = False
        if reason != self._logged_reason:
            self._logged_reason = reason
            log.warning("the database is down, so everybody plays as a guest: %s", reason)

    def close(self) -> None:
        """Close the connections. A query that hangs is left behind."""
        self.up = False
        self._engine.dispose()


def _ping(connection: Connection) -> None:
    connection.execute(text(f"SELECT * FROM {engine.VERSION_TABLE}")).all()


async def _finishes(job: Future[Any], seconds: float) -> bool:
    """Wait for a job, and say whether it is done. The caller takes its result or its error."""
    waiting = asyncio.wrap_future(job)
    # asyncio would log an error that nobody had taken from its own copy.
    waiting.add_done_callback(lambda copy: copy.cancelled() or copy.exception())
    await asyncio.wait([waiting], timeout=seconds)
    return job.done()


class _Threads:
    """Like a `ThreadPoolExecutor`, but Python does not wait for these threads when it exits."""

    def __init__(self, count: int) -> None:
        self._jobs: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = queue.SimpleQueue()
        for _ in range(count):
            threading.Thread(target=self._work, name="database", daemon=True).start()

    def submit(self, work: Callable[[], T]) -> Future[T]:
        job: Future[T] = Future()
        self._jobs.put((job, work))
        return job

    def _work(self) -> None:
        while True:
            job, work = self._jobs.get()
            if job.set_running_or_notify_cancel():
                try:
                    job.set_result(work())
                except Exception as error:
                    job.set_exception(error)
