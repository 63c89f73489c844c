"""What the host can do, and a tester for keys."""

from collections.abc import Callable

from chagok.core.problem import N_
from chagok.ui.app import App, Screen
from chagok.ui.input.bindings import ACTIONS
from chagok.ui.input.keymap import KeyMap
from chagok.ui.input.keys import Key, Motion, key_cap
from chagok.ui.scene.page import Fact, Facts, Hint, Page, Shortcut, Table, Text, Tone
from chagok.ui.scene.themes import THEMES
from chagok.ui.views.blocks.view import swatch

SHOWN = 4
_MOTIONS = {
    Motion.DOWN: N_("pressed"),
    Motion.REPEAT: N_("repeated"),
    Motion.UP: N_("released"),
    Motion.TAP: N_("tapped"),
}


class DoctorScreen(Screen):
    keys = KeyMap(once={"back": "q escape"})

    def __init__(self, app: App, findings: Callable[[], tuple[Fact, ...]]) -> None:
        super().__init__(app)
        self._findings = findings
        self._log: list[tuple[str, ...]] = [("", "", "", "")] * SHOWN
        self._last: float | None = None

    def key(self, key: Key) -> None:
        app = self.app
        if action := self.keys.action_for(key):
            self.act(action)
            return
        layout = app.settings.keys.layout()
        does = [app.say(ACTIONS[action]) for action in layout if key.name in layout[action]]
        gap = "" if self._last is None else f"{(app.now - self._last) * 1000:.0f} ms"
        self._last = app.now
        row = key_cap(key.name, app.key_labels), app.say(_MOTIONS[key.motion]), gap, "".join(does)
        self._log = [*self._log[1:], row]

    def act(self, action: str) -> None:
        self.app.pop()

    def scene(self) -> Page:
        app, say = self.app, self.app.say
        if app.releases:
            advice = Text(say("Key releases work: held keys follow your DAS and ARR."), Tone.GOOD)
        else:
            advice = Text(say("No key releases: each key is a tap. Use the wall keys for speed."))
        head = f"{say('Key'):10}", f"{say('Event'):8}", f"{say('After'):>8}", f"{say('Action'):18}"
        parts = (
            Facts((self._findings(),)),
            advice,
            swatch(THEMES["modern"]),
            Table(head, tuple(self._log), "<<><"),
        )
        any_key = Hint(say("is shown above"), (Shortcut("", say("Any key")),))
        hints = any_key, self.hint(say("quit"), "back")
        return Page(say("Doctor"), parts, hints, app.notice)
