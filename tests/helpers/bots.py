"""Bots at play, and outside programs that are good or bad at it."""

import shlex
import sys
from pathlib import Path

from chagok.bots.match_bots import MatchBots
from chagok.core.slices import finish
from chagok.replay.recording import Recording

OUR_BOT = f"{shlex.quote(sys.executable)} -m chagok bot blocks --tbp --level 6"
# Every one starts a child that would outlive it, and writes down both their ids.
_PRELUDE = """
import json, os, signal, subprocess, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
quiet = subprocess.DEVNULL
child = subprocess.Popen(["sleep", "100"], stdin=quiet, stdout=quiet, stderr=quiet)
with open(__file__ + ".pids", "w") as file:
    file.write(f"{os.getpid()} {child.pid}")
def say(kind, **values):
    print(json.dumps({"type": kind, **values}), flush=True)
def hear(kind):
    while (message := json.loads(input()))["type"] != kind:
        pass
    return message
def greet(name="Stub"):
    say("info", name=name, version="1", author="", features=[])
    hear("rules")
    say("ready")
    return hear("start")
def move(piece, x, y, orientation="north"):
    place = {"type": piece, "orientation": orientation, "x": x, "y": y}
    return {"location": place, "spin": "none"}
"""


def bot_plays(setup, pieces=None, start=None):
    if start:
        setup = setup._replace(seats=(setup.seats[0]._replace(start=start), *setup.seats[1:]))
    recording = Recording.begin(setup)
    finish(MatchBots(recording).play_out(pieces))
    return recording.match


class Stub:
    def __init__(self, folder, code):
        self._path = folder / "stub bot.py"
        self._path.write_text(f"{_PRELUDE}{code}\ntime.sleep(100)\n")
        self.command = f"tbp:{shlex.quote(sys.executable)} {shlex.quote(str(self._path))}"

    @property
    def pids(self):
        file = Path(f"{self._path}.pids")
        return file.read_text().split() if file.exists() else []

    def gone(self):
        return len(self.pids) == 2 and not any(map(_running, self.pids))


def _running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False
