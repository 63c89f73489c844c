"""How long a server's pages take, with 100,000 players and a million matches stored.

    .venv/bin/python benchmarks/pages.py postgresql
    .venv/bin/python benchmarks/pages.py sqlite --players 10000 --matches 100000

It makes a database of its own (about 1 GB at full size), starts a real server, and asks for each
page over HTTP on one connection, with gzip. It exits with 1 if any page's median is 50 ms or more.
"""

import argparse
import contextlib
import http.client
import os
import resource
import signal
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path
from urllib.parse import quote

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from large_database import EVENT_SIZE, EVENTS, fill, name_of

from helpers.postgresql import PostgreSQL
from helpers.server import Server
from helpers.terminal import NO_REGISTRY

TARGET_MS = 50
MOST_SECONDS, MOST_MEMORY, MOST_FILE = 1200, 4 * 2**30, 3 * 2**30


def paths(people: int, matches: int) -> dict[str, str]:
    ladder_pages, busy = (people - people // 200) // 50, quote(name_of(1))
    return {
        "standings, first page": "standings/blocks",
        "standings, middle page": f"standings/blocks?page={ladder_pages // 2}",
        "standings, last page": f"standings/blocks?page={ladder_pages}",
        "a usual player": f"players/{quote(name_of(people // 3))}",
        f"last everywhere, {matches // 50:,} matches": f"players/{busy}",
        "that player's last page": f"players/{busy}?page={matches // 50 // 20}",
        "a match": f"matches/M{matches // 2}",
        "its replay": f"matches/M{matches // 2}.chagok",
        "leaderboards": "leaderboards",
        "a leaderboard, last page": f"leaderboards/sprint?page={min(200, ladder_pages)}",
        "club nights": "events",
        "club nights, last page": f"events?page={EVENTS // 20}",
        f"a club night of {EVENT_SIZE:,}": "events/E1",
        "its last page": f"events/E1?page={EVENT_SIZE // 50}",
        "its matches, last page": f"events/E1/matches?page={matches // 100 // 20}",
    }


def timed(connection: http.client.HTTPConnection, path: str) -> float:
    began = time.perf_counter()
    connection.request("GET", f"/{path}", headers={"Accept-Encoding": "gzip"})
    response = connection.getresponse()
    response.read()
    assert response.status == 200, (path, response.status)
    return 1000 * (time.perf_counter() - began)


def measure(server: Server, people: int, matches: int, repeats: int) -> bool:
    """Print the table, and say whether every page is in time."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    print(f"the first page, asked for as the server starts: {timed(connection, 'events'):.0f} ms")
    time.sleep(1)  # for the rest of its warming up
    print(f"{'ms: median (first, worst)':42}{'page':>20}{'JSON':>20}")
    medians = []
    for title, path in paths(people, matches).items():
        cells = []
        for prefix in "", "api/":
            times = [timed(connection, prefix + path) for _ in range(repeats)]
            medians.append(statistics.median(times))
            cells.append(f"{medians[-1]:.1f} ({times[0]:.0f}, {max(times):.0f})")
        print(f"{title:42}{cells[0]:>20}{cells[1]:>20}", flush=True)
    times = [timed(connection, "api/standings/blocks.csv") for _ in range(4)]
    print(f"the whole CSV: {statistics.median(times[1:]):.0f} ms ({times[0]:.0f} the first time)")
    beside_readers(server, connection, f"players/{quote(name_of(1))}")
    return max(medians) < TARGET_MS


def beside_readers(server: Server, connection: http.client.HTTPConnection, path: str) -> None:
    """`/healthz` is answered by the event loop, so it shows what readers do to a match."""
    until, pages = time.monotonic() + 5, []

    def read() -> None:
        own = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        while time.monotonic() < until:
            pages.append(timed(own, path))

    readers = [threading.Thread(target=read) for _ in range(8)]
    for reader in readers:
        reader.start()
    times = []
    while time.monotonic() < until:
        times.append(timed(connection, "healthz"))
        time.sleep(0.01)
    for reader in readers:
        reader.join()
    p99 = statistics.quantiles(times, n=100)[-1]
    print(f"beside 8 readers ({len(pages) / 5:.0f} pages a second), /healthz: p99 {p99:.1f} ms")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("database", choices=["postgresql", "sqlite"])
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--matches", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=21)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_FILE, MOST_FILE))
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("out of time"))
    signal.alarm(MOST_SECONDS)
    os.environ["npm_config_registry"] = NO_REGISTRY  # noqa: SIM112 (no page needs the runtime)

    with contextlib.ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        url = f"sqlite:///{folder / 'server.sqlite3'}"
        if options.database == "postgresql":
            postgresql = cleanup.enter_context(contextlib.closing(PostgreSQL()))
            url = postgresql.url(postgresql.new_database())
        began = time.monotonic()
        fill(url, options.players, options.matches)
        print(f"filled in {time.monotonic() - began:.0f} s; load average {os.getloadavg()[0]:.1f}")
        server = Server(folder / "log", ["--data", folder, "--database", url], {"requests": 10**6})
        cleanup.callback(server.close)
        return 0 if measure(server, options.players, options.matches, options.repeats) else 1


if __name__ == "__main__":
    sys.exit(main())
