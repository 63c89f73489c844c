"""Keeping the collector out of the way of a crowd, and giving memory back when it has gone."""

import contextlib
import ctypes
import gc
import sys

WORTH_TIDYING = 20  # connections


class Tidier:
    def __init__(self) -> None:
        self._peak = self._quiet = 0
        # A full collection stops every match, so it must be rare and have little to look at.
        gc.freeze()
        gc.set_threshold(5000, 10, 50)

    def see(self, connections: int) -> None:
        """Call this every second or so."""
        self._peak = max(self._peak, connections)
        gone = self._peak >= WORTH_TIDYING and connections <= self._peak // 4
        self._quiet = self._quiet + 1 if gone else 0
        if self._quiet >= 3:
            self._peak = connections
            gc.collect()
            if sys.platform == "linux":
                with contextlib.suppress(AttributeError):  # only glibc has it, or needs it
                    ctypes.CDLL(None).malloc_trim(0)
