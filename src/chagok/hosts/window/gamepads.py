"""Gamepads, which may come and go at any time, as keys."""

import pygame
from pygame._sdl2 import controller

from chagok.ui.keys import Key, Motion
from chagok.ui.pads import PADS, pad_key

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_BACK: "back",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "ls",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "rs",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
# Each axis's buttons, the way that presses each, and how far. Up drops, so it takes a firm push.
_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: (("left", -1, 0.55), ("right", 1, 0.55)),
    pygame.CONTROLLER_AXIS_LEFTY: (("up", -1, 0.85), ("down", 1, 0.65)),
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: (("lt", 1, 0.5),),
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: (("rt", 1, 0.5),),
}
SLACK = 0.2  # a stick comes back this far before it lets go, so that it cannot chatter
FIRST_REPEAT, REPEAT = 0.35, 0.09  # seconds, for a direction held in a menu
EVENTS = (
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
    pygame.CONTROLLERAXISMOTION,
)


class Gamepads:
    """A pad takes the first free place, and keeps it until it is unplugged."""

    def __init__(self) -> None:
        controller.init()
        self._pads: dict[int, tuple[str, controller.Controller]] = {}
        self._down: set[tuple[str, bool]] = set()  # each key, and whether an axis holds it
        self._repeating = ""
        self.repeat_at: float | None = None

    @property
    def plugged_in(self) -> bool:
        return bool(self._pads)

    def plug_in(self) -> list[int]:
        """The numbers of the pads that have just been given places."""
        numbers = []
        for index in range(controller.get_count()):
            free = [pad for pad in PADS if all(pad != name for name, _ in self._pads.values())]
            if not free or not controller.is_controller(index):
                continue
            try:
                device = controller.Controller(index)
                identity = device.as_joystick().get_instance_id()
            except pygame.error:  # it has gone again
                continue
            if identity not in self._pads:
                self._pads[identity] = free[0], device
                numbers.append(PADS.index(free[0]) + 1)
        return numbers

    def unplug(self, identity: int) -> int | None:
        if identity not in self._pads:
            return None
        pad, _ = self._pads.pop(identity)
        self._down = {held for held in self._down if not held[0].startswith(pad)}
        self.repeat_at = None
        return PADS.index(pad) + 1

    def keys(self, event: pygame.event.Event, now: float) -> list[Key]:
        if event.instance_id not in self._pads:
            return []
        pad = self._pads[event.instance_id][0]
        if event.type != pygame.CONTROLLERAXISMOTION:
            button, down = _BUTTONS.get(event.button), event.type == pygame.CONTROLLERBUTTONDOWN
            return self._set(pad_key(pad, button), False, down, now) if button else []
        keys = []
        for button, way, far in _AXES.get(event.axis, ()):
            name = pad_key(pad, button)
            needed = far - SLACK * ((name, True) in self._down)
            keys += self._set(name, True, way * event.value / 32767 >= needed, now)
        return keys

    def repeats(self, now: float) -> list[Key]:
        if self.repeat_at is None or now < self.repeat_at:
            return []
        self.repeat_at = now + REPEAT
        return [Key(self._repeating, Motion.REPEAT)]

    def _set(self, name: str, by_axis: bool, down: bool, now: float) -> list[Key]:
        was_down = any(held == name for held, _ in self._down)
        (self._down.add if down else self._down.discard)((name, by_axis))
        if was_down == any(held == name for held, _ in self._down):
            return []
        if down and name.endswith(("left", "right", "up", "down")):
            self._repeating, self.repeat_at = name, now + FIRST_REPEAT
        elif not down and name == self._repeating:
            self.repeat_at = None
        return [Key(name, Motion.DOWN if down else Motion.UP)]
