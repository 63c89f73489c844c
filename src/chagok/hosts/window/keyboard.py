"""Keys by their place on the keyboard, named as on a US one. The numbers are USB's."""

_NAMES: dict[int, str] = {
    **dict(enumerate("abcdefghijklmnopqrstuvwxyz1234567890", 4)),
    **dict(enumerate(("enter", "escape", "backspace", "tab", "space", *"-=[]\\\\;'`,./"), 40)),
    **{57 + number: f"f{number}" for number in range(1, 13)},
    **dict(enumerate(("insert", "home", "pageup", "delete", "end", "pagedown"), 73)),
    **dict(enumerate(("right", "left", "down", "up"), 79)),
    **dict(enumerate((*"/*-+", "enter", *"1234567890."), 84)),
    **dict(enumerate(("ctrl", "shift", "alt"), 224)),
    **dict(enumerate(("ctrl", "shift", "alt"), 228)),
}


def key_name(scancode: int) -> str:
    return _NAMES.get(scancode, "")
