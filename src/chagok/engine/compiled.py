"""Turning Python functions into machine code, once.

A function marked `@compiled` may use only numbers, tuples, NumPy arrays and other compiled
functions. Its integers have 64 bits. It cannot make arrays, so its caller provides them. In return
it runs about a hundred times as fast, and several threads can run it at once.
"""

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import event

F = TypeVar("F", bound=Callable[..., Any])

Array = Any
Record = Any  # one row of an array whose columns have names, as in `node.worth`

_names: list[str] = []  # of every compiled function that has been imported


def _cache_folder() -> str:
    """Numba notices a change to a function's own file, but not to those of the functions it calls.

    So each version of the engine's source has a folder of its own.
    """
    source = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    cache = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("chagok", False)
    return os.path.join(cache, f"engine-{hashlib.sha256(source).hexdigest()[:12]}")


_CACHE_FOLDER = _cache_folder()


def compiled(function: F) -> F:
    _names.append(function.__name__)
    numba.config.CACHE_DIR = _CACHE_FOLDER
    # Without `_nrt=False`, Numba would count references to every array at every call.
    compiler = numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False, forceinline=True)
    return cast(F, compiler(function))


def record_type(**fields: tuple[int, ...]) -> Any:
    """A row of integers. Each field is given its shape: () for one, (10,) for ten, and so on."""
    return np.dtype([(name, np.int64, shape) for name, shape in fields.items()], align=True)


def record(**values: Any) -> Record:
    """These integers and lists of integers, in a form that a compiled function can read."""
    row = np.zeros(1, record_type(**{name: np.shape(value) for name, value in values.items()}))[0]
    for name, value in values.items():
        row[name] = value
    return row


@contextlib.contextmanager
def reporting_progress(report: Callable[[int], None]) -> Iterator[None]:
    """While functions are being compiled, say how many per cent of them have been begun."""
    begun: set[object] = set()

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, started: Any) -> None:
            function = started.data["dispatcher"].py_func
            if function.__module__.startswith(__package__) and function not in begun:
                report(100 * len(begun) // len(_names))
                begun.add(function)

        def on_end(self, ended: Any) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
