"""The real page in a real Firefox.

Playwright can drive only its own build of Firefox. Any Firefox speaks WebDriver BiDi, which is
JSON on a WebSocket, and the few commands that we need are simple to send.
"""

import contextlib
import json
import os
import shutil
import subprocess
import time

from websockets.sync.client import connect

from helpers.server import eventually

FIREFOX = os.environ.get("CHAGOK_FIREFOX") or shutil.which("firefox-esr")
PATIENCE = 90  # Firefox starts, and compiles Python, slowly on a busy machine
PREFERENCES = {
    "network.dns.disabled": True,  # so that it can reach only our server
    "network.proxy.type": 0,
    "intl.accept_languages": "en-GB",
    # These two only save time: a test is over before Python's second, slower compiling would pay.
    "javascript.options.wasm_optimizingjit": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
# WebDriver's characters for keys that have none.
_KEYS = {"Enter": "\ue006", "Escape": "\ue00c", "Space": " ", "ArrowDown": "\ue015"}


@contextlib.contextmanager
def firefox(profile):
    """Start it with a new profile in this folder, and give its only tab."""
    profile.mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [FIREFOX, "--headless", "--no-remote", "--profile", profile]
    environment = {"PATH": os.environ["PATH"], "HOME": profile}
    with subprocess.Popen([*command, "--remote-debugging-port=0"], env=environment) as process:
        try:
            address = eventually(lambda: _address(profile), PATIENCE)
            with connect(address, proxy=None, open_timeout=PATIENCE, ping_interval=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.kill()


def _address(profile):
    """Firefox writes this file once it is listening."""
    with contextlib.suppress(FileNotFoundError, json.JSONDecodeError):
        server = json.loads((profile / "WebDriverBiDiServer.json").read_text())
        return f"ws://127.0.0.1:{server['ws_port']}/session"
    return None


class FirefoxTab:
    def __init__(self, socket):
        self._socket = socket
        self.errors = []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def _send(self, method, **parameters):
        """Give a command's result. Whatever the page logs meanwhile comes the same way."""
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        while (message := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, address):
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")
        return self

    def reload(self):
        self._send("browsingContext.reload", context=self._tab, wait="complete")
        return self

    def evaluate(self, script):
        """The value must be a string, a number or a truth value."""
        target = {"context": self._tab}
        answer = self._send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return answer["result"].get("value")

    @property
    def text(self):
        """As a screen reader has it."""
        return self.evaluate("document.querySelector('#narration').textContent")

    def until(self, wanted):
        """Wait for some text, or for a function to give something true."""
        give_up = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert not self.errors
            assert time.monotonic() < give_up, f"never saw {wanted!r} in\n{self.text}"
            time.sleep(0.05)
        return self

    def keys(self, names):
        strokes = [
            {"type": kind, "value": _KEYS.get(name, name)}
            for name in names.split()
            for kind in ("keyDown", "keyUp")
        ]
        keyboard = {"type": "key", "id": "keyboard", "actions": strokes}
        self._send("input.performActions", context=self._tab, actions=[keyboard])
        return self

    def ask(self, expression):
        """Of the page's Python, which has `app` and its `top` screen."""
        source = f"import json; app = host.app; top = app.screens[-1]; json.dumps({expression})"
        options = "{ globals: chagok.python.toPy({ host: chagok.host }) }"
        return json.loads(
            self.evaluate(f"chagok.python.runPython({json.dumps(source)}, {options})")
        )
