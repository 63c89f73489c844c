"""An outside program that talks in lines. It cannot stall us, fill our memory or outlive us."""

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
GRACE_SECONDS = 0.3  # to leave by itself


class ChildProgram:
    """See `chagok.bots.tbp.outside_bot.Program` for what each method promises."""

    def __init__(self, command: str) -> None:
        pipe = subprocess.PIPE
        try:
            words = shlex.split(command, posix=os.name != "nt") or [""]
            words[0] = os.path.expanduser(words[0])
            # In a group of its own, which can be ended whole and does not get our Ctrl-C.
            self._process = process = subprocess.Popen(
                words, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise Problem("cannot be started: {reason}", reason=reason).at(command) from None
        self._watchdog = _watchdog(process.pid)
        self._heard: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._to_say: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._bytes_heard = self._bytes_taken = 0
        self._fault: Problem | None = None
        self._last_words = b""
        self._closed = False
        assert process.stdin and process.stdout and process.stderr
        self._errors = _thread(self._overhear, process.stderr)
        _thread(self._listen, process.stdout)
        _thread(self._speak, process.stdin)
        threading.Thread(target=self._await_death, daemon=True).start()

    def send(self, line: str) -> None:
        self._to_say.put(line)

    def receive(self) -> str | None:
        fault = self._fault  # read first: its last line may be arriving just now
        if not self._heard.empty():
            line = self._heard.get()
            self._bytes_taken += len(line)
            return line.decode("utf-8-sig", "replace")
        if fault:
            raise fault
        return None

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._to_say.put(None)
            threading.Thread(target=self._end).start()  # Python waits for this one before it exits

    def _listen(self, stream: IO[bytes]) -> None:
        while line := stream.readline(MAX_LINE_BYTES + 1):
            self._bytes_heard += len(line)
            if (
                len(line) > MAX_LINE_BYTES
                or self._heard.qsize() >= MAX_UNREAD_LINES
                or self._bytes_heard - self._bytes_taken > MAX_UNREAD_BYTES
            ):
                self._fault = Problem("it flooded its output")
                self._heard = queue.SimpleQueue()
                return
            self._heard.put(line)
        self._fault = self._death()

    def _await_death(self) -> None:
        """A child of its own may keep its output open."""
        self._process.wait()
        time.sleep(GRACE_SECONDS)  # for its last lines
        self._fault = self._fault or self._death()

    def _death(self) -> Problem:
        try:
            status = self._process.wait(1)
        except subprocess.TimeoutExpired:
            return Problem("it closed its output")
        self._errors.join(0.1)
        death = Problem("it exited with status {status}", status=status)
        words = self._last_words.decode("utf-8", "replace").strip().rpartition("\n")[2]
        return (
            Problem("{cause} ({words})", cause=death.phrase, words=words[:80]) if words else death
        )

    def _overhear(self, stream: IO[bytes]) -> None:
        """Its errors would spoil the screen. The last of them may say why it died."""
        while data := os.read(stream.fileno(), 65536):
            self._last_words = (self._last_words + data)[-1000:]
            time.sleep(0.005)  # so that a flood here costs us nothing

    def _speak(self, stream: IO[bytes]) -> None:
        while (line := self._to_say.get()) is not None:
            stream.write(line.encode() + b"\n")
            stream.flush()

    def _end(self) -> None:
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


def _thread(work: Callable[[IO[bytes]], None], stream: IO[bytes]) -> threading.Thread:
    def run() -> None:
        with contextlib.suppress(OSError), stream:
            work(stream)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread


def _watchdog(group: int) -> "subprocess.Popen[bytes] | None":
    """Ends the group if we are killed outright, which it learns from its input closing."""
    if os.name == "nt":
        return None
    return subprocess.Popen(
        ["/bin/sh", "-c", f"read word || kill -s KILL -- -{group}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
