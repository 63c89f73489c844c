"""A game on screen: wells, previews and figures."""

from typing import NamedTuple

from chagok.core.events import Event
from chagok.core.position import Cells
from chagok.ui.scene.page import Banner, Fact, Hint, Page, Progress, Text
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


class Slot(NamedTuple):
    """The room for one piece of a preview, in cells."""

    width: int
    height: int


class Preview(NamedTuple):
    """The held piece, or the next ones."""

    title: str
    pieces: tuple[Cells, ...]
    slots: int
    faded: bool = False
    window: Slot = Slot(4, 2)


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
    """The falling piece."""

    cells: Cells
    ghost: Cells  # where it would land
    popping: Cells = ()  # what would pop if it landed there


class Cue(NamedTuple):
    """An event in one of the wells, for a host to sound or animate.

    Cues are no part of a scene. A host takes each one once, with `App.take_cues`.
    """

    player: int  # which of the scene's
    own: bool  # it is the well of somebody at this screen
    event: Event
    text: str = ""  # to show with it


class FallingCells(NamedTuple):
    """A piece's cells, at heights that may be between rows."""

    cells: tuple[tuple[int, float, str], ...]
    moving: bool  # they will be somewhere else at the next tick


class Animation(NamedTuple):
    """What a host with graphics and sound is also told of each player."""

    piece: FallingCells
    own: bool  # it is the well of somebody at this screen


class GameScene(NamedTuple):
    """A game. While only pieces move, `still` stays the same object: a host can skip it."""

    still: StillParts
    moving_pieces: tuple[MovingPiece | None, ...]  # one for each player
    animations: tuple[Animation, ...] = ()
    running: bool = False  # time is passing in the game


Scene = Page | GameScene
