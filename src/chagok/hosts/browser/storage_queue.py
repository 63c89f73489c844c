"""Does the screens' storage requests, and holds each answer until it is known to be true.

The store does its work at once, in memory, because the tab may be closing. But only later does
IndexedDB say whether it has kept the changes. Until then, "this score is saved" might be false.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from chagok.core.problem import Problem
from chagok.hosts.browser.store import BrowserStore, not_kept
from chagok.hosts.browser.web_page import RecordStore
from chagok.ui.stored.store import Request


class HeldAnswer(NamedTuple):
    request: Request
    deliver: Callable[[], None]
    changed_records: bool


class StorageQueue:
    """Answers requests in the order that they were made."""

    def __init__(self, store: BrowserStore, records: RecordStore) -> None:
        self._store, self._records = store, records
        self._held: list[HeldAnswer] = []

    def submit(self, request: Request) -> None:
        changes_before = self._records.changeCount
        try:
            deliver = partial(request.then, request.work(self._store))
        except Problem as problem:
            deliver = partial(request.failed, problem)
        if self._records.writing:
            changed_records = self._records.changeCount != changes_before
            self._held.append(HeldAnswer(request, deliver, changed_records))
        else:
            deliver()

    def write_ended(self, failure: str) -> None:
        """IndexedDB has kept all the changes so far, or else `failure` says why it has not."""
        self._store.write_ended(kept=not failure)
        held, self._held = self._held, []
        for answer in held:
            if not failure:
                answer.deliver()
            elif answer.changed_records:
                answer.request.failed(not_kept(failure))
            else:  # it may have read a change that has now been undone, so it must read again
                self.submit(answer.request)
