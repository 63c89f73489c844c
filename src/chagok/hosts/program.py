"""Runs an outside program, such as somebody's bot, and exchanges lines of text with it.

The program is not trusted to behave. It cannot stall us, because each of its three streams has
a thread of its own. It cannot fill our memory, because unread output is limited. It cannot
outlive us, because it is killed along with any children that it has started.
"""

import contextlib
import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import IO

from chagok.core.problem import Problem

MAX_LINE_BYTES = 256 * 1024
MAX_UNREAD_LINES, MAX_UNREAD_BYTES = 1000, 4 * 1024 * 1024
GRACE_SECONDS = 0.3  # for the program to exit by itself


def split_command(command: str, windows: bool) -> list[str]:
    """A command's words, without their quotation marks. On Windows a backslash is no escape."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if windows:
        words.escape, words.quotes = "", '"'
    return list(words)


class ChildProgram:
    """See `chagok.bots.program.Program` for what each method promises."""

    def __init__(
        self, command: str | list[str], on_errors: Callable[[bytes], None] | None = None
    ) -> None:
        """A command as it was typed, or its words. `on_errors` is called on another thread."""
        self._on_errors = on_errors
        pipe = subprocess.PIPE
        try:
            words = (
                command if isinstance(command, list) else split_command(command, os.name == "nt")
            )
            words = words or [""]
            words[0] = os.path.expanduser(words[0])
            # In a group of its own, which can be ended whole and does not get our Ctrl-C.
            self._process = process = subprocess.Popen(
                words, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise Problem("cannot be started: {reason}", reason=reason).at(str(command)) from None
        self._watchdog = _watchdog(process.pid)
        self._lines_in: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._lines_out: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._bytes_read = self._bytes_taken = 0
        self._fault: Problem | None = None
        self._error_tail = b""
        self._killer: threading.Thread | None = None
        assert process.stdin and process.stdout and process.stderr
        self._error_reader = _start_thread(self._read_errors, process.stderr)
        _start_thread(self._read_output, process.stdout)
        _start_thread(self._write_input, process.stdin)
        threading.Thread(target=self._await_exit, daemon=True).start()

    def send(self, line: str) -> None:
        self._lines_out.put(line)

    def receive(self) -> str | None:
        fault = self._fault  # read first: its last line may be arriving just now
        if not self._lines_in.empty():
            line = self._lines_in.get()
            self._bytes_taken += len(line)
            return line.decode("utf-8-sig", "replace")
        if fault:
            raise fault
        return None

    def close(self) -> None:
        if not self._killer:
            self._lines_out.put(None)
            self._killer = threading.Thread(target=self._kill)
            self._killer.start()  # Python waits for this one before it exits

    def wait_until_closed(self) -> None:
        """After `close`, wait until the program has gone and its last errors have been read."""
        if self._killer:
            self._killer.join()
            self._error_reader.join(1)

    def _read_output(self, stream: IO[bytes]) -> None:
        while line := stream.readline(MAX_LINE_BYTES + 1):
            self._bytes_read += len(line)
            if (
                len(line) > MAX_LINE_BYTES
                or self._lines_in.qsize() >= MAX_UNREAD_LINES
                or self._bytes_read - self._bytes_taken > MAX_UNREAD_BYTES
            ):
                self._fault = Problem("it flooded its output")
                self._lines_in = queue.SimpleQueue()
                return
            self._lines_in.put(line)
        self._fault = self._why_it_ended()

    def _await_exit(self) -> None:
        """Notice an exit even if a child of the program keeps the output open."""
        self._process.wait()
        time.sleep(GRACE_SECONDS)  # for its last lines
        self._fault = self._fault or self._why_it_ended()

    def _why_it_ended(self) -> Problem:
        try:
            status = self._process.wait(1)
        except subprocess.TimeoutExpired:
            return Problem("it closed its output")
        self._error_reader.join(0.1)
        exited = Problem("it exited with status {status}", status=status)
        last_error = self._error_tail.decode("utf-8", "replace").strip().split("\n")[-1]
        if last_error and not self._on_errors:  # which is given them in full
            return Problem("{cause} ({words})", cause=exited.phrase, words=last_error[:80])
        return exited

    def _read_errors(self, stream: IO[bytes]) -> None:
        """Keep its errors off our screen, but remember the last, which may say why it exited."""
        while data := os.read(stream.fileno(), 65536):
            self._error_tail = (self._error_tail + data)[-1000:]
            if self._on_errors:
                self._on_errors(data)
            time.sleep(0.005)  # so that a flood here costs us nothing

    def _write_input(self, stream: IO[bytes]) -> None:
        while (line := self._lines_out.get()) is not None:
            stream.write(line.encode() + b"\n")
            stream.flush()

    def _kill(self) -> None:
        """Give it a moment to exit by itself, and then kill it and its children."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(GRACE_SECONDS)
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
                subprocess.run(tree, capture_output=True, check=False)
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        if self._watchdog:
            self._watchdog.communicate(b"done\n")


def _start_thread(work: Callable[[IO[bytes]], None], stream: IO[bytes]) -> threading.Thread:
    """Work on a stream in the background, and close it when the work ends or fails."""

    def run() -> None:
        with contextlib.suppress(OSError), stream:
            work(stream)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread


def _watchdog(group: int) -> "subprocess.Popen[bytes] | None":
    """Start a shell that kills the group if we are killed before we can do so.

    It waits to read a word from us. If its input closes without one, we have died.
    """
    if os.name == "nt":
        return None
    return subprocess.Popen(
        ["/bin/sh", "-c", f"read word || kill -s KILL -- -{group}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
