"""The console on Windows 10 and later, which speaks the same sequences once asked to."""

import ctypes
import queue
import signal
import sys
import threading
from ctypes import wintypes

from chagok.core.problem import MachineProblem
from chagok.hosts.terminal.console import ConsoleEvent, terminal_size
from chagok.vt import modes

assert sys.platform == "win32"

_STANDARD_INPUT, _STANDARD_OUTPUT = -10, -11
_VT_INPUT, _WINDOW_INPUT = 0x200, 0x8
_VT_OUTPUT = 0x1 | 0x4  # processed output, with sequences
_KEY_EVENT, _RESIZE_EVENT = 0x1, 0x4
_UTF8 = 65001


class _Record(ctypes.Structure):
    """Windows' INPUT_RECORD, seen as its key event, which is the largest kind."""

    _fields_ = (
        ("kind", wintypes.WORD),
        ("down", wintypes.BOOL),
        ("repeats", wintypes.WORD),
        ("virtual_key", wintypes.WORD),
        ("scan_code", wintypes.WORD),
        ("character", wintypes.WCHAR),
        ("modifiers", wintypes.DWORD),
    )


class WindowsConsole:
    """See `chagok.hosts.terminal.console.Console` for what each method promises.

    Windows cannot wait for a console and a pipe at once, or write to a console without blocking.
    So one thread reads, another writes, and `wait` sleeps on a queue that both of them feed.
    """

    def __init__(self) -> None:
        self.events: list[ConsoleEvent] = []
        self.backlog = b""
        self._kernel = kernel = ctypes.WinDLL("kernel32")
        kernel.GetStdHandle.restype = wintypes.HANDLE
        self._in = wintypes.HANDLE(kernel.GetStdHandle(_STANDARD_INPUT))
        self._out = wintypes.HANDLE(kernel.GetStdHandle(_STANDARD_OUTPUT))
        self._input_mode, self._output_mode = self._mode(self._in), self._mode(self._out)
        self._code_page = kernel.GetConsoleOutputCP()
        self._arrived: queue.SimpleQueue[bytes | ConsoleEvent] = queue.SimpleQueue()
        self._writing = threading.Condition()
        self._entered = False
        self._handlers = {
            number: signal.signal(number, lambda *_: self._arrived.put(ConsoleEvent.TERMINATED))
            for number in (signal.SIGTERM, signal.SIGBREAK)
        }
        for work in self._read, self._send:
            threading.Thread(target=work, daemon=True).start()

    def _mode(self, handle: wintypes.HANDLE) -> int:
        mode = wintypes.DWORD()
        self._kernel.GetConsoleMode(handle, ctypes.byref(mode))
        return mode.value

    def enter(self) -> None:
        if self._entered:
            return
        if not self._kernel.SetConsoleMode(self._out, self._output_mode | _VT_OUTPUT):
            raise MachineProblem("this console is too old; use Windows Terminal")
        self._entered = True
        self._kernel.SetConsoleMode(self._in, _VT_INPUT | _WINDOW_INPUT)
        self._kernel.SetConsoleOutputCP(_UTF8)
        self.write((modes.ENTER + modes.WINDOWS_ENTER).encode())

    def leave(self, drain: bool) -> None:
        if not self._entered:
            return
        self._entered = False
        self.write((modes.WINDOWS_LEAVE + modes.LEAVE).encode())
        with self._writing:
            self._writing.wait_for(lambda: not self.backlog, timeout=1)
        self._kernel.FlushConsoleInputBuffer(self._in)
        self._kernel.SetConsoleMode(self._in, self._input_mode)
        self._kernel.SetConsoleMode(self._out, self._output_mode)
        self._kernel.SetConsoleOutputCP(self._code_page)

    def close(self) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def size(self) -> tuple[int, int]:
        return terminal_size()

    def wait(self, seconds: float | None) -> bytes:
        try:
            arrived = self._arrived.get(timeout=seconds)
        except queue.Empty:
            return b""
        if isinstance(arrived, bytes):
            return arrived
        self.events.append(arrived)
        return b""

    def write(self, data: bytes) -> None:
        with self._writing:
            self.backlog += data
            self._writing.notify_all()

    def wake(self) -> None:
        self._arrived.put(ConsoleEvent.WOKEN)

    def suspend(self, whole_job: bool) -> None:
        """Windows has no job control, so the game only pauses."""

    def _read(self) -> None:
        records, count = (_Record * 128)(), wintypes.DWORD()
        while self._kernel.ReadConsoleInputW(self._in, records, len(records), ctypes.byref(count)):
            batch = records[: count.value]
            if any(record.kind == _RESIZE_EVENT for record in batch):
                self._arrived.put(ConsoleEvent.RESIZED)
            text = "".join(r.character for r in batch if r.kind == _KEY_EVENT and r.down)
            self._arrived.put(text.replace("\0", "").encode(errors="ignore"))
        self._arrived.put(ConsoleEvent.TERMINATED)

    def _send(self) -> None:
        written = wintypes.DWORD()
        while True:
            with self._writing:
                data = self._writing.wait_for(lambda: self.backlog)
            sent = self._kernel.WriteFile(self._out, data, len(data), ctypes.byref(written), None)
            with self._writing:
                self.backlog = self.backlog[written.value if sent else len(data) :]
                self._writing.notify_all()
            self._arrived.put(b"" if sent else ConsoleEvent.TERMINATED)
