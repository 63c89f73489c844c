"""Keys as every host reports them, whatever the keyboard."""

from enum import Enum
from typing import NamedTuple

NAMED_KEYS = (
    *("left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace"),
    *("home", "end", "pageup", "pagedown", "insert", "delete", "shift", "ctrl", "alt"),
    *(f"f{number}" for number in range(1, 13)),
)
_CAPS = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "delete": "Del",
    "insert": "Ins",
    "backspace": "Bksp",
    **{button: button.upper() for button in ("lb", "rb", "lt", "rt", "ls", "rs")},
}


class Motion(Enum):
    """What a key has just done."""

    DOWN = "down"
    REPEAT = "repeat"
    UP = "up"
    TAP = "tap"  # no release will follow, and a repeat looks just the same


class Key(NamedTuple):
    name: str  # one of NAMED_KEYS, or a character in lower case
    motion: Motion = Motion.TAP
    hangul: bool = False  # it came through a Korean input method

    @property
    def struck(self) -> bool:
        """Whether it has just gone down, as far as the keyboard can tell."""
        return self.motion in (Motion.DOWN, Motion.TAP)


class Chord(NamedTuple):
    """A key that goes down while others are held. See `App.shortcut_modifiers`."""

    key: Key
    modifiers: tuple[str, ...]  # of "ctrl", "alt" and "meta", which is the Windows or Command key


class Typed(NamedTuple):
    """Text that was typed or pasted, which comes apart from keys."""

    text: str


def key_cap(name: str, labels: dict[str, str] | None = None) -> str:
    """A key as it is written on screen. Give `App.key_labels`, unless it is a gamepad's button."""
    if labels and name in labels:
        label = labels[name]
        return label.upper() if len(label.upper()) == 1 else label  # ß would become SS
    return _CAPS.get(name) or name.capitalize()
