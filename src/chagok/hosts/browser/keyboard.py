"""Keys by their place on the keyboard, from a `KeyboardEvent`'s code."""

import json

from chagok.ui.input.keys import NAMED_KEYS
from chagok.ui.input.labels import labels_for

_SIGNS = {
    "minus": "-",
    "equal": "=",
    "bracketleft": "[",
    "bracketright": "]",
    "backslash": "\\",
    "semicolon": ";",
    "quote": "'",
    "backquote": "`",
    "comma": ",",
    "period": ".",
    "slash": "/",
    "divide": "/",
    "multiply": "*",
    "subtract": "-",
    "add": "+",
    "decimal": ".",
    "shiftleft": "shift",
    "controlleft": "ctrl",
    "altleft": "alt",
    "shiftright": "shift",
    "controlright": "ctrl",
    "altright": "alt",
}
_BROWSERS_OWN = ("f5", "f11", "f12")  # reload, full screen and the developer's tools


def is_browsers_with_ctrl(code: str) -> bool:
    """Whether Ctrl makes one of the browser's shortcuts of this key, as in Ctrl-C or Ctrl-+."""
    return code.startswith(("Key", "Digit", "Minus", "Equal", "Tab"))


def key_name(code: str) -> str:
    """Turn a code such as "KeyA" or "ArrowLeft" into "a" or "left". Give "" for a key not ours."""
    name = code.lower()
    for prefix in "key", "digit", "numpad", "arrow":
        name = name.removeprefix(prefix)
    name = _SIGNS.get(name, name)
    if name in _BROWSERS_OWN:
        return ""
    return name if len(name) == 1 or name in NAMED_KEYS else ""


def key_labels(layout: str) -> dict[str, str]:
    """`layout` is JSON: the character that each key types, by its code."""
    typed = json.loads(layout)
    return labels_for({key_name(code): str(character) for code, character in typed.items()})
