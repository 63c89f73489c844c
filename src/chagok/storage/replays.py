"""Replay files, and the markers that say which games are unfinished.

A marker is an empty file with its replay's name. The game that is writing a replay holds a
lock on its marker, so a marker with no lock is a game that can be continued.
"""

import contextlib
import errno
import os
import time
from collections.abc import Callable

from chagok.core.problem import Problem
from chagok.replay.format import MAX_REPLAY_BYTES, Replay, read_replay
from chagok.storage.files import lock, naming, read_bytes, saving, write_atomically
from chagok.storage.folders import Folders

SUFFIX = ".chagok"


def load_replay(path: str) -> Replay:
    data = read_bytes(path, MAX_REPLAY_BYTES)
    with naming(path):
        return read_replay(data)


def names_in(folder: str) -> list[str]:
    """The replays' names in a folder, the newest first."""
    try:
        return sorted((name for name in os.listdir(folder) if name.endswith(SUFFIX)), reverse=True)
    except OSError:
        return []


class UnfinishedReplay:
    """A replay that this process alone may write."""

    def __init__(self, folders: Folders, name: str) -> None:
        self.name = name
        self.path = os.path.join(folders.replays, name)
        self._marker = os.path.join(folders.unfinished, name)
        self._lock: int | None = None
        self._size = 0  # how much of the file is known to be whole
        self._unwritten = b""

    @classmethod
    def new(cls, folders: Folders, title: str) -> "UnfinishedReplay":
        return cls(folders, f"{time.strftime('%Y%m%d-%H%M%S')}-{title}{SUFFIX}")

    def claim(self, patience: float = 0.0) -> bool:
        """Take an unfinished game, unless it is being played or has just been finished."""
        with saving(self._marker), contextlib.suppress(FileNotFoundError):
            self._lock = lock(self._marker, patience, create=False)
        if not os.path.exists(self._marker):
            self.release()
        return self._lock is not None

    def load(self) -> Replay:
        """Read what is there, to append after its whole part. A damaged file is left alone."""
        replay = load_replay(self.path)
        if replay.fault and not replay.cut:
            raise replay.fault.at(self.path)
        self._size = replay.size
        return replay

    def append(self, data: bytes, make_room: Callable[[int], None]) -> None:
        self._unwritten += data
        if not self._unwritten:
            return
        if self._size + len(self._unwritten) > MAX_REPLAY_BYTES:
            limit = MAX_REPLAY_BYTES >> 20
            raise Problem("larger than the limit of {limit} MB", limit=limit).at(self.path)
        make_room(len(self._unwritten))
        with saving(self.path):
            if self._size:
                self._extend()
            else:
                self._create()
        self._size += len(self._unwritten)
        self._unwritten = b""

    def _create(self) -> None:
        for path in self.path, self._marker:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        if self._lock is None:
            self._lock = lock(self._marker, patience=1)
        if self._lock is None or os.path.exists(self.path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        write_atomically(self.path, self._unwritten)

    def _extend(self) -> None:
        with open(self.path, "r+b", buffering=0) as file:
            file.truncate(self._size)  # the remains of a write that was cut off
            file.seek(self._size)
            try:
                rest = self._unwritten
                while rest:
                    rest = rest[file.write(rest) :]
                os.fsync(file.fileno())
            except OSError:
                file.truncate(self._size)
                raise

    def release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def unmark(self) -> None:
        """The game is no longer one to continue."""
        if os.name == "nt":  # which cannot delete an open file
            self.release()
        with saving(self._marker), contextlib.suppress(FileNotFoundError, NotADirectoryError):
            os.remove(self._marker)
        self.release()

    def delete(self) -> None:
        with saving(self.path), contextlib.suppress(FileNotFoundError, NotADirectoryError):
            os.remove(self.path)
        self.unmark()

    @property
    def held(self) -> bool:
        return self._lock is not None
