"""Measure any terminal game from outside, on a pty of 100 × 40. This works only on Linux.

python benchmarks/termprobe.py [--enter KEYS] [--moves N] -- COMMAND...

It prints one JSON object:

    first_screen_ms     from launch until 20 characters are visible; the median of 7
    key_ms_median       from a press of Left or Right until the output that moves the piece
    key_ms_p95          the same, at the 95th percentile
    presses_seen        how many of the presses moved anything
    bytes_a_move        that output, and what follows it within 4 ms; the median
    idle_cpu_percent    of one core, in play, over 2 s with no keys
    peak_mb             the most memory that the game held
    left_after_sigterm  what it did not put back in the terminal
"""

import argparse
import codecs
import fcntl
import json
import os
import pty
import random
import re
import select
import signal
import statistics
import struct
import subprocess
import tempfile
import termios
import time
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

import pyte

COLUMNS, ROWS = 100, 40
# Sequences that pyte would print as text: keyboard protocol, version and mode queries.
UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=?][0-9;]*(?:u|q|m|\$p)|\x1b\[[0-9;]*t|\x1bP.*?\x1b\\")
# "Repeat the last character", which pyte lacks too.
REPEAT = re.compile(rb"([ -~]|[\xc2-\xf4][\x80-\xbf]+)\x1b\[(\d+)b")
# What any plain terminal answers: its kind, and where the cursor is.
ANSWERS = {b"\x1b[c": b"\x1b[?62;22c", b"\x1b[6n": b"\x1b[1;1R"}
LAUNCHES, MOVES = 7, 80
BURST_SECONDS = 0.004  # output this soon after a move is counted as part of it


class Chunk(NamedTuple):
    """One read of the game's output."""

    when: float
    data: bytes


class Response(NamedTuple):
    """What came of one press."""

    delay_ms: float
    size: int


class Game:
    """A command on its own pty, with an empty home, and all that it has written."""

    def __init__(self, command: list[str], home: str) -> None:
        self.master, self.slave = pty.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        self.modes_before = termios.tcgetattr(self.slave)
        self.chunks: list[Chunk] = []
        env = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
        }
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=env,
            cwd=home,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    def send(self, keys: bytes) -> float:
        """Press keys, and give the time at which that was done."""
        now = time.perf_counter()
        os.write(self.master, keys)
        return now

    def listen(self, seconds: float) -> None:
        """Collect output for a while, and answer any questions in it."""
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            readable, _, _ = select.select([self.master], [], [], left)
            if readable:
                data = os.read(self.master, 1 << 16)
                self.chunks.append(Chunk(time.perf_counter(), data))
                for query, answer in ANSWERS.items():
                    if query in data:
                        self.send(answer * data.count(query))

    def output(self) -> bytes:
        return b"".join(chunk.data for chunk in self.chunks)

    def cpu_seconds(self) -> float:
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def left_behind(self) -> list[str]:
        """Name what the game has not put back."""
        output = self.output()
        faults = [] if termios.tcgetattr(self.slave) == self.modes_before else ["tty modes"]
        for name, on, off in (
            ("hidden cursor", b"[?25l", b"[?25h"),
            ("alternate screen", b"[?1049h", b"[?1049l"),
            ("focus reports", b"[?1004h", b"[?1004l"),
            ("bracketed paste", b"[?2004h", b"[?2004l"),
        ):
            if output.rfind(on) > output.rfind(off):
                faults.append(name)
        if len(re.findall(rb"\x1b\[>\d*u", output)) > len(re.findall(rb"\x1b\[<\d*u", output)):
            faults.append("keyboard protocol")
        if b"Traceback" in output:
            faults.append("traceback")
        return faults


class Screen:
    """What a terminal would be showing."""

    def __init__(self) -> None:
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)

    def feed(self, data: bytes) -> None:
        data = REPEAT.sub(lambda match: match[1] * (int(match[2]) + 1), data)
        self.stream.feed(UNKNOWN_TO_PYTE.sub(b"", data))

    def text(self) -> str:
        rows = self.screen.buffer
        return "\n".join(
            "".join(rows[y][x].data for x in range(COLUMNS)).rstrip() for y in range(ROWS)
        )

    def columns(self) -> Counter[tuple[object, ...]]:
        """Count what each column holds, in any order. Falling and clocks leave this alone."""
        return Counter(
            (x, cell.data, cell.bg, cell.reverse, cell.fg if cell.data != " " else "")
            for row in self.screen.buffer.values()
            for x, cell in row.items()
            if not cell.data.isdigit()
            and (cell.data != " " or cell.bg != "default" or cell.reverse)
        )


