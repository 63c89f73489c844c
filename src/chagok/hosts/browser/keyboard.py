"""Keys by their place on the keyboard, from a `KeyboardEvent`'s code."""

import json

from chagok.ui.input.codes import name_for_code
from chagok.ui.input.labels import labels_for

_BROWSERS_OWN = ("f5", "f11", "f12")  # reload, full screen and the developer's tools


def is_browsers_with_ctrl(code: str) -> bool:
    """Whether Ctrl makes one of the browser's shortcuts of this key, as in Ctrl-C or Ctrl-+."""
    return code.startswith(("Key", "Digit", "Minus", "Equal", "Tab"))


def key_name(code: str) -> str:
    """Give "" for a key that is not ours."""
    name = name_for_code(code)
    return "" if name in _BROWSERS_OWN else name


def key_labels(layout: str) -> dict[str, str]:
    """`layout` is JSON: the character that each key types, by its code."""
    typed = json.loads(layout)
    return labels_for({key_name(code): str(character) for code, character in typed.items()})
