"""The system's own words for a network's error."""

import os
import sys

_FIRST_SOCKET_ERROR = 10000


def words_for(error: OSError) -> str:
    """Go by the error's number, because asyncio replaces its text with one of its own."""
    number = error.errno or 0
    # Windows has numbers of its own for these, which `os.strerror` does not know.
    if sys.platform == "win32" and (error.winerror or number >= _FIRST_SOCKET_ERROR):
        import ctypes

        return ctypes.FormatError(error.winerror or number).strip().rstrip(".")
    return os.strerror(number)
