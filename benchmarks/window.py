"""The window's frames, keys and idle time, with software rendering. Run it under xvfb-run:

xvfb-run -s '-screen 0 1400x900x24' python benchmarks/window.py
"""

import ctypes
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from chagok.hosts.locales import translator
from chagok.hosts.window.host import WindowHost
from chagok.match.games import RULE_SETS
from chagok.match.setup import versus_setup
from chagok.storage.disk import DiskStore
from chagok.storage.folders import find_folders
from chagok.ui import routes
from chagok.ui.host import Host
from chagok.ui.router import new_app
from chagok.ui.stored.settings import Settings

SECONDS = 40
FRAME_TARGET = 4  # ms, at p99
LEFT, RIGHT = 113, 114  # X's numbers for the keys


class TimedHost(WindowHost):
    """A frame is all from asking for the scene to the X server having the pixels.

    Its processor time leaves out the X server's work, and any wait for a busy machine.
    """

    def __init__(self, names, levels):
        app = new_app(Settings(), Host(1, translator, graphics=True), time.perf_counter())
        super().__init__(app, DiskStore(find_folders()))
        setup = versus_setup(
            [RULE_SETS[name] for name in names], 1, [100, 100 if levels[0] else 10]
        )
        app.advance(time.perf_counter())
        app.open(routes.Play(setup._replace(first_to=99).with_bots(levels)))
        self.frames, self.processor, self.moves, self.column = [], [], [], None

    def _draw(self, now):
        began, used = time.perf_counter(), time.thread_time()
        super()._draw(now)
        self.frames.append(time.perf_counter() - began)
        self.processor.append(time.thread_time() - used)
        falling = self.app.screens[-1].match.games[0].falling
        if hasattr(falling, "piece") and falling.piece.x != self.column:
            self.column = falling.piece.x
            self.moves.append(time.perf_counter())

    def play(self, seconds):
        threading.Timer(seconds, setattr, (self, "_signal", 1)).start()
        self.run()


def report(name, seconds, target=None):
    ms = sorted(1000 * each for each in seconds)
    median, p99 = ms[len(ms) // 2], ms[len(ms) * 99 // 100]
    verdict = f"; {'under' if p99 < target else 'MISSES'} {target} ms" if target else ""
    print(f"{name}: median {median:.2f} ms, p99 {p99:.2f}, most {ms[-1]:.1f} of {len(ms)}{verdict}")


def frames():
    """With the default settings, so every effect is on."""
    for names in ("modern", "modern"), ("tsu", "tsu"), ("modern", "tsu"):
        host = TimedHost(names, [9, 9])
        host.play(SECONDS)
        print(f"{' against '.join(names)}, load {os.getloadavg()[0]:.1f}")
        report("  frames", host.frames, FRAME_TARGET)
        report("  their processor time", host.processor, FRAME_TARGET)


def keys():
    """From handing a key to the X server until the frame in which the piece has moved."""
    x11, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    host, sent = TimedHost(("modern", "modern"), [0, 10]), []
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    host.display.window.focus()

    def press():
        time.sleep(2)
        for number in range(200):
            sent.append(time.perf_counter())
            for down in 1, 0:
                xtest.XTestFakeKeyEvent(display, (LEFT, RIGHT)[number % 2], down, 0)
                x11.XFlush(display)
                time.sleep(random.uniform(0.02, 0.04))

    threading.Thread(target=press).start()
    host.play(16)
    report(
        "keys, beside a level 10 bot", [min(at for at in host.moves if at > s) - s for s in sent]
    )


def idle():
    def ticks():
        return sum(map(int, Path(f"/proc/{menu.pid}/stat").read_text().split()[13:15]))

    # Without this, bots would be playing behind the menu.
    Path(os.environ["CHAGOK_HOME"], "config.toml").write_text("[window]\nreduced_motion = true\n")
    with subprocess.Popen([sys.executable, "-m", "chagok", "--window"]) as menu:
        time.sleep(5)
        before = ticks()
        time.sleep(SECONDS)
        busy = (ticks() - before) / os.sysconf("SC_CLK_TCK") / SECONDS
        print(f"a still menu: {busy:.2%} of a core")
        menu.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"CHAGOK_HOME": home, "SDL_AUDIODRIVER": "dummy"}
        for part in sys.argv[1:] or ("frames", "keys", "idle"):
            globals()[part]()
