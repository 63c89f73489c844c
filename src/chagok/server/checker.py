"""A child process that plays games again, so that the event loop never has to.

A thread would not do, since Python runs only one at a time, and the matches would have to wait.
"""

import asyncio
import contextlib
import pickle
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from chagok.hosts.worker.checking import SIZE
from chagok.server.priority import lower_priority

T = TypeVar("T")
NICENESS = 10  # below the matches, and above the bots, since somebody is waiting for each job


class CheckerFailed(Exception):
    """The process could not be started, has crashed, or has taken too long."""


class Checker:
    """Runs one job at a time, in the order of asking. Its process starts with the first job."""

    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()

    async def run(self, seconds: float, job: Callable[..., T], *arguments: Any) -> T:
        """Return `job(*arguments)`. Any of those, and the answer, must be fit to be pickled.

        A job that raises ends the process, so one that expects trouble should return it.
        """
        async with self._turn:
            try:
                async with asyncio.timeout(seconds):
                    answer: T = await self._ask(pickle.dumps((job, arguments)))
            except (OSError, EOFError) as error:  # a `TimeoutError` is an `OSError`
                await self.close()
                raise CheckerFailed(repr(error)) from None
            except asyncio.CancelledError:  # or the next job would get this one's answer
                await self.close()
                raise
            return answer

    async def _ask(self, job: bytes) -> Any:
        if not self._process:
            command = sys.executable, "-P", "-m", "chagok.hosts.worker", "check"
            pipe = asyncio.subprocess.PIPE
            self._process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
            lower_priority(self._process.pid, NICENESS)
        jobs, answers = self._process.stdin, self._process.stdout
        assert jobs and answers
        jobs.write(SIZE.pack(len(job)) + job)
        (size,) = SIZE.unpack(await answers.readexactly(SIZE.size))
        return pickle.loads(await answers.readexactly(size))

    async def close(self) -> None:
        """End the process. Another job would start a new one."""
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
