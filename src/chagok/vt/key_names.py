"""Our name for each key, by the code that a terminal sends for it."""

# By the last letter of a sequence, as in ESC [ A.
BY_LETTER = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "H": "home",
    "F": "end",
    "P": "f1",
    "Q": "f2",
    "R": "f3",
    "S": "f4",
    "Z": "tab",
}
# By the number in a sequence that ends in a tilde, as in ESC [ 3 ~.
BY_NUMBER = {
    1: "home",
    2: "insert",
    3: "delete",
    4: "end",
    5: "pageup",
    6: "pagedown",
    7: "home",
    8: "end",
    **{n: f"f{f}" for f, n in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)},
}
_KEYPAD = (*"0123456789./*-+", "enter", "=", ",", "left", "right", "up", "down")
# In the kitty keyboard protocol. Any other key has the code of its character.
KITTY = {
    9: "tab",
    13: "enter",
    27: "escape",
    32: "space",
    127: "backspace",
    **dict(enumerate((*_KEYPAD, "pageup", "pagedown", "home", "end", "insert", "delete"), 57399)),
    57441: "shift",
    57442: "ctrl",
    57443: "alt",
    57447: "shift",
    57448: "ctrl",
    57449: "alt",
}
# By Windows' virtual-key code.
WINDOWS = {
    8: "backspace",
    9: "tab",
    13: "enter",
    16: "shift",
    17: "ctrl",
    18: "alt",
    27: "escape",
    **dict(enumerate(("space", "pageup", "pagedown", "end", "home"), 32)),
    **dict(enumerate(("left", "up", "right", "down"), 37)),
    45: "insert",
    46: "delete",
    **{ord(key): key.lower() for key in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **dict(enumerate("0123456789*+,-./", 96)),
    **{111 + number: f"f{number}" for number in range(1, 13)},
    **dict(enumerate(";=,-./`", 186)),
    **dict(enumerate("[\\]'", 219)),
}
