"""What a long history costs: the time to open the profile, and the memory of each command.

python benchmarks/history.py [disk] [browser]

The player has 50,000 ranked games, each with a replay, over 1,000 days. On every one of those days
they did both challenges. They start with no history, as somebody does who has just upgraded. It
needs Linux.
"""

import contextlib
import os
import random
import resource
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from chagok.hosts.browser.scores import write_score
from chagok.hosts.today import today
from chagok.progress.daily import daily_table, day_from, day_number
from chagok.site.export import export_site
from chagok.storage.scores import ScoreDatabase, row_of

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from helpers import SAMPLES
from helpers.browser import CHROMIUM, DESKTOP, FLAGS, Tab, serving
from helpers.history import chains, marathon, sprint
from helpers.terminal import RIGHT, Terminal

DAYS, GAMES_A_DAY, RUNS = 1000, 50, 5
MOST_SECONDS, MOST_BYTES = 300, 2 << 30  # for any one command
REPLAY = SAMPLES / "replays" / "v1-modern.chagok"
# A child's `ru_maxrss` starts from its parent's, so the command reports its own peak.
WITH_PEAK = """
import atexit, runpy, sys
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
runpy.run_module("chagok", run_name="__main__")
"""
STORE = """([scores, replay]) => new Promise((done) => {
    const opening = indexedDB.open("chagok", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("records");
    opening.onsuccess = () => {
        const store = opening.result.transaction("records", "readwrite").objectStore("records");
        for (const [name, score] of Object.entries(scores)) {
            store.put(new TextEncoder().encode(score), `score/${name}`);
            store.put(Uint8Array.from(replay), `replay/${name}`);
        }
        store.transaction.oncomplete = () => done(opening.result.close());
    };
})"""
# From Enter to the first frame with these words, in milliseconds. It asks the host for them, since
# the page's own narration waits for a quiet moment.
OPEN_PROFILE = """() => new Promise((done) => {
    const globals = chagok.python.toPy({ host: chagok.host });
    const source = "any(getattr(s.image, 'text', 0) == 'Time played' for s in host.picture.stamps)";
    addEventListener("keydown", ({ timeStamp }) => {
        (function look() {
            if (chagok.python.runPython(source, { globals })) done(performance.now() - timeStamp);
            else requestAnimationFrame(look);
        })();
    }, { once: true, capture: true });
})"""
LONGEST_TASK = """window.longest = 0;
new PerformanceObserver((tasks) => {
    for (const task of tasks.getEntries()) longest = Math.max(longest, task.duration);
}).observe({ type: "longtask" })"""


def made_up_scores():
    luck = random.Random(1)
    for back in reversed(range(DAYS)):
        day = day_from(day_number(today()) - back)
        for number in range(GAMES_A_DAY):
            played, seconds = f"{day}T18:{number:02}:00", luck.uniform(50, 120)
            if number == 0:
                yield sprint(played, seconds, daily_table("blocks", day))
            elif number == 1:
                yield chains(played, 9000, 6)._replace(table=daily_table("chains", day))
            elif number % 5 == 2:
                yield chains(played, luck.randrange(99_000), luck.randrange(12))
            elif number % 5 == 3:
                yield marathon(played, luck.randrange(400_000))
            else:
                yield sprint(played, seconds)


def report(name, values, unit):
    low, middle, high = min(values), statistics.median(values), max(values)
    print(f"  {name}: median {middle:.2f} {unit}, from {low:.2f} to {high:.2f}", flush=True)


def fill_folder(home):
    """`ScoreDatabase.add` waits for the disk each time, so only the first score goes that way."""
    first, *scores = made_up_scores()
    ScoreDatabase(str(home / "scores.sqlite3")).add(first)
    columns = list(row_of(first))
    insert = f"INSERT INTO scores ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"
    with contextlib.closing(sqlite3.connect(home / "scores.sqlite3")) as db, db:
        db.executemany(insert, map(row_of, scores))
    (home / "replays").mkdir()
    for score in first, *scores:
        shutil.copy(REPLAY, home / "replays" / score.replay)


