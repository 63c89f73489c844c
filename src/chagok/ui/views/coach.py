"""What the practice room tells a player. Each game has a coach of its own."""

from abc import ABC, abstractmethod

from chagok.core.events import Event
from chagok.core.inputs import Button, ButtonInput
from chagok.core.problem import N_
from chagok.ui.app import App
from chagok.ui.input.bindings import caps
from chagok.ui.input.pads import PADS
from chagok.ui.input.touch import TOUCH_BUTTONS
from chagok.ui.scene.game import PlayerArea

# What is drawn on the touch buttons that have no words.
_SIGNS = {"left": "◀", "right": "▶", "soft_drop": "▼", "clockwise": "↻", "anticlockwise": "↺"}
_WORDS = {
    "hard_drop": N_("the blue button"),
    # No button does these at once. The player keeps a thumb on another.
    "left_wall": N_("◀ to the wall"),
    "right_wall": N_("▶ to the wall"),
    "floor": N_("▼ to the floor"),
}


class Coach(ABC):
    faults = 0  # pieces that took more keys than they needed

    def on_key(self, key: ButtonInput) -> None:
        """The player has used a button, whether or not it did anything."""
        return

    def on_event(self, event: Event) -> None:
        return

    @abstractmethod
    def annotate(self, player: PlayerArea) -> PlayerArea:
        """The player's area, with what the coach has to say."""


def key_caps(app: App, buttons: list[Button]) -> str:
    """Some buttons, written as this player would press them."""
    between = ", " if app.by_touch else "  "  # some touch buttons take several words to name
    return between.join(cap_of(app, button.name.lower()) for button in buttons)


def cap_of(app: App, action: str) -> str:
    """The key, or the button on the gamepad or the screen, that this player has for an action."""
    if app.by_touch:
        return _SIGNS.get(action) or app.translate(
            _WORDS.get(action) or TOUCH_BUTTONS.get(action, "?")
        )
    on_a_pad = app.pad in PADS
    keys = getattr(app.settings, app.pad if on_a_pad else "keys").layout().get(action, ())
    if action in ("left_wall", "right_wall") and app.releases:
        return "DAS " + cap_of(app, action.removesuffix("_wall"))
    if action == "floor" and not keys:
        return app.say("{key} to the floor", key=cap_of(app, "soft_drop"))
    return caps(keys[:1], None if on_a_pad else app.key_labels) or "?"
