"""Gamepads in the standard mapping of the browser's Gamepad API."""

import json

from chagok.hosts.gamepads import PadKeys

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
    def read(self, state: str) -> None:
        """`state` is JSON, with the number, the buttons and the left stick of each pad."""
        pads = {device: (buttons, stick) for device, buttons, stick in json.loads(state)}
        for device in self.places.keys() - pads.keys():
            self.unplug(device)
        for device, (buttons, stick) in pads.items():
            self.plug_in(device)
            for button, down in zip(_BUTTONS, buttons, strict=False):
                self.press(device, button, down)
            for axis, value in zip("xy", stick, strict=False):
                self.move_axis(device, axis, value)
