"""Keeping the garbage collector out of a crowd's way, and freeing memory when the crowd leaves."""

import contextlib
import ctypes
import gc
import sys

CROWD = 20  # connections; fewer leave too little memory behind to be worth freeing
QUIET_UPDATES = 3  # in a row, before a crowd counts as gone


class MemoryTuner:
    """Make one after the server has started, and call `update` about once a second."""

    def __init__(self) -> None:
        self._peak = 0
        self._quiet_updates = 0
        # A full collection pauses every match. So have it skip all that exists already, which is
        # mostly modules, and make it rare.
        gc.freeze()
        gc.set_threshold(5000, 10, 50)

    def update(self, connections: int) -> None:
        """Free memory if three quarters of a crowd has left."""
        self._peak = max(self._peak, connections)
        crowd_has_left = self._peak >= CROWD and connections <= self._peak // 4
        self._quiet_updates = self._quiet_updates + 1 if crowd_has_left else 0
        if self._quiet_updates >= QUIET_UPDATES:
            self._peak = connections
            _free_memory()


def _free_memory() -> None:
    gc.collect()
    if sys.platform == "linux":
        # glibc keeps freed memory until it is asked to return it. Other C libraries lack this call.
        with contextlib.suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)
