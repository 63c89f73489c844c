"""The real page in a real Chromium, played by keys or by touch."""

import contextlib
import io
import json
import os
import shutil
import subprocess
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from chagok.ui.app import REST_SECONDS

from helpers.server import eventually, free_port, listening, program

CHROMIUM = os.environ.get("CHAGOK_CHROMIUM") or shutil.which("chromium")
PATIENCE = 60  # seconds. A first visit takes over 20 on a busy machine
LAN = "chagok.test"  # this machine too, but not a secure context as localhost is
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--disable-background-networking"),
    *("--no-proxy-server", f"--host-resolver-rules=MAP {LAN} 127.0.0.1"),
]
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
_EVALUATE = """(source) => {
    const globals = chagok.python.toPy({ host: chagok.host });
    return chagok.python.runPython(source, { globals });
}"""
_PRELUDE = "import json; app = host.app; top = app.screens[-1]\n"
# Making the music takes all of a core for the first few seconds of each visit.
_NO_SOUND = """
from types import SimpleNamespace
host._sound = SimpleNamespace(ready=True, work=lambda: None, play=lambda *_: None)
"""
_HIDE = """() => {
    window.requestAnimationFrame = window.setTimeout = () => 0;
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
_DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    if (document.querySelector("canvas").dispatchEvent(drop)) throw new Error("not taken");
}"""
# The screens get no answer from the store while IndexedDB is writing, so that is waited for too.
_FRAMES = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    while (window.chagok?.records.writing) await frame();
    await frame();
    await frame();
}"""


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(folder):
    """The plainest of web servers. Gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextlib.contextmanager
def nginx_serving(folder, own_folder):
    """nginx, knowing only the file types that it was installed with. Gives its address."""
    nginx, port = program("nginx"), free_port()
    types = "/etc/nginx/mime.types"
    if not os.path.exists(types):
        pytest.skip(f"no {types}")
    temporary = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    (own_folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off; {" ".join(f"{name}_temp_path {name};" for name in temporary)}
            include {types}; default_type application/octet-stream;
            server {{ listen 127.0.0.1:{port}; root {folder}; }}
        }}""")
    with subprocess.Popen([nginx, "-p", own_folder, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            eventually(lambda: listening(port))
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.kill()


class Tab:
    def __init__(self, context, snapshot=None, sound=True):
        self._snapshot, self._sound = snapshot, sound
        self.page = page = context.new_page()
        self.errors, self.requests = [], []
        self.may_log_errors = False  # for a test of a page that fails
        self._fingers = {}
        self._devtools = context.new_cdp_session(page)
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", self.errors.append)
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.on("filechooser", lambda _: None)  # listening only later would be a race
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, address):
        if self._snapshot:
            self._snapshot.give(self.page.context, address)
        self.page.goto(address)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def rest(self):
        """Wait for long enough that the next tap is not taken for the end of a double one."""
        time.sleep(REST_SECONDS)
        return self.drawn()

    def saved(self):
        """Wait for the writes that have begun."""
        return self.until(lambda: not self.ask("host._storage_queue._records.writing"))

    def blank(self, site):
        """Go to an empty page that shares a site's storage."""
        empty = {"body": '<link rel="icon" href="data:,">', "content_type": "text/html"}
        self.page.route("**/blank", lambda route: route.fulfill(**empty))
        self.page.goto(urljoin(site, "/blank"))
        return self

    def ready(self):
        self.page.wait_for_selector(
            "#loading-screen[hidden], button:not([hidden])", state="attached"
        )
        assert self.page.is_hidden("#loading-screen"), self.errors
        if not self._sound:
            self.ask("None", _NO_SOUND)
        return self.drawn()

    def drawn(self):
        self.page.evaluate(_FRAMES)
        return self

    @property
    def text(self):
        """As a screen reader has it."""
        return self.page.text_content("#narration")

    def ask(self, expression, before=""):
        """Of the page's Python, which has `host`, `app` and its `top` screen."""
        source = f"{_PRELUDE}{before}\njson.dumps({expression})"
        return json.loads(self.page.evaluate(_EVALUATE, source))

    def game(self, attribute):
        return self.ask(f"top.match.games[0].{attribute}")

    def until(self, wanted):
        """Wait for some text, or for a function to give something true."""
        give_up = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert time.monotonic() < give_up, (
                f"never saw {wanted!r} in\n{self.text}\n{self.errors}"
            )
            time.sleep(0.03)
        return self

    def playing(self):
        return self.until(lambda: self.ask("any(getattr(app.scene(), 'moving_pieces', ()))"))

    def keys(self, codes):
        self.page.bring_to_front()  # a tab behind another has a frame a second
        for code in codes.split():
            self.page.keyboard.press(code)
        return self.drawn()

    def choose(self, label):
        for _ in range(30):
            if f"> {label}" in self.text:
                return self
            cards = self.ask("hasattr(top, 'choices')")
            self.keys("ArrowRight" if cards else "ArrowDown")
        raise AssertionError(f"no {label} in\n{self.text}")

    def pick(self, label):
        return self.choose(label).keys("Enter")

    def compose(self, *stages):
        """As an input method does: each stage replaces the last, and the last is committed."""
        for text in stages:
            caret = {"selectionStart": 1, "selectionEnd": 1}
            self._devtools.send("Input.imeSetComposition", {"text": text} | caret)
        self._devtools.send("Input.insertText", {"text": stages[-1]})
        return self

    def open_file(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.keys("KeyO")
        chooser.value.set_files(path)
        return self

    def drop_file(self, name, text):
        self.page.evaluate(_DROP, [name, text])
        return self

    def hide(self):
        """A driven tab is never really hidden. This one gets no more frames, and no timers."""
        self.page.evaluate(_HIDE)
        return self

    def limit_storage(self, site, size):
        """Let a site store only so many bytes. With None, it has its usual room again."""
        limit = {} if size is None else {"quotaSize": size}
        self._devtools.send(
            "Storage.overrideQuotaForOrigin", {"origin": urljoin(site, "/")} | limit
        )
        return self

    def picture(self):
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")

    def where(self, name):
        """The middle of some words, or of an action's button, a cell or "the bar", in points."""
        words = "[s.x, s.y, host._pictures.measure(*s.image[:2]), s.image.size]"
        boxes = self.ask(
            f"[{words} for s in host.picture.stamps if getattr(s.image, 'text', 0) == {name!r}]"
            " + [t.box for t in host.picture.targets"
            f" if {name!r} in (t.action, t.cell, t.steps and 'the bar')]"
        )
        assert boxes, f"no {name} in\n{self.text}"
        (x, y, width, height), density = boxes[-1], self.page.evaluate("devicePixelRatio")
        return {"x": (x + width / 2) / density, "y": (y + height / 2) / density}

    def touch(self, finger, place):
        """Put a finger down, or move it."""
        kind = "touchMove" if finger in self._fingers else "touchStart"
        self._fingers[finger] = {"id": finger} | place
        return self._send_touch(kind, self._fingers.values())

    def lift(self, finger):
        return self._send_touch("touchEnd", [self._fingers.pop(finger)])

    def tap(self, *names):
        for name in names:
            self.touch(9, self.where(name)).lift(9)
        return self

    def _send_touch(self, kind, points):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [*points]})
        return self.drawn()
