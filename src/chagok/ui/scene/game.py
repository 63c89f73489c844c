"""A game on screen: wells, previews and figures."""

from enum import Enum
from typing import NamedTuple

from chagok.ui.scene.page import Banner, Cells, Fact, Hint, Page, Progress, Text
from chagok.ui.scene.themes import Theme

BURST = "+"  # in a well's rows, a cell that has just popped


class Well(NamedTuple):
    width: int
    height: int
    above: int  # rows shown over the top
    rows: tuple[str, ...]  # from the floor up
    flash: frozenset[tuple[int, int]] = frozenset()
    faded: bool = False
    danger: bool = False
    round: bool = False  # its cells are round, and join their neighbours
    mark: tuple[int, int] | None = None  # the cell that must stay empty
    outlines: Cells = ()  # where cells could go, or went
    cursor: tuple[int, int] | None = None


class Preview(NamedTuple):
    title: str
    pieces: tuple[Cells, ...]
    slots: int
    faded: bool = False
    window: tuple[int, int] = (4, 2)  # the room for each piece, in cells


class PlayerArea(NamedTuple):
    """One player's well and all that stands around it."""

    caption: str
    theme: Theme
    palette: int
    well: Well
    hold: Preview | None
    queue: Preview | None
    facts: tuple[Fact, ...]
    callouts: tuple[Text, ...] = ()
    banner: Banner | None = None
    meter: int | None = None  # in a match, what is waiting to come in
    tray: tuple[int, ...] | None = None  # the same as symbols, by their worth
    keys: tuple[Hint, ...] = ()  # where each player has their own
    show_keys: bool = False
    targeted: bool = False  # the first player's attacks go here


class StillParts(NamedTuple):
    """Everything in a game but the falling pieces."""

    players: tuple[PlayerArea, ...]
    hints: tuple[Hint, ...]  # the most needed first
    notice: Text | None = None
    dialog: Page | None = None
    advice: str = ""
    progress: Progress | None = None
    comment: str = ""  # for where there is a line to spare


class MovingPiece(NamedTuple):
    piece: Cells
    ghost: Cells
    popping: Cells = ()  # what would pop if it landed there


class Event(Enum):
    MOVE = "move"
    TURN = "turn"
    HOLD = "hold"
    LOCK = "lock"  # after dropping `amount` rows
    CLEAR = "clear"  # of `amount` lines
    SPIN = "spin"
    GARBAGE = "garbage"  # `amount` rows have risen
    CHAIN = "chain"  # step number `amount` has begun
    BURST = "burst"  # its cells have gone
    NUISANCE = "nuisance"


class Cue(NamedTuple):
    """Something to sound or to animate. It is in one scene only."""

    event: Event
    amount: int = 0
    cells: Cells = ()
    text: str = ""


class Animation(NamedTuple):
    """What a host with graphics and sound is also told of a station."""

    piece: tuple[tuple[int, float, str], ...]  # the mover's, between rows
    moving: bool  # it will be somewhere else at the next tick
    cues: tuple[Cue, ...]
    own: bool  # it is the well of somebody at this screen


class GameScene(NamedTuple):
    """A game. While only pieces move, `stage` stays the same object: a host can skip it."""

    still: StillParts
    moving_pieces: tuple[MovingPiece | None, ...]  # one for each station
    animations: tuple[Animation, ...] = ()
    running: bool = False  # time is passing in the game


Scene = Page | GameScene
