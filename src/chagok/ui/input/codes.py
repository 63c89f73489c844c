"""The web's names for the places on a keyboard, such as "KeyA". TETR.IO stores these too."""

from chagok.ui.input.keys import NAMED_KEYS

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


def name_for_code(code: str) -> str:
    """Turn a code such as "KeyA" or "ARROWLEFT" into "a" or "left". Give "" for a key not ours."""
    name = code.lower()
    for prefix in "key", "digit", "numpad", "arrow":
        name = name.removeprefix(prefix)
    name = _SIGNS.get(name, name)
    return name if name in NAMED_KEYS or (len(name) == 1 and "!" <= name <= "~") else ""
