"""Which key does what: the presets, and a player's changes to them."""

from typing import NamedTuple

from chagok.core import schema
from chagok.core.inputs import Button
from chagok.core.problem import N_, Phrase, Problem, is_plain
from chagok.ui.input.keys import NAMED_KEYS, key_cap
from chagok.ui.input.pads import PAD_BUTTONS

# What can be done in a game. Those in BUTTONS are inputs to the well; the rest go to the screen.
ACTIONS = {
    "left": N_("Move left"),
    "right": N_("Move right"),
    "soft_drop": N_("Soft drop"),
    "hard_drop": N_("Hard drop"),
    "clockwise": N_("Turn clockwise"),
    "anticlockwise": N_("Turn anticlockwise"),
    "half_turn": N_("Half turn"),
    "hold": N_("Hold"),
    "left_wall": N_("To the left wall"),
    "right_wall": N_("To the right wall"),
    "floor": N_("To the floor"),
    "target": N_("Next target"),
    "pause": N_("Pause"),
    "restart": N_("Restart"),
    "quit": N_("Quit"),
    "undo": N_("Undo"),
    "redo": N_("Redo"),
    "hint": N_("Hint"),
    "edit": N_("Edit the well"),
    "gravity": N_("Gravity on or off"),
    "solve": N_("Find a perfect clear"),
    "long_queue": N_("Long queue"),
}
PRACTICE_ACTIONS = {"undo", "redo", "hint", "edit", "gravity", "solve", "long_queue"}
BUTTONS = {button.name.lower(): button for button in Button}
MAX_KEYS = 4

Layout = dict[str, tuple[str, ...]]  # each action's keys


def _preset(**keys: str) -> Layout:
    return {action: tuple(keys[action].split()) for action in ACTIONS if action in keys}


_COMMANDS = {"pause": "p escape", "restart": "r", "quit": "q", "target": "t", "redo": "y"}


PRESETS = {
    "arrows": _preset(
        left="left",
        right="right",
        soft_drop="down",
        hard_drop="space",
        clockwise="up x",
        anticlockwise="z /",
        half_turn="a",
        hold="c shift tab",
        left_wall="d home",
        right_wall="f end",
        floor="v pagedown",
        undo="u backspace",
        solve="s",
        long_queue="n",
        hint="h",
        edit="e",
        gravity="g",
        **_COMMANDS,
    ),
    "wasd": _preset(
        left="a left",
        right="d right",
        soft_drop="s down",
        hard_drop="space",
        clockwise="w k up",
        anticlockwise="j",
        half_turn="l",
        hold="c shift tab",
        left_wall="u home",
        right_wall="o end",
        floor="i pagedown",
        undo="z backspace",
        solve="f",
        long_queue="n",
        hint="h",
        edit="e",
        gravity="g",
        **_COMMANDS,
    ),
    "vi": _preset(
        left="h left",
        right="l right",
        soft_drop="j down",
        hard_drop="space",
        clockwise="k x up",
        anticlockwise="z",
        half_turn="a",
        hold="c shift tab",
        left_wall="b home",
        right_wall="e end",
        floor="g pagedown",
        undo="u backspace",
        hint="n",
        edit="i",
        gravity="m",
        solve="s",
        long_queue="w",
        **_COMMANDS,
    ),
    # For two at one keyboard.
    "left_side": _preset(
        left="a",
        right="d",
        soft_drop="s",
        hard_drop="space",
        clockwise="w",
        anticlockwise="e",
        half_turn="x",
        hold="f",
        left_wall="z",
        right_wall="c",
        floor="v",
    ),
    "right_side": _preset(
        left="left",
        right="right",
        soft_drop="down",
        hard_drop="enter",
        clockwise="up",
        anticlockwise="/",
        half_turn="l",
        hold="m",
        left_wall=",",
        right_wall=".",
        floor=";",
    ),
    "gamepad": _preset(
        left="left",
        right="right",
        soft_drop="down",
        hard_drop="up",
        clockwise="b",
        anticlockwise="a",
        half_turn="y",
        hold="lb rb",
        left_wall="",
        right_wall="",
        floor="",
        target="x",
        pause="start",
        restart="",
        quit="",
        undo="lt",
        redo="rt",
        hint="back",
        gravity="rs",
        solve="ls",
        long_queue="",
    ),
}


class Bindings(NamedTuple):
    """A preset, and the player's own keys for any actions that differ from it."""

    preset: str = "arrows"
    changes: tuple[tuple[str, tuple[str, ...]], ...] = ()

    def layout(self) -> Layout:
        """The keys in effect. A key that the player has bound leaves its preset action."""
        taken = {key for _, keys in self.changes for key in keys}
        preset = PRESETS[self.preset].items()
        kept = {action: tuple(key for key in keys if key not in taken) for action, keys in preset}
        return kept | dict(self.changes)

    def rebound(self, action: str, keys: tuple[str, ...]) -> "Bindings":
        """With these keys for one action. Any other action that had one of them loses it."""
        changes = {
            other: tuple(key for key in bound if key not in keys) for other, bound in self.changes
        }
        return self._replace(changes=tuple((changes | {action: keys}).items()))


def caps(keys: tuple[str, ...], labels: dict[str, str] | None = None) -> str:
    """Some keys, as they are written on screen. See `key_cap`."""
    return " ".join(key_cap(name, labels) for name in keys)


class KeyName(schema.Kind):
    def allowed(self) -> Phrase:
        return Phrase("one character or one of {words}", words=", ".join(NAMED_KEYS))

    def read(self, value: object, key: str) -> str:
        if isinstance(value, str):
            name = "space" if value == " " else value.strip().lower()
            name = {"esc": "escape", "return": "enter", "control": "ctrl"}.get(name, name)
            if name in NAMED_KEYS or (len(name) == 1 and is_plain(name)):
                return name
        raise self.refuse(value, key)


class BindingsKind(schema.Kind):
    """A table with a preset, and a list of keys for each action that differs from it."""

    def __init__(self, *presets: str) -> None:
        self.presets = presets

    def read(self, value: object, key: str) -> Bindings:
        found = schema.entries(value, ("preset", *PRESETS[self.presets[0]]), key)
        preset = found.pop("preset", self.presets[0])
        preset = schema.OneOf(*self.presets).read(preset, f"{key}.preset")
        changes: Layout = {}
        for action, typed in found.items():
            listed = [typed] if isinstance(typed, str) else typed
            names = schema.OneOf(*PAD_BUTTONS) if preset == "gamepad" else KeyName()
            keys = schema.ListOf(names, 0, MAX_KEYS).read(listed, f"{key}.{action}")
            for other, bound in changes.items():
                if twice := [name for name in keys if name in bound]:
                    problem = Problem("{key} is bound to {other} too", key=twice[0], other=other)
                    raise problem.at(f"{key}.{action}")
            changes[action] = tuple(dict.fromkeys(keys))
        return Bindings(preset, tuple(changes.items()))

    def write(self, value: Bindings) -> dict[str, object]:
        return {"preset": value.preset} | {action: list(keys) for action, keys in value.changes}
