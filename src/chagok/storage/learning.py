"""The files of a player's progress in learning. See `chagok.learn.saved`."""

import os
from collections.abc import Callable

from chagok.learn.saved import MAX_BYTES, ProgressFile, R
from chagok.storage.files import locked, naming, read_bytes, saving, write_atomically


def load_progress(folder: str, file: ProgressFile[R]) -> R:
    path = _path(folder, file)
    if not os.path.lexists(path):
        return file.empty
    data = read_bytes(path, MAX_BYTES)
    with naming(path):
        return file.read(data)


def change_progress(folder: str, file: ProgressFile[R], change: Callable[[R], R]) -> R:
    """The file is read afresh under a lock, so that two windows lose none of each other's work."""
    path = _path(folder, file)
    with saving(path), locked(os.path.join(folder, ".lock")):
        record = change(load_progress(folder, file))
        write_atomically(path, file.write(record))
    return record


def _path(folder: str, file: ProgressFile[R]) -> str:
    return os.path.join(folder, f"{file.name}.json")