def first_screen_ms(command: list[str], home: str) -> float:
    """Launch the game, and time it until it has drawn something."""
    with Game(command, home) as game:
        screen, seen = Screen(), 0
        while time.perf_counter() - game.started < 10:
            game.listen(0.05)
            for when, data in game.chunks[seen:]:
                screen.feed(data)
                if len("".join(screen.text().split())) >= 20:
                    return (when - game.started) * 1000
            seen = len(game.chunks)
    raise SystemExit("nothing was drawn in 10 s")


def responses(chunks: list[Chunk], presses: list[float]) -> list[Response]:
    """Play the output back, and find what came of each press that moved something sideways."""
    screen, found = Screen(), []
    for when, data in chunks:
        if when < presses[0]:
            screen.feed(data)
    for pressed, following in pairwise([*presses, float("inf")]):
        before, moved, size = screen.columns(), None, 0
        for when, data in chunks:
            if pressed <= when < following:
                screen.feed(data)
                if moved is None and screen.columns() != before:
                    moved = when
                if moved is not None and when - moved < BURST_SECONDS:
                    size += len(data)
        if moved is not None:
            found.append(Response((moved - pressed) * 1000, size))
    return found


def measure(command: list[str], enter: Sequence[bytes] = (), moves: int = MOVES) -> dict[str, Any]:
    """Take every figure. `enter` has the keys that get past the game's menu."""
    with tempfile.TemporaryDirectory() as home:
        starts = [first_screen_ms(command, home) for _ in range(LAUNCHES)]
    launch = {"first_screen_ms": round(statistics.median(starts), 1)}
    return launch | measure_play(command, enter, moves)


def measure_play(command: list[str], enter: Sequence[bytes], moves: int = MOVES) -> dict[str, Any]:
    """Take every figure but the launch."""
    with tempfile.TemporaryDirectory() as home, Game(command, home) as game:
        game.listen(1.0)
        for keys in enter:
            game.send(keys)
            game.listen(0.4)
        cpu = game.cpu_seconds()
        game.listen(2.0)
        idle = (game.cpu_seconds() - cpu) / 2.0
        output = game.output()
        # A game may have asked for the other spelling of the arrow keys.
        prefix = b"\x1bO" if output.rfind(b"[?1h") > output.rfind(b"[?1l") else b"\x1b["
        # Uneven gaps, so that the presses do not fall into step with a game's frames.
        jitter, presses = random.Random(1), []
        for move in range(moves):
            presses.append(game.send(prefix + (b"C" if move % 2 else b"D")))
            game.listen(jitter.uniform(0.07, 0.11))
        played, memory = list(game.chunks), game.peak_megabytes()
        game.process.send_signal(signal.SIGTERM)
        game.listen(0.7)
        left_behind = game.left_behind()
    found = responses(played, presses)
    if len(found) < moves / 2:
        raise SystemExit(
            f"only {len(found)} of {moves} presses moved a piece; is the game running?"
        )
    delays = sorted(response.delay_ms for response in found)
    return {
        "key_ms_median": round(statistics.median(delays), 2),
        "key_ms_p95": round(delays[int(len(delays) * 0.95)], 2),
        "presses_seen": f"{len(found)}/{moves}",
        "bytes_a_move": statistics.median(response.size for response in found),
        "idle_cpu_percent": round(idle * 100, 2),
        "peak_mb": round(memory, 1),
        "left_after_sigterm": left_behind,
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "--enter",
        action="append",
        default=[],
        metavar="KEYS",
        help=r"keys that get past a menu, such as '\r'; may be repeated",
    )
    parser.add_argument("--moves", type=int, default=MOVES)
    parser.add_argument("command", nargs="+")
    args = parser.parse_args()
    enter = [codecs.decode(keys, "unicode_escape").encode("latin-1") for keys in args.enter]
    print(json.dumps(measure(args.command, enter, args.moves)))


if __name__ == "__main__":
    main()
