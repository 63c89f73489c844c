"""A game's buttons on a touch screen."""

from chagok.core.problem import N_

TOUCH = "touch"  # in `App.pad`, when the screen was the last thing to be used

# Each action that can have a button, and its words. The chief ones have a picture instead.
TOUCH_BUTTONS = {
    "left": "",
    "right": "",
    "soft_drop": "",
    "hard_drop": "",
    "clockwise": "",
    "anticlockwise": "",
    "half_turn": "180°",
    "hold": N_("Hold"),
    "target": N_("Target"),
    "undo": N_("Undo"),
    "redo": N_("Redo"),
    "hint": N_("Hint"),
    "solve": N_("Solve"),
    "edit": N_("Edit"),
    "pause": N_("Pause"),
}
