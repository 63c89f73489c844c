"""This browser as a device of an account. Its key is one of the store's records."""

import contextlib

from chagok.core.problem import Problem
from chagok.hosts.browser.store import not_kept
from chagok.hosts.browser.web_page import RecordStore

DEVICE_KEY = "device-key"


class BrowserDevice:
    """See `chagok.ui.host.Device`. Only online play needs `device_key`, so it is imported late."""

    kind = "browser"
    is_encrypted = False

    def __init__(self, records: RecordStore) -> None:
        self._records = records
        self._key: bytes | None = None

    def secret_for(self, site: str) -> str:
        from chagok.hosts.device_key import new_key, secret_from

        with contextlib.suppress(Problem):
            self.keep_key()  # each time, since another tab may have made the key meanwhile
        self._key = self._key or new_key()  # a guest needs one only for as long as they play
        return secret_from(self._key, site)

    def keep_key(self) -> None:
        """If this write fails later, `storage_queue.py` tells the screen that asked for it."""
        from chagok.hosts.device_key import new_key, read_key, write_key

        if self._records.fault:
            raise not_kept(self._records.fault)
        record = self._records.get(DEVICE_KEY)
        if record is None:
            self._key = self._key or new_key()
            self._records.put(DEVICE_KEY, write_key(self._key))
            return
        try:
            self._key = read_key(record.to_bytes())
        except Problem as problem:
            raise problem.at(DEVICE_KEY) from None
