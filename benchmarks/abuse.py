"""Each kind of misbehaving client in turn, beside 100 honest players on one server. Linux only.

The server has its default limits. The players come from four loopback addresses, as four clubs
would, and each kind in `abusers.py` comes from one address of its own. The exit status is 1 if
the players' p99 delay reaches 50 ms, if one is dropped, or if a kind did not get its work done.
"""

import argparse
import contextlib
import gc
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from abusers import KINDS
from crowd import MEMORY_CAP, ClientLoop, Redis, Server
from crowd_player import Measurements, Player

from chagok.net.messages import Forfeit
from chagok.site.runtime import find_runtime

PLAYERS, CLUB = 100, 26
MOST_DELAY = 0.05
NICENESS = 10
ARRIVAL_SECONDS, WARM_UP_SECONDS, REST_SECONDS, MAX_SECONDS = 3, 6, 1, 12
NOBODY = "nobody"  # the trial with no misbehaving client, to compare the others with


class HonestPlayer(Player):
    def receive(self, message, now):
        assert type(message) is not Forfeit, message
        super().receive(message, now)


def bring_in(server, measurements):
    loop = ClientLoop()
    for number in range(PLAYERS):
        loop.add(HonestPlayer(server.port, number, measurements, f"127.0.1.{1 + number // CLUB}"))
        loop.run(ARRIVAL_SECONDS / PLAYERS)
    loop.run(WARM_UP_SECONDS)
    return loop


@contextlib.contextmanager
def abuser(name, servers, seconds):
    """Its priority is low, since a real one would not share the players' processor."""
    script = Path(__file__).with_name("abusers.py")
    address = f"127.0.2.{1 + list(KINDS).index(name)}"
    ports = servers[0].port, servers[0].ssh_port, servers[1].port
    command = ["nice", f"-n{NICENESS}", sys.executable, script, name, address, seconds, *ports]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def totals(servers):
    """The honest players' server, with the bytes and messages that either server has read."""
    first, second = (server.metrics() for server in servers)
    for metric in "chagok_received_bytes_total", "chagok_messages_total":
        first[metric] += second[metric]
    idle_ticks = int(Path("/proc/stat").read_text().split()[4])
    first["idle seconds"] = idle_ticks / os.sysconf("SC_CLK_TCK")
    return first


def run_trial(name, loop, measurements, servers, seconds):
    """Return the figures of one trial."""
    before, began = totals(servers), time.monotonic()
    measurements.reset()
    done = {}
    if name == NOBODY:
        loop.run(seconds)
    else:
        with abuser(name, servers, seconds) as process:
            while process.poll() is None and time.monotonic() < began + seconds + 10:
                loop.run(0.1)
            if process.returncode == 0:
                done = json.load(process.stdout)
    after, took = totals(servers), time.monotonic() - began

    def rise(metric):
        return after[metric] - before[metric]

    counts, delays = measurements.counts, sorted(measurements.delays)
    return {
        "delay ms p50, p99, max": [
            round(1000 * delays[int((len(delays) - 1) * share)], 1) for share in (0.5, 0.99, 1)
        ],
        "keys timed": len(delays),
        "server's cores": round(rise("process_cpu_seconds_total") / took, 2),
        "idle cores": round(rise("idle seconds") / took, 2),
        "server MB": round(after["process_resident_memory_bytes"] / 1e6),
        # By the server's own count, less what the honest players sent.
        "kB read": max(0, round((rise("chagok_received_bytes_total") - counts["up"]) / 1000)),
        "messages read": max(0, round(rise("chagok_messages_total") - counts["messages"])),
        "answers": done,
    }


def misses_in(name, figures, seconds):
    misses = []
    if figures["delay ms p50, p99, max"][1] >= 1000 * MOST_DELAY:
        misses.append("the delay is too long")
    if figures["keys timed"] < PLAYERS * seconds:
        misses.append("the players hardly played")
    if name != NOBODY:
        measured = figures | figures["answers"]
        least = KINDS[name].least.items()
        misses += [
            f"too few {what}" for what, rate in least if measured.get(what, 0) < rate * seconds
        ]
    return misses


def run_trials(names, seconds):
    """Print each trial's figures, and say whether all of them passed."""
    with tempfile.TemporaryDirectory() as home, contextlib.ExitStack() as cleanup:
        redis = Redis(home)
        cleanup.callback(redis.kill)
        # Nobody honest uses the second server. It is there for clients to tunnel from, and like
        # them has a low priority, since it would have a core of its own.
        servers = [
            cleanup.enter_context(contextlib.closing(Server(home, redis, (), nice)))
            for nice in (0, NICENESS)
        ]
        measurements, passed = Measurements(), True
        loop = bring_in(servers[0], measurements)
        for name in names:
            try:
                figures = run_trial(name, loop, measurements, servers, seconds)
                loop.run(REST_SECONDS)
            except (AssertionError, ConnectionError) as error:
                print(f"{name}: MISS, an honest player was dropped: {error}")
                return False
            misses = misses_in(name, figures, seconds)
            passed = passed and not misses
            verdict = f"MISS, {' and '.join(misses)}" if misses else "ok"
            print(f"{name}: {verdict}", json.dumps(figures), flush=True)
        return passed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    names = [NOBODY, *KINDS]
    parser.add_argument("kinds", nargs="*", help=f"some of {', '.join(names)}; all unless given")
    parser.add_argument("--seconds", type=int, default=9, help="how long each kind misbehaves")
    options = parser.parse_args()
    if not set(options.kinds) <= set(names) or not 1 <= options.seconds <= MAX_SECONDS:
        parser.error(f"the kinds are {', '.join(names)}, and --seconds is 1 to {MAX_SECONDS}")

    gc.disable()  # or the crowd's own pauses would be counted as delays
    find_runtime()  # fetch it now, since a server holds it in memory
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    print(f"load before: {os.getloadavg()[0]:.2f}", flush=True)
    sys.exit(0 if run_trials(dict.fromkeys(options.kinds or names), options.seconds) else 1)


if __name__ == "__main__":
    main()
