"""Run Chagok as on Windows, under Wine: the quick tests, the window and the server.

It needs Debian's wine and wine64, the programs that `./test --install` installs, and a Python for
Windows. Wine 8 cannot run one that is later than 3.11.

    micromamba create -p ~/windows-python --platform win-64 -c conda-forge python=3.11
    .venv/bin/python scripts/check_wine.py ~/windows-python

Everything goes through play.cmd and test.cmd, in a copy of the checkout, so they are checked too.
"""

import argparse
import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from chagok.net.messages import AddBot
from chagok.replay.playback import rerun
from chagok.site.runtime import TARBALL, cache_folder, find_runtime
from chagok.storage.replays import load_replay

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from helpers.server import Crowd, eventually  # noqa: E402
from helpers.terminal import BLOCKS  # noqa: E402
from helpers.window import Desktop  # noqa: E402

PATIENCE = 900  # seconds; the first run of a command installs its packages


def windows_path(path: Path | str) -> str:
    """Wine shows the whole file system as drive Z."""
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    """A Windows of our own, with a copy of the checkout and a display."""

    def __init__(self, python: Path, folder: Path, home: Path, desktop: Desktop) -> None:
        self.home, self.desktop = home, desktop
        self._checkout = folder / "my games"  # many folders on Windows have a space in their name
        self._environment = os.environ | {
            "WINEPREFIX": str(folder / "wine"),
            "WINEPATH": f"{windows_path(python)};{windows_path(python / 'Library' / 'bin')}",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or Wine offers to download these two
            "DISPLAY": desktop.display,
            "LANG": "C.UTF-8",
            "CHAGOK_HOME": windows_path(home),
            "CHAGOK_DEBUG": "1",
            "SDL_AUDIODRIVER": "dummy",
        }
        listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
            if (ROOT / name).exists():
                (self._checkout / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, self._checkout / name)

    def start(self, *command: str) -> subprocess.Popen[str]:
        # Under Wine, Python cannot start if its output is a file. A pipe always works.
        return subprocess.Popen(
            ["wine", "cmd", "/c", *command],
            cwd=self._checkout,
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, *command: str, status: int = 0) -> str:
        return finish(self.start(*command), status)

    def close(self) -> None:
        """End whatever is still running in this Windows. Any other is left alone."""
        subprocess.run(["wineserver", "--kill"], env=self._environment)


def finish(process: subprocess.Popen[str], status: int = 0) -> str:
    """Close a command's input, wait for it to exit with this status, and give its output."""
    output, _ = process.communicate(timeout=PATIENCE)
    if process.returncode != status or "Traceback" in output:
        sys.exit(f"{output}\nIt exited with status {process.returncode}.")
    return output


def check_tests(wine: Wine) -> None:
    print(wine.run("test.cmd", "-q", "--tb=short").splitlines()[-1])


def check_commands(wine: Wine) -> None:
    """An exit status gets through play.cmd, and output that cannot be Korean is no crash."""
    assert "unknown command" in wine.run("play.cmd", "nonsense", status=2)
    assert "--mode" in wine.run("play.cmd", "--lang", "ko", "play", "--help")


def check_window(wine: Wine) -> None:
    """Play two pieces with real keys. The replay must give the same game here as there."""
    desktop = wine.desktop
    game = wine.start("play.cmd", *BLOCKS, "--mode", "practice", "--window")
    search = "xdotool", "search", "--onlyvisible", "--name", "^Chagok$"
    eventually(lambda: game.poll() is not None or desktop.run(*search), PATIENCE)
    if game.poll() is None:
        desktop.run("xdotool", "windowfocus", "--sync", desktop.run(*search))
        eventually(lambda: len(desktop.picture().getcolors(1 << 24)) > 100)
        desktop.keys("Return d space f space q")  # Enter resumes, if a slow start has paused it
    finish(game)
    (file,) = (wine.home / "replays").iterdir()
    here = rerun(load_replay(str(file))).games[0]
    assert here.position().rows == ("TTT.....OO", ".T......OO"), here.position().rows
    there = json.loads(
        wine.run("play.cmd", "replay", windows_path(file), "--check", "--json").splitlines()[-1]
    )
    assert there["players"][0]["score"] == here.score


def check_server(wine: Wine) -> None:
    """It serves the page, referees a match, runs a bot, and stops when its input closes."""
    find_runtime()
    runtime = windows_path(f"{cache_folder()}/{TARBALL}")
    server = wine.start("play.cmd", "serve", "--port", "0", "--until-eof", "--runtime", runtime)
    url = read_url(server)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(url, timeout=PATIENCE) as page:
        assert b"<canvas" in page.read()
    with contextlib.closing(Crowd()) as crowd:
        crowd.finish(*crowd.duel(url, url))
        player = crowd.join(url, room="BOTS")
        player.ask(AddBot(10))
        crowd.until(lambda: len(player.room.faces) == 2 and not player.room.faces[1].away, 90)
        crowd.start(player)
        crowd.until(lambda: player.live.match.games[1].pieces > 1)
    port = url.rstrip("/").rpartition(":")[2]
    refusal = wine.run("play.cmd", "serve", "--port", port, "--runtime", runtime, status=1)
    assert "cannot listen" in refusal and "Unknown error" not in refusal, refusal
    finish(server)
    refusal = wine.run("play.cmd", "join", url, "--room", "A", "--headless", "--watch", status=1)
    assert "refused" in refusal, refusal


def read_url(server: subprocess.Popen[str]) -> str:
    """A server prints its address once it is ready."""
    assert server.stdout
    for line in server.stdout:
        if re.fullmatch(r"http://\S+\n", line):
            return line.strip()
        print(line, end="")
    sys.exit("The server did not start.")


CHECKS = {
    "commands": check_commands,
    "window": check_window,
    "server": check_server,
    "tests": check_tests,
}


@contextlib.contextmanager
def new_wine(python: Path, kept_folder: Path | None) -> Iterator[Wine]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        home = Path(temporary, "home")
        folder = (kept_folder or Path(temporary)).resolve()
        with (
            contextlib.closing(Desktop(home)) as desktop,
            contextlib.closing(Wine(python.resolve(), folder, home, desktop)) as wine,
        ):
            yield wine


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("python", type=Path, help="the folder that has python.exe")
    parser.add_argument("--only", nargs="+", choices=CHECKS, default=list(CHECKS))
    parser.add_argument("--keep", type=Path, help="work in this folder, so a later run is quicker")
    options = parser.parse_args()
    if not (options.python / "python.exe").exists():
        parser.error(f"there is no python.exe in {options.python}")
    for program in "wine", "wineserver", "Xvfb", "xdotool", "setxkbmap", "git":
        if not shutil.which(program):
            parser.error(f"{program} is not installed")
    with new_wine(options.python, options.keep) as wine:
        for name in options.only:
            print(f"Checking the {name} ...", flush=True)
            CHECKS[name](wine)
    print("All passed.")


if __name__ == "__main__":
    main()
