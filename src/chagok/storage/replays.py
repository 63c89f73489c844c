"""Replay files, and the markers that say which games are unfinished.

A game is saved by adding to its replay every few seconds. Until the game ends it also has a
marker: an empty file of the same name, in the folder `unfinished`. Whoever is playing the game
holds a lock on its marker, so two windows never write to one replay.

    no files yet
         | the first `append`
         v
    being played ---- `release`, or a crash ---> can be continued
    (marker, locked) <------- `claim` ---------- (marker, no lock)
         | `unmark`
         v
    finished (no marker)

The system drops a lock when its process ends. So after a crash there is nothing to repair: the
marker is unlocked, and the game can be continued from its last save.

Practice from a fumen has a third file, beside its marker, with the fumen's pages.
"""

import contextlib
import errno
import os
import time
from collections.abc import Callable

from chagok.core.problem import Problem
from chagok.replay.format import MAX_REPLAY_BYTES, Replay, read_replay
from chagok.storage.files import delete_file, lock, naming, read_bytes, saving, write_atomically
from chagok.storage.folders import Folders
from chagok.ui.stored.pages import MAX_PAGES_BYTES

SUFFIX = ".chagok"


def load_replay(path: str) -> Replay:
    """Read a replay file. A Problem with it names the file."""
    data = read_bytes(path, MAX_REPLAY_BYTES)
    with naming(path):
        return read_replay(data)


def names_in(folder: str) -> list[str]:
    """List the replays, or the markers, in a folder. The newest comes first."""
    try:
        return sorted((name for name in os.listdir(folder) if name.endswith(SUFFIX)), reverse=True)
    except OSError:
        return []


class UnfinishedReplay:
    """The replay of a game that is not over, and its marker.

    Start a game with `new`. To continue one, `claim` it and then `load` it.
    """

    def __init__(self, folders: Folders, name: str) -> None:
        self.name = name
        self.path = os.path.join(folders.replays, name)
        self._marker = os.path.join(folders.unfinished, name)
        self._pages_path = self._marker.removesuffix(SUFFIX) + ".pages"
        self._lock: int | None = None
        self._size = 0  # how much of the file is known to be whole
        self._unwritten = b""

    @classmethod
    def new(cls, folders: Folders, title: str) -> "UnfinishedReplay":
        """Choose a name that starts with the time. No file is made until the first `append`."""
        return cls(folders, f"{time.strftime('%Y%m%d-%H%M%S')}-{title}{SUFFIX}")

    def claim(self, patience: float = 0.0) -> bool:
        """Lock the game, and say if that worked. It fails if it is being played or has ended."""
        with saving(self._marker), contextlib.suppress(FileNotFoundError):
            self._lock = lock(self._marker, patience, create=False)
        if not os.path.exists(self._marker):  # its player finished it while we were waiting
            self.release()
        return self._lock is not None

    def load(self) -> Replay:
        """Read the replay, so that `append` carries on after its last whole save.

        A save that was cut short is written over. Any other damage raises a Problem.
        """
        replay = load_replay(self.path)
        if replay.fault and not replay.cut:
            raise replay.fault.at(self.path)
        self._size = replay.size
        return replay

    def append(self, data: bytes, make_room: Callable[[int], None]) -> None:
        """Add to the replay. What cannot be written now is kept, and tried again next time.

        `make_room` is first told how many bytes are coming, and may refuse with a Problem.
        """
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

    def keep_pages(self, pages: bytes) -> None:
        if self.held:  # if not, the replay could not be written, and they would belong to nothing
            with saving(self._pages_path):
                write_atomically(self._pages_path, pages)

    def pages(self) -> bytes:
        if not os.path.exists(self._pages_path):
            return b""
        return read_bytes(self._pages_path, MAX_PAGES_BYTES)

    def release(self) -> None:
        """Give up the lock, so that the game can be continued from any window."""
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def unmark(self) -> None:
        """Remove the marker, so that the game is no longer offered to continue."""
        delete_file(self._pages_path)
        if os.name == "nt":  # Windows cannot delete a file that is open
            self.release()
        with saving(self._marker), contextlib.suppress(FileNotFoundError, NotADirectoryError):
            os.remove(self._marker)
        self.release()

    def delete(self) -> None:
        """Remove both the replay and its marker."""
        try:
            delete_file(self.path)
            self.unmark()
        finally:
            self.release()  # a game that could not be deleted can still be continued

    @property
    def held(self) -> bool:
        """Whether we hold the lock on the marker."""
        return self._lock is not None
