"""Gamepads. A button is a key with a name such as `pad1:a`, by its place on an Xbox pad."""

from collections.abc import Callable

from chagok.core.problem import N_
from chagok.ui.input.keys import Key
from chagok.ui.scene.page import Hint

PAD_BUTTONS = (
    *("left", "right", "up", "down", "a", "b", "x", "y", "lb", "rb", "lt", "rt"),
    *("back", "start", "ls", "rs"),
)
PADS = ("pad1", "pad2")  # also the names of their settings
TOUCH = "touch"  # a screen is a pad too, whose buttons are named by their actions
# What a button does anywhere but in a game.
_IN_MENUS = {
    **{way: way for way in PAD_BUTTONS[:4]},
    "a": "enter",
    "start": "enter",
    "b": "escape",
    "back": "delete",
    "x": "space",
    "y": "tab",
    "lb": "pageup",
    "rb": "pagedown",
}
STAND_INS = {"Enter": "A", "Esc": "B", "Q": "B", "Space": "X", "Tab": "Y", "Del": "Back"} | {
    "R": "Y",
    "T": "Back",
    "[": "LB",
    "]": "RB",
}
_ON_SCREEN = {
    **dict.fromkeys(("left", "right", "soft_drop", "hard_drop", "clockwise", "anticlockwise"), ""),
    "half_turn": "180°",
    "hold": N_("Hold"),
    "target": N_("Target"),
    "undo": N_("Undo"),
    "redo": N_("Redo"),
    "hint": N_("Hint"),
    "edit": N_("Edit"),
    "gravity": N_("Gravity"),
    "pause": N_("Pause"),
}


def touch_hints(actions: set[str], translate: Callable[[str], str]) -> tuple[Hint, ...]:
    """The buttons that a game has on a screen that is touched. The chief ones need no words."""
    shown = [(action, label) for action, label in _ON_SCREEN.items() if action in actions]
    return tuple(Hint(pad_key(TOUCH, action), translate(label)) for action, label in shown)


def pad_key(pad: str, button: str) -> str:
    return f"{pad}:{button}"


def button_of(key: Key) -> str:
    """Empty for a key on the keyboard."""
    return key.name[5:] if key.name[:4] in PADS else ""


def is_escape(key: Key) -> bool:
    """Esc and Start cannot be bound in the menus, so that there is always a way out."""
    return key.name == "escape" or button_of(key) == "start"


def for_menus(key: Key) -> Key:
    button = button_of(key)
    return key._replace(name=_IN_MENUS.get(button, "pad")) if button else key
