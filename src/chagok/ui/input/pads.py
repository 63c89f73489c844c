"""Gamepads. A button is a key with a name such as `pad1:a`, by its place on an Xbox pad."""

from chagok.ui.input.keys import Key

PAD_BUTTONS = (
    *("left", "right", "up", "down", "a", "b", "x", "y", "lb", "rb", "lt", "rt"),
    *("back", "start", "ls", "rs"),
)
PADS = ("pad1", "pad2")  # also the names of their settings
# The key that each button stands for, anywhere but in a game.
_IN_MENUS = {
    "left": "left",
    "right": "right",
    "up": "up",
    "down": "down",
    "a": "enter",
    "start": "enter",
    "b": "escape",
    "back": "delete",
    "x": "space",
    "y": "tab",
    "lb": "pageup",
    "rb": "pagedown",
    "lt": "home",
    "rt": "end",
}


def pad_key(pad: str, button: str) -> str:
    return f"{pad}:{button}"


def pad_of(key: Key) -> str:
    """Which gamepad a key is on; empty for the keyboard."""
    pad, _, _ = key.name.partition(":")
    return pad if pad in PADS else ""


def button_of(key: Key) -> str:
    """Which of its gamepad's buttons a key is; empty for the keyboard."""
    pad, _, button = key.name.partition(":")
    return button if pad in PADS else ""


def button_for(keys: list[str]) -> str:
    """The button that stands for one of these keys in a menu, if any does."""
    return next((button for button, key in _IN_MENUS.items() if key in keys), "")


def is_escape(key: Key) -> bool:
    """Esc and Start cannot be bound in the menus, so that there is always a way out."""
    return key.name == "escape" or button_of(key) == "start"


def for_menus(key: Key) -> Key:
    """The key that a gamepad's button stands for. A key on the keyboard stays as it is."""
    button = button_of(key)
    return key._replace(name=_IN_MENUS.get(button, "pad")) if button else key
