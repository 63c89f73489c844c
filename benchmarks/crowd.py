"""A crowd on one server: its delays, processor time, memory and traffic. Linux only."""

import argparse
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
from functools import partial
from heapq import heappop, heappush
from pathlib import Path
from typing import NamedTuple

from crowd_player import BotRoomHost, Measurements, Player, SshPlayer
from prometheus_client.parser import text_string_to_metric_families
from redis import Redis as RedisClient

from chagok.site.runtime import TARBALL, cache_folder, find_runtime

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from helpers.server import Redis, free_port

ARRIVAL_SECONDS, WARM_UP_SECONDS, MAX_SECONDS = 10, 15, 120
MEMORY_CAP, TIME_CAP = 2 << 30, 400  # bytes and seconds, for each server


class Crowd(NamedTuple):
    players: int
    ssh_players: int = 0
    bot_rooms: int = 0  # of two bots each


# Each trial is some crowds, which come to one server in turn. In "redis" there are two servers.
TRIALS = {
    "50": [Crowd(50)],
    "500": [Crowd(500), Crowd(500)],
    "mixed": [Crowd(100, ssh_players=20, bot_rooms=2)],
    "redis": [Crowd(100)],
}


class Server:
    """A real server process, with a cap on its time and memory."""

    def __init__(self, home, redis, raised_limits=("per_address", "arrivals", "guesses"), nice=0):
        self.ssh_port = free_port()
        options = ["--port=0", f"--ssh-port={self.ssh_port}"]
        options += [f"--limit={name}=9999" for name in raised_limits]
        options += ["--runtime", os.path.join(cache_folder(), TARBALL)]
        if redis:
            options += ["--redis", redis.url]
        capped = ["nice", f"-n{nice}", "timeout", str(TIME_CAP)]
        self.process = subprocess.Popen(
            [*capped, sys.executable, "-m", "chagok", "serve", *options],
            env=os.environ | {"CHAGOK_HOME": home},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
        )
        self.url = self.process.stdout.readline().decode().strip()
        self.port = int(self.url.rstrip("/").rpartition(":")[2])

    def metrics(self):
        """Each metric, summed over its labels."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        totals = Counter()
        for family in text_string_to_metric_families(
            direct.open(self.url + "metrics").read().decode()
        ):
            for sample in family.samples:
                totals[sample.name] += sample.value
        return totals

    def megabytes(self):
        return round(self.metrics()["process_resident_memory_bytes"] / 1e6, 1)

    def megabytes_per_child(self):
        """The pages that the children share are divided among them."""
        (server,) = _children_of(self.process.pid)  # our own child is `timeout`
        summaries = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in _children_of(server)]
        kilobytes = [int(re.search(r"Pss: +(\d+)", summary)[1]) for summary in summaries]
        return round(sum(kilobytes) * 1024 / 1e6 / max(1, len(kilobytes)), 1)

    def close(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()


def _children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [child for path in lists for child in path.read_text().split()]


class _Due(NamedTuple):
    time: float
    fileno: int


class ClientLoop:
    """Runs every client on one thread."""

    def __init__(self):
        self._clients = {}  # by file number
        self._poll = select.epoll()
        self._queue = []

    def add(self, client):
        self._clients[client.fileno()] = client
        self._poll.register(client, select.EPOLLIN)
        heappush(self._queue, _Due(0, client.fileno()))

    def run(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            wait = min(self._queue[0].time, end) - time.monotonic()
            for fileno, _ in self._poll.poll(max(0, wait)):
                self._clients[fileno].read(time.monotonic())
            for _ in range(8):  # only a few, so that a backlog of keys does not hold up reading
                now = time.monotonic()
                if self._queue[0].time > now:
                    break
                fileno = heappop(self._queue).fileno
                heappush(self._queue, _Due(self._clients[fileno].step(now), fileno))

    def close(self):
        for client in self._clients.values():
            client.close()


def processor_seconds(servers, redis):
    """What each server has used so far, and then what Redis has."""
    used = [server.metrics()["process_cpu_seconds_total"] for server in servers]
    if redis:
        times = RedisClient.from_url(redis.url).info("cpu")
        used.append(times["used_cpu_sys"] + times["used_cpu_user"])
    return used


def bring_in(crowd, servers, measurements):
    """Connect the clients one by one, and return their loop."""
    first = servers[0]
    makers = [
        partial(Player, servers[n % len(servers)].port, n, measurements)
        for n in range(crowd.players)
    ]
    makers += [
        partial(SshPlayer, first.ssh_port, n, measurements.counts) for n in range(crowd.ssh_players)
    ]
    makers += [partial(BotRoomHost, first.port)] * crowd.bot_rooms
    loop = ClientLoop()
    for make in makers:
        loop.add(make())
        loop.run(ARRIVAL_SECONDS / len(makers))
    return loop


def measure(crowd, servers, redis, seconds):
    """Let a crowd play, and return the figures."""
    measurements = Measurements()
    loop = bring_in(crowd, servers, measurements)
    loop.run(WARM_UP_SECONDS)
    used_before, own_before = processor_seconds(servers, redis), time.process_time()
    measurements.reset()
    loop.run(seconds)
    used_after, own_after = processor_seconds(servers, redis), time.process_time()
    metrics, child_megabytes = servers[0].metrics(), servers[0].megabytes_per_child()
    loop.close()

    cores = [(b - a) / seconds for a, b in zip(used_before, used_after, strict=True)]
    counts, delays = measurements.counts, sorted(measurements.delays)
    player_seconds = crowd.players * seconds
    ssh_seconds = max(1, crowd.ssh_players) * seconds
    return {
        "players": crowd.players,
        "pieces a second each": round(counts["pieces"] / player_seconds, 2),
        "messages a second each": round(counts["messages"] / player_seconds, 1),
        "delay ms p50, p99, max": [
            round(1000 * delays[int((len(delays) - 1) * share)], 1) for share in (0.5, 0.99, 1)
        ],
        "cores of each server, and of Redis": [round(each, 3) for each in cores],
        "MB for each child": child_megabytes,
        "server MB": round(metrics["process_resident_memory_bytes"] / 1e6, 1),
        "bytes a second each, up and down": [
            round(counts[way] / player_seconds) for way in ("up", "down")
        ],
        "packets a second each": round(counts["packets"] / player_seconds, 1),
        "keys a second for each SSH player": round(counts["ssh keys"] / ssh_seconds, 1),
        "attacks": counts["attacks"],
        "dropped": metrics["chagok_drops_total"],
        "SSH players, bots, matches": [
            metrics[f"chagok_{name}"] for name in ("ssh_players", "workers", "matches")
        ],
        "crowd's own cores": round((own_after - own_before) / seconds, 2),
    }


def run_trial(name, seconds):
    with tempfile.TemporaryDirectory() as home, contextlib.ExitStack() as cleanup:
        redis = Redis(home) if name == "redis" else None
        if redis:
            cleanup.callback(redis.kill)
        servers = [
            cleanup.enter_context(contextlib.closing(Server(home, redis)))
            for _ in range(2 if redis else 1)
        ]
        time.sleep(2)
        for crowd in TRIALS[name]:
            empty = servers[0].megabytes()
            figures = measure(crowd, servers, redis, seconds)
            time.sleep(15)  # for the server to notice that the crowd has gone, and free its memory
            figures["MB before and after"] = [empty, servers[0].megabytes()]
            print(name, json.dumps(figures), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", help=f"some of {', '.join(TRIALS)}; all unless given")
    parser.add_argument("--seconds", type=int, default=60, help="how long to measure each crowd")
    options = parser.parse_args()
    if not set(options.trials) <= set(TRIALS) or not 1 <= options.seconds <= MAX_SECONDS:
        parser.error(f"the trials are {', '.join(TRIALS)}, and --seconds is 1 to {MAX_SECONDS}")

    gc.disable()  # or the crowd's own pauses would be counted as delays
    find_runtime()  # fetch it now, since a server holds it in memory
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, most_files))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    for name in options.trials or TRIALS:
        run_trial(name, options.seconds)


if __name__ == "__main__":
    main()
