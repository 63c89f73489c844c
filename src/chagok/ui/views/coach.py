"""What the practice room tells a player. Each game has a coach of its own."""

from abc import ABC, abstractmethod

from chagok.core.events import Event
from chagok.core.inputs import TO_WALL, Button, ButtonInput
from chagok.ui.app import App
from chagok.ui.input.bindings import caps
from chagok.ui.input.touch import TOUCH_BUTTONS
from chagok.ui.scene.game import PlayerArea

# What is drawn on the touch buttons that have no words.
_SIGNS = {
    Button.LEFT: "◀",
    Button.RIGHT: "▶",
    Button.SOFT_DROP: "▼",
    Button.FLOOR: "▼▼",
    Button.CLOCKWISE: "↻",
    Button.ANTICLOCKWISE: "↺",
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
    layout = app.settings.keys.layout()

    def cap(button: Button) -> str:
        action = button.name.lower()
        if button in TO_WALL and app.releases:
            return "DAS " + cap(Button.LEFT if button is Button.LEFT_WALL else Button.RIGHT)
        if app.by_touch:
            return _SIGNS.get(button) or app.translate(TOUCH_BUTTONS.get(action, "?"))
        return caps(layout[action][:1], app.key_labels) or "?"

    return "  ".join(map(cap, buttons))
