"""The names of keys, by their place on the keyboard.

A *scancode* numbers a key by where it is, whatever is printed on it, so the controls stay in the
same place on a French or a Russian keyboard. Each key is named as on a US one. The numbers are
those of the USB standard, which SDL uses.
"""

from collections.abc import Sequence

import pygame

from chagok.hosts.window.sdl import character_of
from chagok.ui.input.labels import labels_for

# The first scancode of each run of keys, and the names of the keys from there on.
_RUNS: dict[int, Sequence[str]] = {
    4: "abcdefghijklmnopqrstuvwxyz",
    30: "1234567890",
    40: ("enter", "escape", "backspace", "tab", "space"),
    45: "-=[]\\",
    50: "\\;'`,./",  # the first is the key beside Enter on European keyboards
    58: [f"f{number}" for number in range(1, 13)],
    73: ("insert", "home", "pageup", "delete", "end", "pagedown"),
    79: ("right", "left", "down", "up"),
    84: ("/", "*", "-", "+", "enter"),  # on the number pad
    89: "1234567890.",  # on the number pad
    224: ("ctrl", "shift", "alt"),  # on the left
    228: ("ctrl", "shift", "alt"),  # on the right
}
_NAMES = {
    scancode: name for first, names in _RUNS.items() for scancode, name in enumerate(names, first)
}

# The letters and the signs. The number pad shares some of their names, but has no layout.
_LAID_OUT = (*range(4, 50), *range(51, 57))
_MODIFIERS = {"alt": pygame.KMOD_ALT | pygame.KMOD_MODE, "meta": pygame.KMOD_GUI}  # MODE is AltGr


def system_modifiers(bits: int) -> tuple[str, ...]:
    """Those of an event's modifiers that the desktop's shortcuts use. Ctrl makes none here."""
    return tuple(modifier for modifier, mask in _MODIFIERS.items() if bits & mask)


def key_name(scancode: int) -> str:
    """Give "" for a key that has no name."""
    return _NAMES.get(scancode, "")


def key_labels() -> dict[str, str]:
    """What is printed on the keys, in the layout that is in use now."""
    return labels_for({key_name(scancode): character_of(scancode) for scancode in _LAID_OUT})
