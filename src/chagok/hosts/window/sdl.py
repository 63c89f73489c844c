"""What we need from SDL that pygame does not offer.

Where one of its calls cannot be reached, a slower or a plainer way stands in.
"""

import contextlib
import ctypes
import os
import sys
import time
from collections.abc import Iterator

import pygame

POLL_SECONDS = 0.004


def load_library() -> ctypes.CDLL | None:
    try:
        # Looking in one of pygame's modules finds the very SDL that it is linked to.
        library = ctypes.CDLL("SDL2" if sys.platform == "win32" else pygame.display.__file__)
        library.SDL_GetWindowFromID.restype = ctypes.c_void_p
    except (OSError, AttributeError):
        return None
    return library


_SDL = load_library()


def present(window: pygame.Window, patches: list[pygame.Rect]) -> None:
    """Send only these parts to the screen."""
    if _SDL:
        handle = ctypes.c_void_p(_SDL.SDL_GetWindowFromID(window.id))
        boxes = (ctypes.c_int * (4 * len(patches)))(*[n for patch in patches for n in patch])
        if _SDL.SDL_UpdateWindowSurfaceRects(handle, boxes, len(patches)) == 0:
            return
    window.flip()


def await_event(seconds: float) -> None:
    """Sleep until there is one. pygame's own wait wakes a thousand times a second."""
    if _SDL and seconds >= 0.001:
        _SDL.SDL_WaitEventTimeout(None, int(seconds * 1000))
    else:
        time.sleep(min(seconds, POLL_SECONDS))


def character_of(scancode: int) -> str:
    """What a key types in the player's layout. Empty if it types nothing, or we cannot tell."""
    code = _SDL.SDL_GetKeyFromScancode(scancode) if _SDL else 0
    return chr(code) if 0 < code <= sys.maxunicode else ""


@contextlib.contextmanager
def quiet_errors() -> Iterator[None]:
    """Silence standard error, where ALSA and Wayland complain if they find nothing to use."""
    saved = os.dup(2)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
