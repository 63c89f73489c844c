"""From keys to a game's inputs."""

from collections.abc import Sequence

from chagok.core.inputs import HOLDABLE, Button, Input, Stroke
from chagok.core.problem import N_
from chagok.ui.app import Translate
from chagok.ui.bindings import BUTTONS, Layout, caps
from chagok.ui.keys import Key, Motion
from chagok.ui.scene import Hint

# Without releases, a drop this soon after the last one is taken for the key repeating.
DROP_REPEAT_SECONDS = 0.1

_HINTS = (
    (("left", "right"), N_("move")),
    (("clockwise",), N_("turn")),
    (("hard_drop",), N_("drop")),
    (("hold",), N_("hold")),
    (("pause",), N_("pause")),
    (("soft_drop",), N_("soft drop")),
    (("anticlockwise",), N_("turn back")),
    (("half_turn",), N_("half turn")),
    (("left_wall", "right_wall"), N_("to the wall")),
    (("floor",), N_("to the floor")),
    (("restart",), N_("restart")),
    (("quit",), N_("quit")),
)


class Controls:
    """The keys of everyone at this keyboard. `layouts` is in the order of their seats."""

    def __init__(self, layouts: Sequence[Layout]) -> None:
        self.layouts = layouts
        self.commands: dict[str, str] = {}  # keys for the screen, not for a well
        self._taps: dict[str, tuple[int, Input]] = {}
        self.down: dict[str, tuple[int, Button]] = {}
        self._dropped_at = [float("-inf")] * len(layouts)
        for seat, layout in enumerate(layouts):
            for action, keys in layout.items():
                for key in keys:
                    if action in BUTTONS:
                        self._taps[key] = seat, Input(BUTTONS[action])
                    else:
                        self.commands[key] = action

    def input_for(self, key: Key, now: float) -> tuple[int, Input] | None:
        tap = self._taps.get(key.name)
        if tap is None:
            return None
        seat, (button, _) = tap
        if key.motion is Motion.TAP:
            if button is Button.HARD_DROP:
                before, self._dropped_at[seat] = self._dropped_at[seat], now
                if now - before < DROP_REPEAT_SECONDS:
                    return None
            return tap
        if button not in HOLDABLE:
            return tap if key.motion is Motion.DOWN else None
        if key.motion is Motion.UP:
            # With two keys for one button, the last to come up releases it.
            if self.down.pop(key.name, None) is None or (seat, button) in self.down.values():
                return None
            return seat, Input(button, Stroke.RELEASE)
        # A repeat of a key that we never saw go down was held before the game began.
        if key.motion is Motion.REPEAT and key.name in self.down:
            return None
        self.down[key.name] = seat, button
        return seat, Input(button, Stroke.PRESS)

    def let_go(self) -> list[tuple[int, Input]]:
        held, self.down = dict.fromkeys(self.down.values()), {}
        return [(seat, Input(button, Stroke.RELEASE)) for seat, button in held]


def hints_for(layout: Layout, actions: set[str], translate: Translate) -> tuple[Hint, ...]:
    hints = []
    for group, label in _HINTS:
        keys = tuple(key for action in group if action in actions for key in layout[action][:1])
        if keys:
            hints.append(Hint(caps(keys), translate(label)))
    return tuple(hints)
