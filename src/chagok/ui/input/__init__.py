"""Keys, gamepads and touch, and the actions that they stand for.

An *action* is a word for something that the player wants: "select", "back", "hard_drop". A key
becomes an action through a table. A click or a tap names its action directly. Start at `keys.py`.

    keys.py       a key, as every host reports it
    keymap.py     a screen's table of keys and actions
    bindings.py   a game's table, which the player can change
    labels.py     what is printed on the keys, where that is not their name
    codes.py      the names that browsers and TETR.IO have for keys
    pads.py       gamepads' buttons
    touch.py      a game's buttons on a touch screen
"""