def processor_seconds():
    """Of all the commands that have ended."""
    return os.times().children_user + os.times().children_system


def run_command(home, words, remark=""):
    began = processor_seconds()
    done = subprocess.run(
        [sys.executable, "-c", WITH_PEAK, *words.split()],
        env=os.environ | {"CHAGOK_HOME": str(home)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        check=True,
        timeout=MOST_SECONDS,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES)),
    )
    kilobytes = int(done.stderr.partition("VmHWM:")[2].split()[0])
    seconds = processor_seconds() - began
    print(f"  {words}{remark}: {seconds:.2f} s of CPU, {kilobytes * 1024 / 1e6:.0f} MB", flush=True)


def open_in_a_terminal(home):
    """The seconds from Enter until the figures are on the screen, in a newly started game."""
    with contextlib.closing(Terminal((), home)) as game:
        game.until("Latest best").press_until(RIGHT, "> Profile").listen(0.5)
        seen, began = len(game.output), time.perf_counter()
        game.send("\r")
        while b"finished" not in game.output[seen:]:  # of "Games finished"
            assert time.perf_counter() - began < MOST_SECONDS
            game.listen(0.002)
        return time.perf_counter() - began


def disk(folder):
    home = folder / "home"
    fill_folder(home)
    run_command(home, "stats", ", filling the history")
    for words in "stats", "stats --json", "stats --csv", "scores", "scores --json":
        run_command(home, words)
    report("opening the profile", [open_in_a_terminal(home) for _ in range(RUNS)], "s")
    print(f"  history.sqlite3: {(home / 'history.sqlite3').stat().st_size / 1e6:.1f} MB")


def fill_browser(tab):
    scores = [(score.replay, write_score(score).decode()) for score in made_up_scores()]
    for first in range(0, len(scores), 5000):
        tab.page.evaluate(STORE, [dict(scores[first : first + 5000]), list(REPLAY.read_bytes())])


def catch_up_in(tab):
    tab.choose("Profile").page.evaluate(LONGEST_TASK)
    began = time.perf_counter()
    tab.keys("Enter")
    while not tab.ask("top._catch_up.finished"):
        assert time.perf_counter() - began < MOST_SECONDS
        time.sleep(0.5)
    seconds, longest = time.perf_counter() - began, tab.page.evaluate("longest")
    games = tab.saved().ask("top._profile.totals.games")
    print(
        f"  filling the history: {games:,} games, {seconds:.0f} s, longest pause {longest:.0f} ms"
    )


def browser(folder):
    export_site(str(folder / "site"))
    flags = [*FLAGS, f"--js-flags=--max-old-space-size={MOST_BYTES >> 20}"]
    with serving(folder / "site") as site, sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            folder / "chromium", executable_path=CHROMIUM, args=flags, **DESKTOP
        )
        tab = Tab(context)
        tab.page.set_default_timeout(1000 * MOST_SECONDS)
        fill_browser(tab.blank(site))
        catch_up_in(tab.open(site))
        visits, openings = [], []
        for _ in range(RUNS):
            visits.append(tab.reload().page.evaluate("performance.now()") / 1000)
            tab.until(lambda: tab.ask("host._sound.ready")).choose("Profile")
            tab.page.evaluate(f"void (window.opened = ({OPEN_PROFILE})())")
            openings.append(tab.keys("Enter").page.evaluate("opened") / 1000)
        report("a visit, until the menu", visits, "s")
        report("opening the profile", openings, "s")
        heap = tab.page.evaluate("chagok.python._module.HEAP8.length")
        print(f"  Python's heap: {heap / 1e6:.0f} MB")
        context.close()


if __name__ == "__main__":
    for part in sys.argv[1:] or ("disk", "browser"):
        print(f"{part}, load {os.getloadavg()[0]:.1f}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            {"disk": disk, "browser": browser}[part](Path(folder))
