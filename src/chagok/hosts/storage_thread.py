"""Does the screens' storage requests on a thread, so that a slow disk never delays a key."""

import queue
import threading
from collections.abc import Callable
from functools import partial

from chagok.core.problem import Problem
from chagok.ui.stored.store import Request, Store


class StorageThread:
    """Does requests one at a time, in the order that they were made.

        the host's thread                          the storage thread
        `submit` ---------- requests ----------->  does the work on the store,
        `deliver` <-------- answers -------------  and calls `wake`

    Only the storage thread touches the store, and only the host's thread touches the screens.
    """

    def __init__(self, store: Store, wake: Callable[[], None]) -> None:
        self._store = store
        self._wake = wake
        self._requests: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="storage", daemon=True)
        self._thread.start()

    def submit(self, requests: list[Request]) -> None:
        """Queue these requests, and empty the list."""
        for request in requests:
            self._requests.put(request)
        requests.clear()

    def deliver(self) -> None:
        """Give the screens the answers that are ready, on the caller's thread."""
        while not self._answers.empty():
            answer = self._answers.get()
            answer()

    def finish(self, requests: list[Request]) -> None:
        """Do these last requests, wait for the thread to stop, and deliver every answer."""
        self.submit(requests)
        self._requests.put(None)
        self._thread.join()
        self.deliver()

    def _work(self) -> None:
        while request := self._requests.get():
            try:
                self._answers.put(partial(request.then, request.work(self._store)))
            except Problem as problem:
                self._answers.put(partial(request.failed, problem))
            except Exception as error:  # a fault of ours: raise it where it can end the game
                self._answers.put(partial(_raise, error))
            self._wake()


def _raise(error: Exception) -> None:
    raise error
