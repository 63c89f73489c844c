"""The real program on a real pty."""

import contextlib
import ctypes
import os
import re
import select
import struct
import subprocess
import sys
import time

from helpers.screen import Screen, shows_cards

if sys.platform != "win32":  # which has no pty, but needs the names below
    import fcntl
    import pty
    import termios

PATIENCE = 40
CHAGOK = (sys.executable, "-m", "chagok")
NO_REGISTRY = "file:///nowhere"  # or each server would fetch the browser's runtime
LEFT, RIGHT, UP, DOWN = b"\x1b[D", b"\x1b[C", b"\x1b[A", b"\x1b[B"
BLOCKS = ("play", "blocks", "--no-countdown", "--seed", "3")  # starts with a T, then an O
KITTY_ANSWERS = {
    b"\x1b[?u": b"\x1b[?15u",
    b"\x1b[?2026$p": b"\x1b[?2026;2$y",
    b"\x1b[c": b"\x1b[?62c",
}


def _own_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    if os.geteuid() == 0 and sys.platform == "linux":
        ctypes.CDLL(None).prctl(24, 1)  # drop CAP_DAC_OVERRIDE, so that read-only means it


class Terminal:
    def __init__(self, arguments, home, size=(80, 24), env=None, answers=None, program=CHAGOK):
        self.master, self.slave = pty.openpty()
        self.screen = Screen(*size)
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        self.output = b""
        self._answers = answers or {}
        base = {"PATH": os.environ["PATH"], "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        base["npm_config_registry"] = NO_REGISTRY
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=base | {"CHAGOK_HOME": str(home), "HOME": str(home.parent)} | (env or {}),
            cwd=home.parent,
            start_new_session=True,
            preexec_fn=_own_terminal,
        )

    def resize(self, columns, rows):
        self.screen.pyte.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        os.write(self.master, keys.encode() if isinstance(keys, str) else keys)
        return self

    def listen(self, seconds):
        """A frame may come in parts, so it goes on for a moment while output keeps coming."""
        until = time.monotonic() + seconds
        latest = until + 0.1
        while (left := until - time.monotonic()) > 0:
            if select.select([self.master], [], [], left)[0]:
                data = os.read(self.master, 65536)
                self.output += data
                self.screen.feed(data)
                for question, answer in self._answers.items():
                    self.send(answer * data.count(question))
                until = min(latest, max(until, time.monotonic() + 0.004))
        return self

    def until(self, wanted):
        """Wait for some text on the screen, or for a function to give something true."""
        give_up = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.screen.text):
            assert time.monotonic() < give_up, f"never saw {wanted!r} in\n{self.screen.text}"
            self.listen(0.02)
        return self

    def pick(self, label):
        self.until(label).listen(0.05)  # the hints are drawn last
        key = RIGHT if shows_cards(self.screen.text) else DOWN
        return self.press_until(key, f"> {label}").send("\r")

    def press_until(self, key, wanted):
        """Each press waits to be answered. On a busy machine, quicker ones would go too far."""
        give_up = time.monotonic() + PATIENCE
        while wanted not in self.listen(0.05).screen.text:
            assert time.monotonic() < give_up, f"never saw {wanted!r} in\n{self.screen.text}"
            before, taken_as_ignored = self._selected(), time.monotonic() + 3
            self.send(key)
            while self._selected() == before and time.monotonic() < taken_as_ignored:
                self.listen(0.01)
        return self

    def _selected(self):
        return re.findall(r"> \S+(?: \S+)*", self.screen.text)

    def playing(self):
        return self.until(self.screen.ghost).listen(0.05)

    def drop(self, times=1):
        for _ in range(times):
            self.send(" ").listen(0.2)
        return self

    def drop_until(self, wanted, *others):
        """Top out. Once the game has ended it presses nothing, which might start another."""

        def is_there():
            for each in others:
                each.listen(0.02)
            if wanted not in self.screen.text and self.screen.ghost():
                self.drop()
            return wanted in self.screen.text

        return self.until(is_there)

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None).listen(0.05)
        return self.process.returncode

    def left_behind(self):
        """What the program changed in the terminal and has not put back."""
        faults = [] if termios.tcgetattr(self.slave) == self.modes else ["tty modes"]
        for on, off in re.findall(
            rb"(\S+) (\S+)", b"25l 25h 1049h 1049l 1004h 1004l 2004h 2004l 7l 7h"
        ):
            if self.output.rfind(b"[?" + on) > self.output.rfind(b"[?" + off):
                faults.append(on.decode())
        if self.output.count(b"\x1b[>15u") != self.output.count(b"\x1b[<u"):
            faults.append("keyboard protocol")
        pen = self.screen.pyte.cursor.attrs
        if (pen.fg, pen.bg, pen.reverse, pen.bold) != ("default", "default", False, False):
            faults.append("colours")
        if b"Traceback" in self.output:
            faults.append("traceback")
        return faults

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def close(self):
        if self.process.poll() is None:
            self.process.kill()
        self.process.wait()
        for descriptor in self.master, self.slave:
            with contextlib.suppress(TypeError):
                os.close(descriptor)
        self.master = self.slave = None
