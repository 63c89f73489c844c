"""Keys without Enter, and a screen to draw on, for Windows and Unix. Chapter 3 explains it."""

import os
import signal
import sys
import time
from contextlib import contextmanager

CTRL_C = "\x03"
ESC = "\x1b"
KEYS = {" ": "drop", "q": "quit", "Q": "quit", CTRL_C: "quit"}

if sys.platform == "win32":
    import ctypes
    import msvcrt

    ARROWS = {"K": "left", "M": "right", "H": "turn", "P": "down"}
    STOP_SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGBREAK]
    OBEY_ESCAPES = 0x0005  # the console's switches for escape sequences

    def read_key(seconds):
        """Wait at most so long for a key. Give its action, or None."""
        give_up = time.monotonic() + seconds
        while not msvcrt.kbhit():
            if time.monotonic() >= give_up:
                return None
            time.sleep(0.005)
        character = msvcrt.getwch()
        if character in ("\x00", "\xe0"):  # a second character says which key it was
            return ARROWS.get(msvcrt.getwch())
        return KEYS.get(character)

    @contextmanager
    def game_settings():
        windows = ctypes.windll.kernel32
        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        before = ctypes.c_ulong()
        windows.GetConsoleMode(console, ctypes.byref(before))
        try:
            windows.SetConsoleMode(console, before.value | OBEY_ESCAPES)
            yield
        finally:
            windows.SetConsoleMode(console, before.value)
            while msvcrt.kbhit():  # or the shell would get the keys that we did not read
                msvcrt.getwch()

else:
    import select
    import termios
    import tty

    ARROWS = {"D": "left", "C": "right", "A": "turn", "B": "down"}
    STOP_SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT]

    def read_character(seconds):
        ready, _, _ = select.select([sys.stdin], [], [], seconds)
        if not ready:
            return None
        byte = os.read(sys.stdin.fileno(), 1)
        if not byte:  # the terminal has been closed
            return CTRL_C
        return chr(byte[0])

    def read_key(seconds):
        """Wait at most so long for a key. Give its action, or None."""
        character = read_character(seconds)
        if character == ESC and read_character(0.05) in ("[", "O"):
            return ARROWS.get(read_character(0.05))
        return KEYS.get(character)

    @contextmanager
    def game_settings():
        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setraw(sys.stdin)
            yield
        finally:
            # TCSAFLUSH also throws away the keys that we did not read.
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)


def write(text):
    print(text, end="", flush=True)


def show(lines):
    """Wipe the screen, and write these lines from the top."""
    write("\x1b[2J\x1b[H" + "\r\n".join(lines))


def stop(signal_number, _):
    """Leave by way of an exception, so that every `finally` runs."""
    sys.exit(128 + signal_number)


@contextmanager
def game_screen():
    """Take over the terminal for one `with` block, and then put it back as it was."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        sys.exit("Run this in a terminal. An editor's output window cannot read keys.")
    for number in STOP_SIGNALS:
        signal.signal(number, stop)
    with game_settings():
        try:
            write("\x1b[?1049h\x1b[2J\x1b[?25l")  # a spare screen, wiped, with no cursor
            yield
        finally:
            write("\x1b[0m\x1b[?25h\x1b[?1049l")  # the usual colours, cursor and screen
