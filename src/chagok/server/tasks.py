"""Work that a server does in the background, as asyncio tasks."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from time import monotonic
from typing import Any

log = logging.getLogger("chagok")


class Tasks:
    """A set of tasks. Unlike in `asyncio.TaskGroup`, one that fails stops no other."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()  # asyncio itself does not keep them alive

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run a coroutine in the background."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def repeat(self, work: Callable[[], Awaitable[None]], pause: float = 0) -> None:
        """Call `work` again and again, `pause` seconds apart, even after it raises an error."""

        async def forever() -> None:
            while True:
                try:
                    await work()
                except Exception:
                    log.exception("internal error")
                await asyncio.sleep(pause)

        self.start(forever())

    async def cancel_all(self) -> None:
        """Cancel every task, and give them a second to end."""
        for task in self._running:
            task.cancel()
        if self._running:
            await asyncio.wait(self._running, timeout=1)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("internal error", exc_info=task.exception())


async def wait_until(condition: Callable[[], bool], seconds: float) -> None:
    """Wait until the condition is true, but for no longer than this."""
    give_up = monotonic() + seconds
    while not condition() and monotonic() < give_up:
        await asyncio.sleep(0.02)
