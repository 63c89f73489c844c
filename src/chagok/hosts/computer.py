"""This computer as a device of an account. The terminal and the window share its key.

Every launch makes one of these, but only online play uses it. So `device_key` is imported late.
"""

import os

from chagok.core.problem import Problem
from chagok.core.text import MAX_TEXT_BYTES
from chagok.storage.files import locked, naming, read_bytes, write_atomically, writing


class ComputerDevice:
    """See `chagok.ui.host.Device`. With a bot's name it is that bot's device, not the player's."""

    is_encrypted = False

    def __init__(self, path: str, bot: str | None = None) -> None:
        self.kind = "computer" if bot is None else "program"
        self._path = path
        self._bot = bot
        self._key: bytes | None = None

    def secret_for(self, site: str) -> str:
        from chagok.hosts.device_key import new_key, secret_from

        if self._key is None:
            try:
                self.keep_key()
            except Problem:
                self._key = new_key()  # a guest needs one only for as long as they play
        assert self._key
        return secret_from(self._key, site, self._bot)

    def keep_key(self) -> None:
        from chagok.hosts.device_key import new_key, read_key, write_key

        path = self._path
        if not os.path.lexists(path):
            # Two games that start at once must end up with the same key.
            with writing(path), locked(path + ".lock"):
                if not os.path.lexists(path):
                    write_atomically(path, write_key(self._key or new_key()), private=True)
        data = read_bytes(path, MAX_TEXT_BYTES)
        with naming(path):
            self._key = read_key(data)
