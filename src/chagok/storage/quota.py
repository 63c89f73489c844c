"""Keeps the games of an SSH visitor, who may fill only so much of the server's disk."""

import contextlib
import math
import os

from chagok.core.problem import MachineProblem
from chagok.storage.disk import DiskStore
from chagok.storage.folders import Folders
from chagok.storage.replays import names_in

BLOCK = 4096  # the least that a file takes up


class QuotaStore(DiskStore):
    """A store of at most `quota` bytes.

    The oldest replays make way for new ones. Scores, unfinished games and the history never do.
    """

    _keeps_attempts = False  # only `chagok stats` lists them, and a visitor cannot run that

    def __init__(self, folders: Folders, quota: int) -> None:
        super().__init__(folders)
        self._quota = quota

    def _make_room(self, size: int) -> None:
        folders = self._folders
        files = (os.path.join(at, name) for at, _, names in os.walk(folders.data) for name in names)
        excess = sum(map(_taken_by, files)) + size - self._quota
        unfinished = set(names_in(folders.unfinished))
        spare = [self._path(name) for name in names_in(folders.replays) if name not in unfinished]
        if excess > 0 and excess > sum(map(_taken_by, spare)):
            raise MachineProblem(
                "This game is not being kept: your {limit} kB on this server are full. "
                "Delete an unfinished game.",
                limit=self._quota // 1024,
            )
        while excess > 0 and spare:
            oldest = spare.pop()
            excess -= _taken_by(oldest)
            with contextlib.suppress(OSError):
                os.remove(oldest)

    def _keep_text(self, folder: str, title: str, suffix: str, text: str) -> str:
        raise MachineProblem("A visitor cannot save files.")


def _taken_by(path: str) -> int:
    try:
        return math.ceil(os.path.getsize(path) / BLOCK) * BLOCK
    except OSError:
        return 0
