"""ALSA and Wayland print errors of their own when they find nothing to connect to."""

import contextlib
import os
from collections.abc import Iterator


@contextlib.contextmanager
def quiet_errors() -> Iterator[None]:
    saved = os.dup(2)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
