"""Keeping a server's child processes from taking the processor while matches need it."""

import contextlib
import os
import sys


def lower_priority(pid: int, niceness: int) -> None:
    """The child could do this itself, but only after Python had started, which is slow work too."""
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):  # ours may be lower still
            os.setpriority(os.PRIO_PROCESS, pid, niceness)
