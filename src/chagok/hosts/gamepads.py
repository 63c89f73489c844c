"""From gamepads' buttons and sticks to keys, whichever host reads them."""

from chagok.ui.app import App
from chagok.ui.input.keys import Key, Motion
from chagok.ui.input.pads import PADS, pad_key

# Each axis's buttons, the way that presses each, and how far. Up drops, so it takes a firm push.
_AXES = {
    "x": (("left", -1, 0.55), ("right", 1, 0.55)),
    "y": (("up", -1, 0.85), ("down", 1, 0.65)),
    "lt": (("lt", 1, 0.5),),
    "rt": (("rt", 1, 0.5),),
}
SLACK = 0.2  # a stick comes back this far before it lets go, so that it cannot chatter
FIRST_REPEAT, REPEAT = 0.35, 0.09  # seconds, for a direction held in a menu


class PadKeys:
    """A device takes the first free place, and keeps it until it is unplugged."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.places: dict[int, str] = {}  # by the host's number for the device
        self._down: set[tuple[str, bool]] = set()  # each key, and whether an axis holds it
        self._repeating = ""
        self.repeat_at: float | None = None

    def plug_in(self, device: int) -> bool:
        """True if it has just been given a place."""
        free = [pad for pad in PADS if pad not in self.places.values()]
        if device in self.places or not free:
            return False
        self.places[device], app = free[0], self._app
        app.notify(app.say("Gamepad {number} is ready.", number=PADS.index(free[0]) + 1))
        return True

    def unplug(self, device: int) -> None:
        if pad := self.places.pop(device, None):
            self._down = {held for held in self._down if not held[0].startswith(pad)}
            self.repeat_at, app = None, self._app
            app.screens[-1].look_away()
            app.notify(app.say("Gamepad {number} is unplugged.", number=PADS.index(pad) + 1))

    def press(self, device: int, button: str, down: bool) -> bool:
        """True if a key came of it."""
        return device in self.places and self._set(
            pad_key(self.places[device], button), False, down
        )

    def lean(self, device: int, axis: str, value: float) -> bool:
        """`value` is from -1 to 1. True if a key came of it."""
        keyed = False
        for button, way, far in _AXES[axis] if device in self.places else ():
            name = pad_key(self.places[device], button)
            keyed |= self._set(
                name, True, way * value >= far - SLACK * ((name, True) in self._down)
            )
        return keyed

    def repeat(self) -> None:
        if self.repeat_at is not None and self._app.now >= self.repeat_at:
            self.repeat_at = self._app.now + REPEAT
            self._app.window_key(Key(self._repeating, Motion.REPEAT))

    def _set(self, name: str, by_axis: bool, down: bool) -> bool:
        was_down = any(held == name for held, _ in self._down)
        (self._down.add if down else self._down.discard)((name, by_axis))
        if was_down == any(held == name for held, _ in self._down):
            return False
        if down and name.endswith(("left", "right", "up", "down")):
            self._repeating, self.repeat_at = name, self._app.now + FIRST_REPEAT
        elif not down and name == self._repeating:
            self.repeat_at = None
        self._app.window_key(Key(name, Motion.DOWN if down else Motion.UP))
        return True
