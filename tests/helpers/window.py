"""The real program in a real window, on a display of its own."""

import os
import shutil
import subprocess
import time

import pytest
from PIL import ImageGrab

from helpers.terminal import CHAGOK, PATIENCE


class Desktop:
    def __init__(self, home):
        if not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap"))):
            pytest.skip("needs Xvfb, xdotool and setxkbmap")
        reading, writing = os.pipe()
        command = ["Xvfb", "-displayfd", str(writing), "-screen", "0", "1400x900x24", "-noreset"]
        self._server = subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL)
        os.close(writing)
        with open(reading) as pipe:
            self.display = ":" + pipe.readline().strip()
        self.env = {"PATH": os.environ["PATH"], "DISPLAY": self.display, "LANG": "C.UTF-8"}
        self.env |= {"CHAGOK_HOME": str(home), "CHAGOK_DEBUG": "1", "SDL_AUDIODRIVER": "none"}
        self.process = None

    def run(self, *command):
        words = [str(word) for word in command]
        return subprocess.run(words, env=self.env, capture_output=True, text=True).stdout.strip()

    def open(self, *arguments, program=CHAGOK, **env):
        command = [*program, *map(str, arguments), "--window"]
        self.process = subprocess.Popen(command, env=self.env | env, stderr=subprocess.PIPE)
        search = "xdotool", "search", "--onlyvisible", "--class", "chagok"
        self.window = self.until(lambda: self.run(*search))
        self.run("xdotool", "windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)
        self.until(lambda: self.picture().getpixel((5, 5)) != (0, 0, 0))
        return self.do("sleep 0.3")  # SDL takes keys that come with the focus for repeats

    def do(self, script):
        self.run("xdotool", *script.split())
        return self

    def keys(self, names):
        return self.do("key --delay 70 " + names)

    def until(self, condition):
        give_up = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert self.process.poll() in (None, 0, 130), self.process.stderr.read()
            assert time.monotonic() < give_up, "it never happened"
            time.sleep(0.05)
        return found

    def picture(self):
        return ImageGrab.grab(xdisplay=self.display)

    def find(self, colour):
        """The box around every pixel of a colour."""
        bands = zip(self.picture().split(), colour.to_bytes(3), strict=True)
        masks = [band.point(lambda v, wanted=wanted: 255 * (v == wanted)) for band, wanted in bands]
        masks[0].paste(0, mask=masks[1].point(lambda v: 255 - v))
        masks[0].paste(0, mask=masks[2].point(lambda v: 255 - v))
        return masks[0].getbbox()

    def exit(self):
        """Its status, and what it printed as errors."""
        return self.process.wait(PATIENCE), self.process.stderr.read().decode()

    def close(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
        self._server.terminate()
        self._server.wait()
