"""Reading and writing files so that nothing is lost, and failures name their cause."""

import contextlib
import errno
import os
import re
import stat
import time
from collections.abc import Iterable, Iterator

from chagok.core.problem import MachineProblem, Problem

_OUR_DRAFT = (
    r"(config\.toml|.+\.chagok|.+\.pages|.+\.json|.+\.txt)\.[0-9]+\.tmp"  # see `write_atomically`
)
LARGEST_FILE = 32 * 2**20  # that any of our readers takes
DRAFT_SECONDS = 60  # far longer than any write of those files takes


def reason(error: OSError) -> str:
    """Give the system's own words for an error, such as "Permission denied", with no number."""
    return error.strerror or str(error)


def read_bytes(path: str, limit: int) -> bytes:
    """Read a file, but at most one byte over the limit, so that the caller can refuse it."""
    try:
        with open(path, "rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise Problem("no such file").at(path) from None
    except OSError as error:
        raise Problem("cannot be read: {reason}", reason=reason(error)).at(path) from None


def read_players_file(path: str) -> bytes:
    """Read a file that was named inside the game, which must not wait for ever on a pipe."""
    path = os.path.expanduser(path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise Problem("not a file").at(path)
    return read_bytes(path, LARGEST_FILE)


@contextlib.contextmanager
def naming(path: str) -> Iterator[None]:
    """Put a file's name in front of any Problem that is raised inside the `with` block."""
    try:
        yield
    except Problem as problem:
        raise problem.at(path) from None


@contextlib.contextmanager
def saving(path: str) -> Iterator[None]:
    """Report a failure to write one of the files that the game saves by itself."""
    try:
        yield
    except OSError as error:
        raise not_kept(reason(error), path) from None


@contextlib.contextmanager
def writing(path: str) -> Iterator[None]:
    """Report a failure to write a file that the player asked for."""
    try:
        yield
    except OSError as error:
        raise MachineProblem("cannot be written: {reason}", reason=reason(error)).at(path) from None


def delete_file(path: str) -> None:
    """Delete a file. One that has gone already, perhaps from another window, is no failure."""
    try:
        os.remove(path)
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        raise MachineProblem("{reason} ({path})", reason=reason(error), path=path) from None


def unused_path(stem: str, suffix: str) -> str:
    """Find a name that no file has yet: `stem.txt`, then `stem-2.txt`, and so on."""
    path, number = stem + suffix, 1
    while os.path.lexists(path):
        number += 1
        path = f"{stem}-{number}{suffix}"
    return path


def not_kept(why: object, path: str) -> MachineProblem:
    """Make the problem that tells a player why their games are not being saved."""
    return MachineProblem(
        "Scores and games are not being kept: {reason} ({path})", reason=why, path=path
    )


def write_atomically(path: str, data: bytes | Iterable[bytes], private: bool = False) -> None:
    """Write a file so that, whatever happens, it has either its old contents or its new.

    The data goes into a draft beside the file, which then takes the file's name in one step.
    A new file that is `private` can at no time be read by another user.
    """
    path = os.path.realpath(path)  # a link into somebody's dotfiles stays a link
    draft = f"{path}.{os.getpid()}.tmp"
    mode = 0o600 if private else 0o666
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)


def remove_old_drafts(folder: str) -> None:
    """Delete the drafts that a crash has left behind. A recent one may still be in use."""
    with contextlib.suppress(OSError):
        for name in os.listdir(folder):
            path = os.path.join(folder, name)
            if (
                re.fullmatch(_OUR_DRAFT, name)
                and time.time() - os.path.getmtime(path) > DRAFT_SECONDS
            ):
                os.remove(path)


def lock(path: str, patience: float, create: bool = True) -> int | None:
    """Open a file and lock it, or give None if it is still taken after `patience` seconds.

    The result is the open file's descriptor. The lock lasts until any thread closes that, or
    until this process ends in any way, so a crash never leaves a file locked.
    """
    # `filelock.FileLock` would create a file that is missing, which a marker must never be.
    # So we open the file, and filelock only locks it.
    from filelock import lock_descriptor

    descriptor = os.open(path, os.O_RDWR | (os.O_CREAT if create else 0), 0o666)
    give_up = time.monotonic() + patience
    # Some file systems have no locks. It is better to play unguarded there than not to save.
    with contextlib.suppress(OSError):
        while not lock_descriptor(descriptor, blocking=False):
            if time.monotonic() >= give_up:
                os.close(descriptor)
                return None
            time.sleep(0.01)
    return descriptor


@contextlib.contextmanager
def locked(path: str) -> Iterator[None]:
    """Hold a lock file, making it and its folder if need be. It raises OSError if it cannot."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    held = lock(path, patience=5)
    if held is None:
        raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
    try:
        yield
    finally:
        os.close(held)
