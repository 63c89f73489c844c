"""The console on Linux and macOS.

All waiting is one call of `select`, which sleeps until a file has something to read. Signals and
other threads are not files, so they write a byte to a pipe that it watches too:

    the keyboard ----------------------> standard input --+
    a signal (writes its number) ---+                     +--> `wait`
    another thread (writes a zero) -+--> the wake pipe ---+
"""

import contextlib
import os
import select
import signal
import sys
import time

from chagok.hosts.terminal.console import ConsoleEvent, terminal_size
from chagok.vt import modes

assert sys.platform != "win32"
import termios  # noqa: E402

_SIGNALS: dict[int, ConsoleEvent] = {
    signal.SIGWINCH: ConsoleEvent.RESIZED,
    signal.SIGINT: ConsoleEvent.INTERRUPTED,
    signal.SIGTERM: ConsoleEvent.TERMINATED,
    signal.SIGHUP: ConsoleEvent.TERMINATED,
    signal.SIGQUIT: ConsoleEvent.TERMINATED,
    signal.SIGTSTP: ConsoleEvent.STOPPED,
    signal.SIGCONT: ConsoleEvent.CONTINUED,
}
_LEAVE_SECONDS = 1.0  # how long a stalled terminal gets to take the last bytes
_DRAIN_SECONDS = 0.25  # how long key releases that are on their way get to arrive


class PosixConsole:
    """See `chagok.hosts.terminal.console.Console` for what each method promises."""

    def __init__(self) -> None:
        self.events: list[ConsoleEvent] = []
        self.backlog = b""
        self._modes_before = termios.tcgetattr(0)
        self._entered = False
        try:
            # Opened afresh, because making standard output non-blocking would affect the shell too.
            self._out = os.open(os.ttyname(1), os.O_WRONLY | os.O_NOCTTY)
        except OSError:
            self._out = os.dup(1)
        self._wake_reader, self._wake_writer = os.pipe()
        os.set_blocking(self._wake_writer, False)
        self._watched = [0, self._wake_reader]
        signal.set_wakeup_fd(self._wake_writer, warn_on_full_buffer=False)
        # The handlers do nothing. With any handler set, Python writes the signal to the pipe.
        self._handlers = {number: signal.signal(number, lambda *_: None) for number in _SIGNALS}

    def enter(self) -> None:
        iflag, oflag, cflag, lflag, *speeds, special = self._modes_before
        # Keys come unchanged: Ctrl-S does not freeze the screen, and Enter is not translated.
        iflag &= ~(termios.IXON | termios.ICRNL | termios.INLCR | termios.ISTRIP)
        oflag &= ~termios.OPOST  # or the kernel splits a frame at each backspace
        # Keys are not echoed, and do not wait for Enter. Ctrl-C stays a signal.
        lflag = lflag & ~(termios.ECHO | termios.ICANON | termios.IEXTEN) | termios.NOFLSH
        special = list(special)
        special[termios.VMIN], special[termios.VTIME] = 1, 0
        # Ctrl-Z becomes a key, so that we can tidy up before the shell takes over.
        special[termios.VSUSP] = b"\xff" if sys.platform != "linux" else b"\0"
        with contextlib.suppress(termios.error):
            termios.tcsetattr(0, termios.TCSANOW, [iflag, oflag, cflag, lflag, *speeds, special])
        os.set_blocking(self._out, False)
        if not self._entered:
            self._entered = True
            self.write(modes.ENTER.encode())

    def leave(self, drain: bool) -> None:
        if not self._entered:
            return
        self._entered = False
        self.backlog = b""
        last = modes.LEAVE + modes.WHO_ARE_YOU if drain else modes.LEAVE
        self.write(last.encode())
        give_up = time.monotonic() + _LEAVE_SECONDS
        while self.backlog and (left := give_up - time.monotonic()) > 0:
            select.select([], [self._out], [], left)
            self.write(b"")
        with contextlib.suppress(OSError, termios.error):
            if drain:
                self._drain()
        with contextlib.suppress(OSError, termios.error):
            termios.tcflush(0, termios.TCIFLUSH)
            termios.tcsetattr(0, termios.TCSANOW, self._modes_before)
            os.set_blocking(self._out, True)

    def _drain(self) -> None:
        """Throw input away until the terminal answers the question that `leave` asked."""
        received, give_up = b"", time.monotonic() + _DRAIN_SECONDS
        while not modes.answered(received) and (left := give_up - time.monotonic()) > 0:
            readable, _, _ = select.select([0], [], [], left)
            if not readable or not (data := os.read(0, 999)):
                return
            received += data

    def close(self) -> None:
        signal.set_wakeup_fd(-1)
        # A link's thread may still call `wake`, which must not write to a reused descriptor.
        wake_writer, self._wake_writer = self._wake_writer, -1
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        for descriptor in self._out, self._wake_reader, wake_writer:
            os.close(descriptor)

    def size(self) -> tuple[int, int]:
        return terminal_size()

    def wait(self, seconds: float | None) -> bytes:
        readable, writable, _ = select.select(
            self._watched, [self._out] if self.backlog else (), (), seconds
        )
        if writable:
            self.write(b"")
        if self._wake_reader in readable:
            for number in os.read(self._wake_reader, 256):
                self.events.append(_SIGNALS.get(number, ConsoleEvent.WOKEN))
        if 0 not in readable:
            return b""
        try:
            if data := os.read(0, 4096):
                return data
        except BlockingIOError:
            return b""
        except OSError:
            pass
        self.events.append(ConsoleEvent.TERMINATED)  # the input has ended, so the terminal has gone
        return b""

    def write(self, data: bytes) -> None:
        data = self.backlog + data
        try:
            self.backlog = data[os.write(self._out, data) :]
            os.sched_yield()  # the kernel hands the bytes on in a task that may be waiting for us
        except BlockingIOError:
            self.backlog = data
        except OSError:
            self.backlog = b""
            self.events.append(ConsoleEvent.TERMINATED)

    def wake(self) -> None:
        with contextlib.suppress(OSError):
            os.write(self._wake_writer, b"\0")

    def suspend(self, whole_job: bool) -> None:
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(0 if whole_job else os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
