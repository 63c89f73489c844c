"""A person's key-to-output time while level-10 bots think in the same process."""

import os
import pty
import random
import select
import subprocess
import sys
import tempfile
import termios
import time

import pyte

MATCHES = {
    "one Blocks bot": ["--vs", "bot:10"],
    "one Chains bot": ["--vs", "bot:10", "--vs-game", "chains"],
    "three Blocks bots": ["--vs", "bot:10,10,10"],
    "three Chains bots": ["--vs", "bot:10,10,10", "--vs-game", "chains"],
}
ROUNDS, KEYS = 4, 250
OWN_COLUMNS = 32


def record(arguments, seed):
    """Left and Right in turn at uneven times. Gives every key and every output, with its time."""
    master, slave = pty.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    command = [sys.executable, "-m", "chagok", "play", "blocks", "--no-countdown", *arguments]
    command += ["--seed", str(seed), "--handicap", "100:10"]  # so that the person survives
    log, luck = [], random.Random(seed)
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"CHAGOK_HOME": home, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        game = subprocess.Popen(command, stdin=slave, stdout=slave, env=env)
        try:
            for number in range(KEYS + 1):
                until = time.perf_counter() + (luck.uniform(0.03, 0.06) if number else 1)
                while (left := until - time.perf_counter()) > 0:
                    if select.select([master], [], [], left)[0]:
                        log.append((time.perf_counter(), os.read(master, 65536)))
                if number < KEYS:
                    log.append((time.perf_counter(), None))
                    os.write(master, b"\x1b[C" if number % 2 else b"\x1b[D")
        finally:
            game.kill()
            game.wait()
    return log


def delays(log):
    """From each key to the output that moves the person's ghost. The bots' output is not it."""
    screen = pyte.Screen(80, 24)
    stream, ghost, sent = pyte.ByteStream(screen), None, None
    for moment, data in log:
        if data is None:
            if sent:
                yield (moment - sent) * 1000  # never answered: it counts as at least this
            sent = moment
            continue
        stream.feed(data)
        cells = ((x, screen.buffer[y][x].data) for y in range(24) for x in range(OWN_COLUMNS))
        before, ghost = ghost, min((x for x, glyph in cells if glyph == "░"), default=None)
        if sent and ghost != before:
            yield (moment - sent) * 1000
            sent = None


if __name__ == "__main__":
    for name, arguments in MATCHES.items():
        times = sorted(ms for seed in range(ROUNDS) for ms in delays(record(arguments, seed)))
        median, p99 = times[len(times) // 2], times[len(times) * 99 // 100]
        print(
            f"{name}: median {median:.2f} ms, p99 {p99:.2f}, most {times[-1]:.2f} of {len(times)}"
        )
