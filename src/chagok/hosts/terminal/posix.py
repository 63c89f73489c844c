"""The console on Linux and macOS."""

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
_FAREWELL_SECONDS = 1.0  # how long a stalled terminal gets to take the last bytes
_DRAIN_SECONDS = 0.25


class PosixConsole:
    def __init__(self) -> None:
        self.events: list[ConsoleEvent] = []
        self.backlog = b""
        self._before = termios.tcgetattr(0)
        self._entered = False
        try:
            # Our own opening of the terminal, so that not blocking is ours alone.
            self._out = os.open(os.ttyname(1), os.O_WRONLY | os.O_NOCTTY)
        except OSError:
            self._out = os.dup(1)
        self._alarm, self._bell = os.pipe()
        os.set_blocking(self._bell, False)
        self._watched = [0, self._alarm]
        signal.set_wakeup_fd(self._bell, warn_on_full_buffer=False)
        self._handlers = {number: signal.signal(number, lambda *_: None) for number in _SIGNALS}

    def enter(self) -> None:
        iflag, oflag, cflag, lflag, *speeds, special = self._before
        iflag &= ~(termios.IXON | termios.ICRNL | termios.INLCR | termios.ISTRIP)
        oflag &= ~termios.OPOST  # or the kernel splits a frame at each backspace
        # Ctrl-C stays a signal. Ctrl-Z becomes a key, so that we tidy up before the shell wakes.
        lflag = lflag & ~(termios.ECHO | termios.ICANON | termios.IEXTEN) | termios.NOFLSH
        special = list(special)
        special[termios.VMIN], special[termios.VTIME] = 1, 0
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
        self.write((modes.LEAVE + modes.WHO_ARE_YOU * drain).encode())
        give_up = time.monotonic() + _FAREWELL_SECONDS
        while self.backlog and (left := give_up - time.monotonic()) > 0:
            select.select([], [self._out], [], left)
            self.write(b"")
        with contextlib.suppress(OSError, termios.error):
            if drain:
                self._drain()
        with contextlib.suppress(OSError, termios.error):
            termios.tcflush(0, termios.TCIFLUSH)
            termios.tcsetattr(0, termios.TCSANOW, self._before)
            os.set_blocking(self._out, True)

    def _drain(self) -> None:
        heard, give_up = b"", time.monotonic() + _DRAIN_SECONDS
        while not modes.answered(heard):
            left = give_up - time.monotonic()
            if (
                left <= 0
                or not select.select([0], [], [], left)[0]
                or not (data := os.read(0, 999))
            ):
                return
            heard += data

    def close(self) -> None:
        signal.set_wakeup_fd(-1)
        bell, self._bell = self._bell, -1  # a link's thread may yet ring it
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        for descriptor in self._out, self._alarm, bell:
            os.close(descriptor)

    def size(self) -> tuple[int, int]:
        return terminal_size()

    def wait(self, seconds: float | None) -> bytes:
        readable, writable, _ = select.select(
            self._watched, [self._out] if self.backlog else (), (), seconds
        )
        if writable:
            self.write(b"")
        if self._alarm in readable:
            for number in os.read(self._alarm, 256):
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
        self.events.append(ConsoleEvent.TERMINATED)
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
            os.write(self._bell, b"\0")

    def suspend(self, whole_job: bool) -> None:
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(0 if whole_job else os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
