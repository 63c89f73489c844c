"""What the page costs to fetch, to start and to draw, in headless Chromium with no GPU.

python benchmarks/browser.py [visits] [desktop] [phone]
"""

import json
import os
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from helpers.browser import CHROMIUM, DESKTOP, FLAGS, PHONE, Tab, chromium
from helpers.server import Server

SECONDS, VISITS = 30, 7
FRAME_TARGET = 8  # ms, at p99
MATCH = """
from chagok.match.games import RULE_SETS
from chagok.match.setup import versus_setup
from chagok.ui import routes
setup = versus_setup([RULE_SETS[name] for name in {names}], 1, [100, 100])
host.advance()
app.open(routes.Play(setup._replace(first_to=99).with_bots([9, 9])))
"""
# The most urgent of tasks runs as soon as the browser has painted the frame.
STOPWATCH = """
window.times = { script: [], painted: [], gaps: [], thought: [] };
const ask = requestAnimationFrame;
let last;
window.requestAnimationFrame = (draw) => ask(() => {
    const began = performance.now();
    draw();
    times.script.push(performance.now() - began);
    const painted = () => times.painted.push(performance.now() - began);
    scheduler.postTask(painted, { priority: "user-blocking" });
});
(function beat() {
    if (last) times.gaps.push(performance.now() - last);
    last = performance.now();
    ask(beat);
})();
const { callHost } = chagok.loop;
chagok.loop.callHost = (action) => {
    const began = performance.now();
    callHost(action);
    times.thought.push(performance.now() - began);
};
chagok.loop.redraw();
"""
WHEN_READY = """new MutationObserver(() => {
    if (document.querySelector("#loading-screen")?.hidden) window.readyAt ??= performance.now();
}).observe(document, { attributes: true, subtree: true })"""
TRACED = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
TRANSFERRED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def report(name, ms, target=None):
    ms = sorted(ms)
    median, p99 = ms[len(ms) // 2], ms[len(ms) * 99 // 100]
    verdict = f"; {'under' if p99 < target else 'MISSES'} {target} ms" if target else ""
    print(
        f"  {name}: median {median:.1f} ms, p99 {p99:.1f}, most {ms[-1]:.0f} of {len(ms)}{verdict}"
    )


def visits(address):
    """Each in a newly started browser with the same profile, until the menu takes keys."""
    waits = []
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        for visit in range(1 + VISITS):
            context = playwright.chromium.launch_persistent_context(
                profile, executable_path=CHROMIUM, args=FLAGS, **DESKTOP
            )
            context.add_init_script(WHEN_READY)
            time.sleep(2)  # for the browser's own start
            page = Tab(context).open(address).page
            waits.append(page.evaluate("readyAt"))
            if visit < 2:
                print(
                    f"visit {visit + 1}: {page.evaluate(TRANSFERRED):,} bytes, {waits[-1]:.0f} ms"
                )
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            time.sleep(2)  # for the snapshot to be written
            context.close()
    report("repeat visits", waits[1:])


def processor_times(trace):
    """For each task in which the page drew, in ms. A busy machine adds little to these."""
    events = [event for event in json.loads(trace)["traceEvents"] if "tdur" in event]
    times, task = [], None
    for event in sorted(events, key=lambda event: (event["tid"], event["ts"], -event["dur"])):
        if event["name"] == "RunTask":
            task = event
        elif event["name"] == "FireAnimationFrame" and task:
            times.append(task["tdur"] / 1000)
            task = None
    return times


def frames(address, device, options):
    with chromium() as browser:
        for names in ("modern", "modern"), ("tsu", "tsu"), ("modern", "tsu"):
            tab = Tab(context := browser.new_context(**options)).open(address)
            tab.until(lambda tab=tab: tab.ask("host._sound.ready"))
            tab.ask("None", MATCH.format(names=names))
            tab.page.evaluate(STOPWATCH)
            browser.start_tracing(page=tab.page, categories=TRACED)
            time.sleep(SECONDS)
            times = tab.page.evaluate("times")
            times["processor"] = processor_times(browser.stop_tracing())
            print(f"{device}, {' against '.join(names)}, load {os.getloadavg()[0]:.1f}")
            for name, ms in times.items():
                report(name, ms, FRAME_TARGET if name in ("painted", "processor") else None)
            context.close()


def desktop(address):
    frames(address, "desktop", DESKTOP)


def phone(address):
    frames(address, "phone", PHONE)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Server(Path(folder, "log"), (), {})) as server,
    ):
        for part in sys.argv[1:] or ("visits", "desktop", "phone"):
            globals()[part](server.url)
