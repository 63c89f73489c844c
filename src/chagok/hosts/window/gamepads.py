"""Gamepads, which may come and go at any time, as keys."""

import contextlib

import pygame
from pygame._sdl2 import controller

from chagok.hosts.gamepads import PadKeys
from chagok.ui.app import App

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
_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: "x",
    pygame.CONTROLLER_AXIS_LEFTY: "y",
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: "lt",
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "rt",
}
_FULL_TILT = 32767  # an axis's greatest value
EVENTS = (
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
    pygame.CONTROLLERAXISMOTION,
    pygame.CONTROLLERDEVICEADDED,
    pygame.CONTROLLERDEVICEREMOVED,
)


class Gamepads(PadKeys):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        controller.init()
        self._open: dict[int, controller.Controller] = {}  # SDL closes any that is not kept

    def handle(self, event: pygame.event.Event) -> bool:
        """True if anything came of it."""
        if event.type == pygame.CONTROLLERAXISMOTION:
            axis = _AXES.get(event.axis)
            return bool(axis and self.move_axis(event.instance_id, axis, event.value / _FULL_TILT))
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            button, down = _BUTTONS.get(event.button), event.type == pygame.CONTROLLERBUTTONDOWN
            return bool(button and self.press(event.instance_id, button, down))
        if event.type == pygame.CONTROLLERDEVICEREMOVED:
            self.unplug(event.instance_id)
            self._open.pop(event.instance_id, None)
        self._look_for_pads()
        return True

    def _look_for_pads(self) -> None:
        for index in filter(controller.is_controller, range(controller.get_count())):
            with contextlib.suppress(pygame.error):  # it has gone again
                device = controller.Controller(index)
                if self.plug_in(identity := device.as_joystick().get_instance_id()):
                    self._open[identity] = device
