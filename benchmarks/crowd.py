"""A crowd on one server: its delays, processor time, memory and traffic. Linux only.

Name some of WAVES to run only those.
"""

import contextlib
import gc
import json
import os
import re
import resource
import select
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import Counter
from heapq import heappop, heappush
from pathlib import Path

from crowd_player import Player, Usher
from redis import Redis as Client

from chagok.site.runtime import TARBALL, cache_folder, find_runtime

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from helpers.server import Redis, free_port

WARM_UP, SECONDS = 15, 60
# Players, SSH players, and rooms of two bots. With Redis, half are on a second process.
WAVES = {"50": [(50,)], "500": [(500,), (500,)], "mixed": [(100, 20, 2)], "redis": [(100,)]}
MEMORY_CAP, TIME_CAP = 2 << 30, 400
TO_QUICK_MATCH = b"jjjj\r", b"\r"


class Server:
    def __init__(self, home, redis):
        options = [f"--limit={name}=9999" for name in ("per_address", "arrivals", "guesses")]
        options += ["--redis", redis.url] if redis else []
        options += ["--runtime", os.path.join(cache_folder(), TARBALL)]
        ports = "--port=0", f"--ssh-port={(ssh_port := free_port())}"
        self.process = subprocess.Popen(
            ["timeout", str(TIME_CAP), sys.executable, "-m", "chagok", "serve", *options, *ports],
            env=os.environ | {"CHAGOK_HOME": home},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP,) * 2),
        )
        self.url = self.process.stdout.readline().decode().strip()
        self.port, self.ssh_port = int(self.url.rstrip("/").rpartition(":")[2]), ssh_port

    def metrics(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        lines = direct.open(self.url + "metrics").read().decode().splitlines()
        return Counter({k: float(v) for k, v in (n.rsplit(" ", 1) for n in lines if n[0] != "#")})

    def megabytes(self):
        return round(self.metrics()["process_resident_memory_bytes"] / 1e6, 1)

    def close(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()


class Typist:
    """The real ssh, in quick matches: three pieces a second at random, and always a rematch."""

    def __init__(self, port, number, log):
        options = "-F /dev/null -tt -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null"
        self.process = subprocess.Popen(
            ["ssh", *options.split(), "-p", str(port), "guest@127.0.0.1"],
            env={"PATH": os.environ["PATH"], "TERM": "xterm-256color"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self._script, self._turn, self._log = [], number, log
        self._cues = {b"Chains": TO_QUICK_MATCH[0], b"Quick": TO_QUICK_MATCH[1]}
        self._playing = False

    def fileno(self):
        return self.process.stdout.fileno()

    def read(self, now):
        screen = os.read(self.fileno(), 65536)
        for cue in [cue for cue in self._cues if cue in screen][:1]:
            self.process.stdin.write(self._cues.pop(cue))
        if self._playing and b"Rematch" in screen:
            self._playing = False
            self.process.stdin.write(b"\r")
        self._playing |= b"NEXT" in screen

    def step(self, now):
        if self._playing:
            self._turn += 7
            self._log["ssh keys"] += 1
            sideways = [b"\x1b[D", b"\x1b[C"][self._turn % 2]
            self._script = self._script or [
                b" ",
                *[sideways] * 2,
                [b"x", sideways][self._turn % 3 % 2],
            ]
            self.process.stdin.write(self._script.pop())
        return now + 1 / 12

    def close(self):
        self.process.terminate()
        self.process.wait()


def processor_seconds(servers, redis):
    used = [server.metrics()["process_cpu_seconds_total"] for server in servers]
    if redis:
        times = Client.from_url(redis.url).info("cpu")
        used.append(times["used_cpu_sys"] + times["used_cpu_user"])
    return used


def children_megabytes(server):
    """Of each, with the pages that they share divided among them."""
    found = [server.process.pid]
    for _ in "timeout", "the server":
        lists = [path for pid in found for path in Path(f"/proc/{pid}/task").glob("*/children")]
        found = [pid for path in lists for pid in path.read_text().split()]
    sizes = [
        re.search(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text()) for pid in found
    ]
    return round(sum(int(size[1]) for size in sizes) * 1024 / 1e6 / max(1, len(found)), 1)


def run(servers, redis, count, typists=0, bot_rooms=0):
    log, server = Counter(), servers[0]
    sent, delays, poll, everyone, queue = {}, [], select.epoll(), {}, []
    arrivals = [
        lambda n=n: Player(servers[n % len(servers)].port, n, sent, delays, log)
        for n in range(count)
    ]
    arrivals += [lambda n=n: Typist(server.ssh_port, n, log) for n in range(typists)]
    arrivals += [lambda n=n: Usher(server.port, n, log) for n in range(bot_rooms)]

    def play(seconds):
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            for fileno, _ in poll.poll(max(0, min(queue[0][0], end) - now)):
                everyone[fileno].read(time.monotonic())
            while queue[0][0] <= (now := time.monotonic()) < end:
                _, fileno = heappop(queue)
                heappush(queue, (everyone[fileno].step(now), fileno))
                if not fileno % 8:  # so that a backlog of keys does not hold up reading
                    break

    for arrive in arrivals:
        one = arrive()
        everyone[one.fileno()] = one
        poll.register(one, select.EPOLLIN)
        heappush(queue, (0, one.fileno()))
        play(10 / len(arrivals))
    play(WARM_UP)
    before, own_before = processor_seconds(servers, redis), time.process_time()
    delays.clear()
    log.clear()
    play(SECONDS)
    after, own = server.metrics(), time.process_time() - own_before
    cores = [
        (b - a) / SECONDS for a, b in zip(before, processor_seconds(servers, redis), strict=True)
    ]
    children = children_megabytes(server)
    for one in everyone.values():
        one.close()

    delays.sort()
    each = count * SECONDS
    return {
        "players": count,
        "pieces a second each": round(log["pieces"] / each, 2),
        "messages a second each": round(log["messages"] / each, 1),
        "delay ms p50, p99, max": [
            round(1000 * delays[int((len(delays) - 1) * at)], 1) for at in (0.5, 0.99, 1)
        ],
        "cores of each server, and of Redis": [round(each, 3) for each in cores],
        "MB for each child": children,
        "server MB": round(after["process_resident_memory_bytes"] / 1e6, 1),
        "bytes a second each, up and down": [round(log[way] / each) for way in ("up", "down")],
        "packets a second each": round(log["packets"] / each, 1),
        "keys a second for each SSH player": round(log["ssh keys"] / SECONDS / (typists or 1), 1),
        "attacks": log["attacks"],
        "dropped": sum(n for name, n in after.items() if name.startswith("chagok_drops_total")),
        "SSH players, bots, matches": [
            after[f"chagok_{name}"] for name in ("ssh_players", "workers", "matches")
        ],
        "crowd's own cores": round(own / SECONDS, 2),
    }


def main():
    gc.disable()  # or the crowd's own pauses would be counted as delays
    find_runtime()  # which a server holds in memory
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, most_files))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP,) * 2)
    for name in sys.argv[1:] or WAVES:
        with tempfile.TemporaryDirectory() as home, contextlib.ExitStack() as stack:
            redis = Redis(home) if name == "redis" else None
            if redis:
                stack.callback(redis.kill)
            servers = [Server(home, redis) for _ in range(1 + bool(redis))]
            for server in servers:
                stack.callback(server.close)
            time.sleep(2)
            for crowd in WAVES[name]:
                empty = servers[0].megabytes()
                figures = run(servers, redis, *crowd)
                time.sleep(15)
                figures["MB before and after"] = [empty, servers[0].megabytes()]
                print(name, json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
