"""Puts Ctrl-C off until the work is at a point where it can stop."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def held_back() -> Iterator[Callable[[], None]]:
    """Hold Ctrl-C back inside a `with` block.

    This gives a function to call wherever stopping is safe, which raises KeyboardInterrupt if
    Ctrl-C has been pressed. It is also called at the end of the block.
    """
    pressed: list[int] = []

    def stop_if_asked() -> None:
        if pressed:
            raise KeyboardInterrupt

    # Only the main thread may set a handler, and one that somebody else has set is left alone.
    ours = (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    if ours:
        signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield stop_if_asked
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)
    stop_if_asked()
