"""Starting the process of a bot's file, and keeping what it prints."""

import os
import sys

from chagok.bots.program import LOAD_SECONDS, MOVE_SECONDS
from chagok.hosts.program import ChildProgram

MAX_LOG_BYTES = 4 * 2**20
TAIL_BYTES, TAIL_LINES = 8000, 20


class BotLog:
    """What one bot has printed since the command began. A file has it, and we keep its end."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.is_kept = True  # the file could be written
        self._size = 0
        self._tail = b""

    def add(self, data: bytes) -> None:
        self._tail = (self._tail + data)[-TAIL_BYTES:]
        if self._size + len(data) > MAX_LOG_BYTES:
            self._size = 0  # the file begins again, since the latest lines matter most
        try:
            os.makedirs(os.path.dirname(self.path), exist_ok=True)
            with open(self.path, "ab" if self._size else "wb") as file:
                file.write(data)
        except OSError:
            self.is_kept = False
        self._size += len(data)

    def last_lines(self) -> list[str]:
        return self._tail.decode("utf-8", "replace").expandtabs().splitlines()[-TAIL_LINES:]


def start_bot_file(path: str, log: BotLog) -> ChildProgram:
    # -P keeps files in the current folder from being taken for modules. -u has each print
    # written at once, so that none is lost if the bot must be stopped.
    python = [sys.executable, "-P", "-u", "-X", "utf8", "-m", "chagok.hosts.bot_runner"]
    limits = [str(LOAD_SECONDS), str(MOVE_SECONDS)]
    return ChildProgram([*python, os.path.abspath(path), *limits], on_errors=log.add)
