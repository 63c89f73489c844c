"""Inputs: everything that can be done to a well from outside. A replay is a list of these."""

from enum import IntEnum
from typing import TYPE_CHECKING, Annotated, NamedTuple

from chagok.core.schema import Flag, Tenths, WholeNumber
from chagok.core.ticks import TENTHS

if TYPE_CHECKING:
    from chagok.core.steps import Step
else:
    Step = tuple  # only an imported game has steps, so a launch does without them


class Button(IntEnum):
    """What a player can do. Replays store these numbers."""

    LEFT = 0
    RIGHT = 1
    SOFT_DROP = 2
    HARD_DROP = 3
    CLOCKWISE = 4
    ANTICLOCKWISE = 5
    HALF_TURN = 6
    HOLD = 7
    LEFT_WALL = 8
    RIGHT_WALL = 9
    FLOOR = 10
    TARGET = 11
    RETIRE = 12
    UNDO = 13  # these three are for practice
    REDO = 14
    GRAVITY = 15


class Stroke(IntEnum):
    """A tap is a press from a keyboard that will never report the release."""

    PRESS = 0
    RELEASE = 1
    TAP = 2


class ButtonInput(NamedTuple):
    """One of the player's keys going down, coming up or being tapped."""

    button: Button
    stroke: Stroke = Stroke.TAP
    tenth: int = 0  # how far into its tick it came, from 0 to 9


class Handling(NamedTuple):
    """How the controls feel. It belongs to the player, and may change during a game.

    Files give `das`, `arr` and `das_cut` in ticks, such as 7.5. Here they are in tenths: 75.
    """

    das: Annotated[int, Tenths(1, 30), "Ticks that a direction is held before it repeats."] = 100
    arr: Annotated[int, Tenths(0, 10), "Ticks between repeats; 0 is instant."] = 20
    soft_drop: Annotated[int, WholeNumber(0, 60), "Times the speed of gravity; 0 is instant."] = 20
    das_cut: Annotated[int, Tenths(0, 20), "Ticks without repeats after a turn or a new piece."] = 0
    drop_guard: Annotated[
        int, WholeNumber(0, 30), "Ticks without hard drops after a piece locks by itself."
    ] = 10
    buffer: Annotated[bool, Flag(), "Keep a turn or a hold pressed before the piece appears."] = (
        True
    )


MAX_ATTACK = 100_000


class Attack(NamedTuple):
    """Rows or nuisance, in the units of the well that sends or accepts it."""

    amount: int
    final: bool = True  # False while the sender's chain goes on
    sender: int = 0


class Edit(NamedTuple):
    """In practice, a new well. With no queue, the pieces come as they would have."""

    rows: tuple[str, ...]
    queue: str = ""
    hold: str = ""


class Freeze(NamedTuple):
    """Online, the ticks for which a well stood still while its connection was lost."""

    ticks: int


Input = ButtonInput | Handling | Attack | Edit | Freeze | Step

# The direction of each sideways button, and the clockwise quarter turns of each turning one.
SIDEWAYS = {Button.LEFT: -1, Button.RIGHT: 1}
TO_WALL = {Button.LEFT_WALL: -1, Button.RIGHT_WALL: 1}
QUARTER_TURNS = {Button.CLOCKWISE: 1, Button.HALF_TURN: 2, Button.ANTICLOCKWISE: 3}
HOLDABLE = (Button.LEFT, Button.RIGHT, Button.SOFT_DROP)


def in_whole_ticks(given: Input) -> Input:
    """The nearest input that the first revision of the rules can take. It has no tenths."""
    if isinstance(given, ButtonInput):
        return given._replace(tenth=0)
    if isinstance(given, Handling):
        das, arr, cut = map(_nearest_tick, (given.das, given.arr, given.das_cut))
        return given._replace(das=das, arr=arr, das_cut=cut)
    return given


def _nearest_tick(tenths: int) -> int:
    return (tenths + TENTHS // 2) // TENTHS * TENTHS
