"""From gamepads' buttons and sticks to keys, whichever host reads them."""

from typing import NamedTuple

from chagok.ui.app import App
from chagok.ui.input.keys import Key, Motion
from chagok.ui.input.pads import PADS, pad_key


class AxisButton(NamedTuple):
    """How a stick or a trigger presses a button."""

    button: str
    direction: int  # -1 or 1
    threshold: float  # how far it must go, from 0 to 1


# Up drops the piece, so it takes a firm push.
_AXES = {
    "x": (AxisButton("left", -1, 0.55), AxisButton("right", 1, 0.55)),
    "y": (AxisButton("up", -1, 0.85), AxisButton("down", 1, 0.65)),
    "lt": (AxisButton("lt", 1, 0.5),),
    "rt": (AxisButton("rt", 1, 0.5),),
}
# A stick must come back this far before it lets go, so that it cannot flicker on and off.
RELEASE_MARGIN = 0.2
FIRST_REPEAT, REPEAT = 0.35, 0.09  # seconds, for a direction held in a menu


class PadKeys:
    """Each device takes the first free place ("pad1" and so on), until it is unplugged."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.places: dict[int, str] = {}  # by the host's number for the device
        # The keys that are down. One may be held both by a button and by an axis.
        self._by_buttons: set[str] = set()
        self._by_axes: set[str] = set()
        self._repeating = ""
        self.repeat_at: float | None = None

    def plug_in(self, device: int) -> bool:
        """True if it has just been given a place."""
        free = [pad for pad in PADS if pad not in self.places.values()]
        if device in self.places or not free:
            return False
        self.places[device] = free[0]
        app = self._app
        app.notify(app.say("Gamepad {number} is ready.", number=PADS.index(free[0]) + 1))
        return True

    def unplug(self, device: int) -> None:
        if pad := self.places.pop(device, None):
            for held in self._by_buttons, self._by_axes:
                held -= {name for name in held if name.startswith(pad)}
            self.repeat_at = None
            app = self._app
            app.screens[-1].look_away()
            app.notify(app.say("Gamepad {number} is unplugged.", number=PADS.index(pad) + 1))

    def press(self, device: int, button: str, down: bool) -> bool:
        """Give True if a key went down or up."""
        if device not in self.places:
            return False
        return self._set(pad_key(self.places[device], button), self._by_buttons, down)

    def move_axis(self, device: int, axis: str, value: float) -> bool:
        """`value` is from -1 to 1. Give True if a key went down or up."""
        if device not in self.places:
            return False
        changed = False
        for axis_button in _AXES[axis]:
            name = pad_key(self.places[device], axis_button.button)
            needed = (
                axis_button.threshold - RELEASE_MARGIN
                if name in self._by_axes
                else axis_button.threshold
            )
            if self._set(name, self._by_axes, axis_button.direction * value >= needed):
                changed = True
        return changed

    def repeat(self) -> None:
        if self.repeat_at is not None and self._app.now >= self.repeat_at:
            self.repeat_at = self._app.now + REPEAT
            self._app.window_key(Key(self._repeating, Motion.REPEAT))

    def _is_down(self, name: str) -> bool:
        return name in self._by_buttons or name in self._by_axes

    def _set(self, name: str, held: set[str], down: bool) -> bool:
        was_down = self._is_down(name)
        if down:
            held.add(name)
        else:
            held.discard(name)
        if was_down == self._is_down(name):
            return False
        if down and name.endswith(("left", "right", "up", "down")):
            self._repeating, self.repeat_at = name, self._app.now + FIRST_REPEAT
        elif not down and name == self._repeating:
            self.repeat_at = None
        self._app.window_key(Key(name, Motion.DOWN if down else Motion.UP))
        return True
