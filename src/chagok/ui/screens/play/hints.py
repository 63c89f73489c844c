"""The hints of a game: its keys, or its buttons on a touch screen."""

from chagok.core.inputs import QUARTER_TURNS, SIDEWAYS, TO_WALL, Button
from chagok.core.problem import N_
from chagok.ui.app import App
from chagok.ui.input.bindings import Layout
from chagok.ui.input.keys import key_cap
from chagok.ui.input.touch import TOUCH_BUTTONS
from chagok.ui.scene.page import Hint, Shortcut

WALL_ACTIONS = ("left_wall", "right_wall")
# The most needed come first, since a narrow screen shows only as many as fit.
_LABELS = {
    ("left", "right"): N_("move"),
    ("clockwise",): N_("turn"),
    ("hard_drop",): N_("drop"),
    WALL_ACTIONS: N_("wall"),
    ("hold",): N_("hold"),
    ("target",): N_("target"),
    ("undo", "redo"): N_("undo, redo"),
    ("hint",): N_("hint"),
    ("edit",): N_("edit"),
    ("pause",): N_("pause"),
    ("solve",): N_("solve"),
    ("soft_drop",): N_("soft drop"),
    ("anticlockwise",): N_("turn back"),
    ("half_turn",): N_("half turn"),
    ("floor",): N_("floor"),
    ("gravity",): N_("gravity"),
    ("long_queue",): N_("long queue"),
    ("restart",): N_("restart"),
    ("quit",): N_("quit"),
}
PIECES_TO_LEARN = 6
_SKILLS = ({*SIDEWAYS, *TO_WALL}, set(QUARTER_TURNS), {Button.HARD_DROP, Button.SOFT_DROP})
# The way to the pause menu, which leads to all the keys, and what only the practice room has.
_LASTING = {"pause", "back", "undo", "hint", "solve", "edit", "previous_page", "outline"}


def shows_skill(used: set[Button], pieces: int) -> bool:
    """Whether a player has moved, turned and dropped, and gone on for a few pieces."""
    return pieces >= PIECES_TO_LEARN and all(used & buttons for buttons in _SKILLS)


def lasting_hints(hints: tuple[Hint, ...]) -> tuple[Hint, ...]:
    """Those that stay when the rest have faded."""
    return tuple(hint for hint in hints if hint.actions[0] in _LASTING)


def game_hints(
    app: App, actions: set[str], layout: Layout | None = None, on_a_pad: bool = False
) -> tuple[Hint, ...]:
    """Hints for these actions: with a layout's keys, or for whatever the player used last.

    `on_a_pad` says that the layout is a gamepad's.
    """
    if layout is None and app.by_touch:
        return tuple(
            Hint(app.translate(label), (Shortcut(action, held=True),))
            for action, label in TOUCH_BUTTONS.items()
            if action in actions
        )
    keys = layout or getattr(app.settings, app.pad or "keys").layout()
    if layout is None:
        on_a_pad = bool(app.pad)
    labels = None if on_a_pad else app.key_labels
    hints = []
    for group, label in _LABELS.items():
        bound = [action for action in group if action in actions and keys.get(action)]
        if bound == ["undo"]:
            label = N_("undo")
        if bound:
            shortcuts = (
                Shortcut(action, key_cap(keys[action][0], labels), held=True) for action in bound
            )
            hints.append(Hint(app.translate(label), tuple(shortcuts)))
    return tuple(hints)
