"""The records of the history, among the browser's others."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext

from chagok.hosts.browser.web_page import RecordStore
from chagok.progress.history import Changes


def names_with(records: RecordStore, prefix: str) -> list[str]:
    """What follows the prefix in each key that has it, in order."""
    joined = records.joinedNames(prefix)
    return sorted(joined.split("\n")) if joined else []


class HistoryRecords:
    """See `chagok.progress.history.Records` for what each method promises."""

    place = "IndexedDB"

    def __init__(self, records: RecordStore) -> None:
        self._records = records

    def get(self, key: str) -> bytes | None:
        record = self._records.get(key)
        return None if record is None else record.to_bytes()

    def names(self, prefix: str) -> list[str]:
        return names_with(self._records, prefix)

    def items(self, prefix: str) -> Iterator[tuple[str, bytes]]:
        for name in self.names(prefix):
            yield prefix + name, self.get(prefix + name) or b""

    def locked(self) -> AbstractContextManager[object]:
        """Another tab's changes arrive only between two calls from the page."""
        return nullcontext()

    def write(self, changes: Changes) -> None:
        """All the changes of one call from the page go to IndexedDB in one transaction."""
        for key, value in changes.items():
            if value is None:
                self._records.remove(key)
            else:
                self._records.put(key, value)
