"""Looking things up in a child process, which has a connection of its own to the database.

So however many people read pages, they take neither the event loop's time nor the threads that
tell rooms who a player is. A thread would not do: see `checker.py`.
"""

import asyncio
import logging
import traceback
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, Engine
from sqlalchemy.exc import SQLAlchemyError

from chagok.net.reasons import Refusal
from chagok.server.checker import Checker, CheckerFailed
from chagok.server.database import engine
from chagok.server.database.threads import Database, DatabaseDown
from chagok.server.tasks import Tasks

T = TypeVar("T")
log = logging.getLogger("chagok")
WAIT_SECONDS = 5.0  # for a turn
JOB_SECONDS = 30.0  # enough for the child to start, on a machine that is very busy


class _Outcome(NamedTuple):
    """What comes back from the child. An exception could not be sent as it is."""

    answer: Any = None
    reason: str = ""  # of a `Refusal`, as is `value`
    value: str = ""
    error: str = ""  # for the log


class _Child:
    def __init__(self) -> None:
        self.checker = Checker()
        self.turn = asyncio.Lock()
        self.has_answered = False


class Reader:
    """Long jobs have a second child, so that no page waits for one. Each starts when needed."""

    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database = database
        self._tasks = tasks
        self._for_short_jobs, self._for_long_jobs = _Child(), _Child()
        self._address_turns: WeakValueDictionary[tuple[str, bool], asyncio.Lock] = (
            WeakValueDictionary()
        )

    async def ask(
        self, address: str, job: Callable[..., T], *arguments: Any, is_long: bool = False
    ) -> T:
        """Return `job(connection, *arguments)`, or raise a `Refusal`.

        An address has only one job in the line at a time, so none can keep the others waiting.
        """
        if not self._database.up:
            raise DatabaseDown
        child = self._for_long_jobs if is_long else self._for_short_jobs
        own_turn = self._address_turns.setdefault((address, is_long), asyncio.Lock())
        outcome: asyncio.Future[_Outcome] = asyncio.get_running_loop().create_future()
        # In a task of its own, since to cancel a job ends the child, and a client may go at will.
        self._tasks.start(self._run(child, own_turn, (job, arguments), outcome))
        answer, reason, value, error = await outcome
        if error:
            log.error("a page failed: %s", error)
        if reason:
            raise Refusal(reason, value)
        result: T = answer
        return result

    async def _run(
        self, child: _Child, own_turn: asyncio.Lock, work: Any, outcome: asyncio.Future[_Outcome]
    ) -> None:
        result = _Outcome(reason="pages_busy")
        # A child that is still starting is slow, but that does not mean that the server is busy.
        patience = WAIT_SECONDS if child.has_answered else JOB_SECONDS
        try:
            async with asyncio.timeout(patience) as waiting, own_turn, child.turn:
                waiting.reschedule(None)
                if not outcome.done():
                    result = await child.checker.run(JOB_SECONDS, _do, self._database.url, *work)
                    child.has_answered = True
        except TimeoutError:
            pass
        except CheckerFailed as error:
            result = _Outcome(reason="fault", error=str(error))
        finally:
            if not outcome.done():
                outcome.set_result(result)

    async def close(self) -> None:
        await self._for_short_jobs.checker.close()
        await self._for_long_jobs.checker.close()


# In the child


@cache
def _engine_for(url: URL) -> Engine:
    return engine.make_engine(url)


def _do(url: URL, job: Callable[..., Any], arguments: tuple[Any, ...]) -> _Outcome:
    try:
        with engine.snapshot(_engine_for(url), patient=False) as db:
            return _Outcome(job(db, *arguments))
    except Refusal as refusal:
        return _Outcome(reason=refusal.reason, value=refusal.value)
    except SQLAlchemyError as error:
        return _Outcome(reason="no_database", error=engine.reason_for(error))
    except Exception:
        return _Outcome(reason="fault", error=traceback.format_exc())
