"""How many ranked players one server process holds, and what each costs Redis and PostgreSQL.

    .venv/bin/python benchmarks/scale.py [--players N] [--processes N] [--seconds N]

Linux only. The server is the real one, except that it draws its seeds from those of the recordings.
"""

import argparse
import contextlib
import gc
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
import psycopg
from redis import Redis as RedisClient
from scale_crowd import Crowd, Player
from scale_recordings import SEEDS, record
from sqlalchemy import insert

from chagok.server.accounts.codes import hash_of
from chagok.server.database import engine, tables

from helpers.postgresql import PostgreSQL
from helpers.results import opened
from helpers.server import Redis, free_port

TARGET_MS = 25
MEMORY_CAP, TIME_CAP = 2 << 30, 900  # bytes and seconds, for each server
_SERVER = f"""
import secrets, sys
from chagok.__main__ import main
from chagok.server.local_rooms import LocalRooms
LocalRooms.random = lambda self, limit: (
    secrets.choice({list(SEEDS)}) if limit == 2**32 else secrets.randbelow(limit)
)
sys.exit(main())
"""


def start_server(cleanup, home, redis, database):
    """Return its process's id, and its port."""
    port = free_port()
    options = "--port", port, "--own-url", f"127.0.0.1:{port}", "--data", home
    options += "--redis", redis.url, "--database", database, "--runtime", home
    options += "--limit=connections=9999", "--limit=rooms=9999"
    process = subprocess.Popen(
        [sys.executable, "-c", _SERVER, "serve", *map(str, options)],
        stdout=subprocess.PIPE,
        stderr=cleanup.enter_context(Path(home, f"{port}.log").open("w")),  # noqa: SIM115
        preexec_fn=_cap,
    )
    cleanup.callback(process.wait)
    cleanup.callback(process.send_signal, signal.SIGINT)
    assert process.stdout.readline(), Path(home, f"{port}.log").read_text()
    return process.pid, port


def _cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    signal.alarm(TIME_CAP)


def add_accounts(database, count):
    with opened(database) as made, engine.writing(made) as db:
        for number in range(count):
            row = {"name": f"P{number}", "claimed_at": 0, "recovery_hash": str(number)}
            player = db.execute(insert(tables.players).values(row).returning(tables.players.c.id))
            device = {"hash": hash_of("secret", str(number)), "kind": "computer", "added_at": 0}
            device |= {"player": player.scalar_one(), "seen_at": int(time.time())}
            db.execute(insert(tables.devices).values(device))


def seconds_used(pid):
    """Of the processor, by one process."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [child for path in lists for child in path.read_text().split()]


def usage(servers, redis, database):
    """Everything that only goes up."""
    stats = RedisClient.from_url(redis.url).info()
    with psycopg.connect(database) as db:
        query = "SELECT count(*), pg_database_size(current_database()) FROM matches"
        matches, size = db.execute(query).fetchone()
        backends = [pid for (pid,) in db.execute("SELECT pid FROM pg_stat_activity")]
        in_postgresql = sum(map(seconds_used, backends))
    return {
        "server": sum(seconds_used(pid) for pid, _ in servers),
        "checker": sum(seconds_used(child) for pid, _ in servers for child in children_of(pid)),
        "Redis": stats["used_cpu_sys"] + stats["used_cpu_user"],
        "PostgreSQL": in_postgresql,
        "crowd": time.process_time(),
        "Redis commands": stats["total_commands_processed"],
        "matches stored": matches,
        "database bytes": size,
    }


def megabytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def measure(options, cleanup):
    home = cleanup.enter_context(tempfile.TemporaryDirectory())
    redis, postgresql = Redis(home), cleanup.enter_context(contextlib.closing(PostgreSQL()))
    cleanup.callback(redis.kill)
    database = postgresql.url(postgresql.new_database())
    add_accounts(database, options.players)
    recorded = {seed: record(seed) for seed in SEEDS}
    servers = [start_server(cleanup, home, redis, database) for _ in range(options.processes)]
    crowd = Crowd({seed: tracks for seed, (tracks, _) in recorded.items()})
    crowd.run(2)
    empty = megabytes(servers[0][0])
    for number in range(options.players):
        Player(crowd, number, servers[number % len(servers)][1])
        crowd.run(options.arrival / options.players)
    crowd.run(5)

    before = usage(servers, redis, database)
    crowd.run(0.5)  # to catch up, after that
    crowd.delays.clear()
    counts_before, began = crowd.counts.copy(), time.monotonic() - 0.5
    crowd.run(options.seconds)
    counts, delays = crowd.counts - counts_before, sorted(crowd.delays)
    seconds, after = time.monotonic() - began, usage(servers, redis, database)
    spent = {name: after[name] - before[name] for name in after}
    player_seconds = options.players * options.seconds
    log = "".join(path.read_text() for path in Path(home).glob("*.log"))
    return {
        "players": options.players,
        "delay ms p50, p99, max": [
            round(1000 * delays[int((len(delays) - 1) * share)], 1) for share in (0.5, 0.99, 1)
        ],
        "cores": {name: round(spent[name] / seconds, 3) for name in list(spent)[:5]},
        "moves a second each": round(len(delays) / player_seconds, 1),
        "bytes a second each, up and down": [
            round(counts[way] / player_seconds) for way in ("up", "down")
        ],
        "mean match, seconds": round(sum(length for _, length in recorded.values()) / len(SEEDS)),
        "matches stored": spent["matches stored"],
        "matches waiting to be": len(list(Path(home).glob("outbox/*"))),
        "database bytes a match": spent["database bytes"] // max(1, spent["matches stored"]),
        "Redis commands a second": round(spent["Redis commands"] / seconds),
        "attacks": counts["attack"],
        "sent to another process": counts["elsewhere"],
        "MB, empty and full": [round(empty), round(megabytes(servers[0][0]))],
        "faults": {
            name: n for name, n in crowd.counts.items() if name.startswith(("refused:", "forfeit"))
        }
        | ({"internal errors": log.count("Traceback")} if "Traceback" in log else {}),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--arrival", type=int, default=90, help="seconds over which they come")
    parser.add_argument("--seconds", type=int, default=60, help="how long to measure")
    options = parser.parse_args()
    if options.arrival + options.seconds > TIME_CAP - 60 or not 2 <= options.players <= 4000:
        parser.error(f"it takes 2 to 4,000 players, for at most {TIME_CAP - 60} seconds in all")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(10_000, most_files), most_files))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    gc.disable()  # or the crowd's own pauses would be counted as delays
    with contextlib.ExitStack() as cleanup:
        figures = measure(options, cleanup)
    for name, figure in figures.items():
        print(f"{name}: {figure}")
    is_met = figures["delay ms p50, p99, max"][1] < TARGET_MS and not figures["faults"]
    print(f"p99 under {TARGET_MS} ms, with nobody dropped:", "met" if is_met else "MISSED")
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
