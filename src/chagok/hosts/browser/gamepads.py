"""Gamepads in the standard mapping of the browser's Gamepad API.

A browser also lists devices whose layout it does not know, such as wheels, pedals and rare pads.
Their buttons come in any order, and an axis may rest at full tilt, which would move and drop pieces
by itself. So they are not used, just as the window does not use a pad that SDL does not know.
"""

import json

from chagok.hosts.gamepads import PadKeys
from chagok.ui.app import App

# In the order that the browser lists them. After the first four come the shoulder buttons and the
# triggers, and "ls" and "rs" are presses of the sticks.
_BUTTONS = (
    "a",
    "b",
    "x",
    "y",
    "lb",
    "rb",
    "lt",
    "rt",
    "back",
    "start",
    "ls",
    "rs",
    "up",
    "down",
    "left",
    "right",
)


class Gamepads(PadKeys):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._unknown: set[int] = set()  # the devices that the player has been told are not used

    def read(self, state: str) -> None:
        """`state` is JSON: a list of what `describePad` in `site/static/input.js` gives."""
        devices = json.loads(state)
        self._tell_of_unknown({each["index"] for each in devices if not each["standard"]})
        pads = {each["index"]: each for each in devices if each["standard"]}
        for device in self.places.keys() - pads.keys():
            self.unplug(device)
        for device, pad in pads.items():
            self.plug_in(device)
            for button, down in zip(_BUTTONS, pad["buttons"], strict=False):
                self.press(device, button, down)
            for axis, value in zip("xy", pad["stick"], strict=False):
                self.move_axis(device, axis, value)

    def _tell_of_unknown(self, unknown: set[int]) -> None:
        if unknown - self._unknown:
            app = self._app
            app.notify(app.say("This browser does not know that gamepad. Try another browser."))
        self._unknown = unknown
