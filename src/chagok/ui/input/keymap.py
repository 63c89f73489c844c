"""A screen's table of keys, and the actions that they stand for."""

from collections.abc import Mapping

from chagok.ui.input.keys import Key, Motion, key_cap
from chagok.ui.input.pads import button_for


class KeyMap:
    """Each action is given with its keys' names, with spaces between. The first is hinted.

    An action in `repeating` goes on while its key is held. One in `once` needs a new press.
    With `spells`, a letter is the key that has it printed on it, wherever the layout puts that.
    """

    def __init__(
        self,
        once: Mapping[str, str],
        repeating: Mapping[str, str] | None = None,
        spells: bool = False,
    ) -> None:
        self._spells = spells
        self._once, self._repeating = dict(once), dict(repeating or {})
        both = self._repeating | self._once
        self._keys = {action: names.split() for action, names in both.items()}
        self._actions = {name: action for action, names in self._keys.items() for name in names}

    def plus(self, once: Mapping[str, str]) -> "KeyMap":
        """A copy with more actions, or with other keys for some. A key does the newer action."""
        return KeyMap(self._once | dict(once), self._repeating, self._spells)

    def action_for(self, key: Key) -> str:
        """Empty if the key does nothing."""
        action = self._actions.get(key.name, "")
        if key.motion is Motion.UP or (key.motion is Motion.REPEAT and action in self._once):
            return ""
        return action

    def as_meant(self, key: Key, labels: dict[str, str]) -> Key:
        """A key that is named by its place, with the name that this table knows it by."""
        label = labels.get(key.name, key.name)
        if self._spells and label.isascii() and (label.isalpha() or key.name.isalpha()):
            return key._replace(name=label)
        return key

    def cap(self, action: str, on_a_pad: bool, labels: dict[str, str]) -> str:
        """What to press for an action, as it is written on screen."""
        names = self._keys[action]
        if on_a_pad and (button := button_for(names)):
            return key_cap(button)
        if self._spells and names[0].isalpha():
            return key_cap(names[0])
        return key_cap(names[0], labels)


# The steering keys of every preset work in every menu.
MENU_KEYS = KeyMap(
    once={"select": "enter space", "back": "escape q", "delete": "delete backspace"},
    repeating={
        "up": "up k w",
        "down": "down j s tab",
        "left": "left h a",
        "right": "right l d",
        "page_up": "pageup",
        "page_down": "pagedown",
        "first": "home",
        "last": "end",
    },
)
