"""What the practice room tells a player. Each game has a coach of its own."""

from abc import ABC, abstractmethod

from chagok.core.events import Event
from chagok.core.inputs import TO_WALL, Button, ButtonInput
from chagok.core.problem import N_
from chagok.ui.app import App
from chagok.ui.input.bindings import caps
from chagok.ui.input.pads import PADS
from chagok.ui.input.touch import TOUCH_BUTTONS
from chagok.ui.scene.game import PlayerArea

# What is drawn on the touch buttons that have no words.
_SIGNS = {
    Button.LEFT: "◀",
    Button.RIGHT: "▶",
    Button.SOFT_DROP: "▼",
    Button.CLOCKWISE: "↻",
    Button.ANTICLOCKWISE: "↺",
}
# No button does these at once. The player keeps a thumb on another.
_LONG_PRESSES = {
    Button.LEFT_WALL: N_("◀ to the wall"),
    Button.RIGHT_WALL: N_("▶ to the wall"),
    Button.FLOOR: N_("▼ to the floor"),
}


class Coach(ABC):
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
    on_a_pad = app.pad in PADS
    layout = getattr(app.settings, app.pad if on_a_pad else "keys").layout()

    def cap(button: Button) -> str:
        action = button.name.lower()
        if app.by_touch:
            words = _LONG_PRESSES.get(button) or TOUCH_BUTTONS.get(action, "?")
            return _SIGNS.get(button) or app.translate(words)
        if button in TO_WALL and app.releases:
            return "DAS " + cap(Button.LEFT if button is Button.LEFT_WALL else Button.RIGHT)
        if button is Button.FLOOR and not layout.get(action):
            return app.say("{key} to the floor", key=cap(Button.SOFT_DROP))
        return caps(layout.get(action, ())[:1], None if on_a_pad else app.key_labels) or "?"

    return "  ".join(map(cap, buttons))
