"""From keys to a game's inputs."""

from chagok.core.inputs import HOLDABLE, Button, ButtonInput, Stroke
from chagok.core.problem import N_, Translate
from chagok.ui.input.bindings import ACTIONS, BUTTONS, Layout, caps
from chagok.ui.input.keys import Key, Motion
from chagok.ui.input.pads import PADS, TOUCH, is_escape, pad_key
from chagok.ui.scene.page import Hint
from chagok.ui.stored.settings import Settings

# Without releases, a drop this soon after the last one is taken for the key repeating.
DROP_REPEAT_SECONDS = 0.1
# Without releases only the last key down repeats, which between two players is unfair. After a
# first delay, the same key again is a repeat if it is quicker or steadier than a finger.
REPEAT_DELAY, QUICKEST_TAP, SLOWEST_REPEAT, JITTER = 0.15, 0.06, 0.125, 0.004
TAPS_ONLY = N_(
    "This terminal has no key releases, so to be fair, holding a key does not repeat. Tap, or "
    "use the wall keys."
)

_HINTS = (
    (("left", "right"), N_("move")),
    (("clockwise",), N_("turn")),
    (("hard_drop",), N_("drop")),
    (("left_wall", "right_wall"), N_("wall")),
    (("hold",), N_("hold")),
    (("target",), N_("target")),
    (("undo", "redo"), N_("undo, redo")),
    (("hint",), N_("hint")),
    (("edit",), N_("edit")),
    (("pause",), N_("pause")),
    (("soft_drop",), N_("soft drop")),
    (("anticlockwise",), N_("turn back")),
    (("half_turn",), N_("half turn")),
    (("floor",), N_("floor")),
    (("gravity",), N_("gravity")),
    (("restart",), N_("restart")),
    (("quit",), N_("quit")),
)


class Controls:
    """The keys of everyone at this keyboard: one player, two, or somebody who only watches."""

    def __init__(self, settings: Settings, seats: list[int]) -> None:
        alone = settings.keys.layout()
        each = [alone] if len(seats) < 2 else [settings.player1.layout(), settings.player2.layout()]
        self.layouts = layouts = dict(zip(seats, each, strict=False))
        # Keys for the screen, not for a well. A player's own keys come before them.
        self.commands = {key: act for act in alone if act not in BUTTONS for key in alone[act]}
        self._shared = len(seats) > 1
        self._last_tap = "", 0.0, 0.0, False  # key, time, gap before, and whether it may repeat
        self._taps: dict[str, tuple[int, ButtonInput]] = {}
        self.down: dict[str, tuple[int, Button]] = {}
        self._dropped_at = dict.fromkeys(seats, float("-inf"))
        for seat, layout in layouts.items():
            for action, keys in layout.items():
                for key in keys:
                    if action in BUTTONS:
                        self._taps[key] = seat, ButtonInput(BUTTONS[action])
        for number, pad in enumerate(PADS):  # alone, either pad will do
            for action, buttons in getattr(settings, pad).layout().items():
                for key in (pad_key(pad, button) for button in buttons):
                    if action not in BUTTONS:
                        self.commands[key] = action
                    elif seats:
                        self._taps[key] = seats[number % len(seats)], ButtonInput(BUTTONS[action])
        for action in ACTIONS:
            if action not in BUTTONS:
                self.commands[pad_key(TOUCH, action)] = action
            elif seats:
                self._taps[pad_key(TOUCH, action)] = seats[0], ButtonInput(BUTTONS[action])

    def input_for(self, key: Key, now: float) -> tuple[int, ButtonInput] | None:
        tap = self._taps.get(key.name)
        if tap is None:
            return None
        seat, (button, _) = tap
        if key.motion is Motion.TAP:
            repeat = self._shared and self._repeats(key.name, now)
            if button is Button.HARD_DROP:
                before, self._dropped_at[seat] = self._dropped_at[seat], now
                repeat = now - before < DROP_REPEAT_SECONDS
            return None if repeat else tap
        if button not in HOLDABLE:
            return tap if key.motion is Motion.DOWN else None
        if key.motion is Motion.UP:
            # With two keys for one button, the last to come up releases it.
            if self.down.pop(key.name, None) is None or (seat, button) in self.down.values():
                return None
            return seat, ButtonInput(button, Stroke.RELEASE)
        # A repeat of a key that we never saw go down was held before the game began.
        if key.motion is Motion.REPEAT and key.name in self.down:
            return None
        self.down[key.name] = seat, button
        return seat, ButtonInput(button, Stroke.PRESS)

    def command_for(self, key: Key) -> str | None:
        if not key.struck or key.name in self._taps:
            return None
        return self.commands.get(key.name, "pause" if is_escape(key) else None)

    def _repeats(self, name: str, now: float) -> bool:
        last, then, last_gap, waited = self._last_tap
        gap = now - then
        waited = name == last and (waited or gap > REPEAT_DELAY)
        self._last_tap = name, now, gap, waited
        steady = gap < SLOWEST_REPEAT and abs(gap - last_gap) < JITTER
        return waited and gap > JITTER and (gap < QUICKEST_TAP or steady)

    def let_go(self) -> list[tuple[int, ButtonInput]]:
        held, self.down = dict.fromkeys(self.down.values()), {}
        return [(seat, ButtonInput(button, Stroke.RELEASE)) for seat, button in held]


def hints_for(layout: Layout, actions: set[str], translate: Translate) -> tuple[Hint, ...]:
    hints = []
    for group, label in _HINTS:
        keys = tuple(
            key for action in group if action in actions for key in layout.get(action, ())[:1]
        )
        if keys:
            hints.append(Hint(caps(keys), translate(label)))
    return tuple(hints)
