"""A game on screen: wells, previews and figures."""

from enum import IntEnum
from typing import NamedTuple

from chagok.core.events import Event
from chagok.core.position import Cells
from chagok.ui.scene.page import Banner, Fact, Hint, Page, Progress, Text
from chagok.ui.scene.pictures import Face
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
    hidden: bool = False  # for a pause, so a menu may lie on it
    later_outlines: Cells = ()  # fainter, for cells that come after those of `outlines`
    numbers: tuple[tuple[int, int, int], ...] = ()  # x, y and a number to write on that round cell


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
    bag_starts: tuple[int, ...] = ()  # the slots that have a line above them
    long: bool = False  # it may have too many pieces to draw at their usual size


class Merit(IntEnum):
    """How much of a feat a clear is, and so how large it is written."""

    SMALL = 1
    GOOD = 2
    GREAT = 3
    PERFECT = 4


class Feat(NamedTuple):
    """A clear, announced in the empty part of the well."""

    title: str  # such as QUAD
    notes: tuple[str, ...]  # smaller, and below it
    merit: Merit
    row: int  # of the title
    tick: int  # when it was done, which tells it from another like it


class Flight(NamedTuple):
    """An attack on its way to another well."""

    target: int  # which of the scene's players
    amount: int
    tick: int  # when it was sent
    progress: float  # from 0 to 1. It stays 0 for a host with graphics, which moves it smoothly.


class Rounds(NamedTuple):
    """Where a player stands in a match."""

    name: str
    won: int
    goal: str  # such as "First to 3", or nothing if the first round decides


class Scoreboard(NamedTuple):
    rounds: tuple[Rounds, ...]  # for each player
    clock: str

    @property
    def score(self) -> str:
        """Such as "2 : 1". A match of one round has none, and a crowd's is under each well."""
        if not self.goal or len(self.rounds) > 4:
            return "VS"
        return (" : " if len(self.rounds) == 2 else ":").join(str(each.won) for each in self.rounds)

    @property
    def goal(self) -> str:
        return self.rounds[0].goal


class Brush(NamedTuple):
    """One colour of the editor's palette."""

    letter: str  # "." erases
    action: str  # that a click or a tap on it does
    chosen: bool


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
    progress: int | None = None  # in a race, per cent of the way to the goal
    keys: tuple[Hint, ...] = ()  # where each player has their own
    show_keys: bool = False
    targeted: bool = False  # the first player's attacks go here
    lead: Fact | None = None  # the figure that matters most; in a match, the clock
    status: str = ""  # such as that the game is not scored
    feat: Feat | None = None
    face: Face | None = None  # a bot's
    rounds: Rounds | None = None
    flights: tuple[Flight, ...] = ()  # that this player has sent


class StillParts(NamedTuple):
    """Everything in a game but the falling pieces."""

    players: tuple[PlayerArea, ...]
    hints: tuple[Hint, ...]  # the most needed first
    notice: Text | None = None
    dialog: Page | None = None
    advice: str = ""
    progress: Progress | None = None
    comment: str = ""  # for where there is a line to spare
    brushes: tuple[Brush, ...] = ()
    # Once the player has shown that they know the keys, the hints fade, all but these. The others
    # keep their room, so that nothing moves.
    lasting_hints: tuple[Hint, ...] | None = None
    # While a game runs, a stray click could spoil it, so as a rule its hints are only to be read.
    hints_take_clicks: bool = False

    @property
    def scoreboard(self) -> Scoreboard | None:
        """Only a match has one. Its clock is that of a well that is still being played."""
        rounds = tuple([player.rounds for player in self.players if player.rounds])
        if not rounds:
            return None
        lead = min(self.players, key=lambda player: player.well.faded).lead
        return Scoreboard(rounds, lead.value if lead else "")

    @property
    def dialog_stands_aside(self) -> bool:
        """Whether there is a dialog, and the first well must still be seen."""
        return self.dialog is not None and not self.players[0].well.hidden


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
