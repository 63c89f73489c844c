"""What a match needs to know of a game."""

from enum import Enum
from typing import Any, NamedTuple, Protocol

from chagok.core.inputs import Attack, Edit, Handling, Input

Snapshot = list[Any]  # lists, strings, integers, booleans and None: what JSON keeps


class End(Enum):
    """Why a game or a match ended. Replays and scores store these words."""

    GOAL = "goal"
    TIME_UP = "time_up"
    RETIRED = "retired"
    BLOCK_OUT = "block_out"
    LOCK_OUT = "lock_out"
    GARBAGE_OUT = "garbage_out"
    TOP_OUT = "top_out"
    OUT_OF_PAIRS = "out_of_pairs"
    KNOCK_OUT = "knock_out"
    DRAW = "draw"


class Mode(NamedTuple):
    """What a game is played for."""

    name: str
    goal: int = 0  # the progress that wins; 0 for none
    time_limit: int = 0
    race: bool = False  # ranked by time, not by score
    levels: bool = False  # whether the level rises
    digging: bool = False  # only garbage rows count as progress
    forgiving: bool = False  # topping out empties the well
    puzzle: bool = False  # only the pieces given, and no gravity
    versus: bool = False
    practice: bool = False  # moves can be taken back, and nothing is scored


VERSUS = Mode("versus", versus=True)
PRACTICE = Mode("practice", forgiving=True, practice=True)
TRIAL = Mode("trial")  # for measuring bots: no goal, and the level stays
NEVER = 2**40  # the tick that a floating piece waits for


class Position(NamedTuple):
    """Where a game starts: rows from the floor up, and the letters of its first pieces."""

    rows: tuple[str, ...] = ()
    queue: str = ""
    goal: int = 0  # in a puzzle, the chain to make
    hold: str = ""


class GameSetup(NamedTuple):
    """Everything but the rules that decides how a game goes."""

    mode: Mode
    seed: int = 0
    level: int = 1
    handling: Handling = Handling()
    countdown: int = 0
    start: Position = Position()


class Game(Protocol):
    """One well. A tick runs its timers first, then its inputs one at a time."""

    tick: int
    end: End | None
    outbox: list[Attack]  # attacks sent, for the match to take
    floating: bool  # the piece neither falls nor locks by itself
    changes: int  # rises when anything changes but the time and the falling piece

    @property
    def deal(self) -> GameSetup: ...

    @property
    def score(self) -> int: ...

    @property
    def pieces(self) -> int: ...

    @property
    def splits(self) -> tuple[int, ...]:
        """In a race, the time at which each step of progress was made."""

    def apply(self, event: Input) -> None:
        """Let something happen now."""

    def advance(self, ticks: int) -> None:
        """Let time pass, at a cost by the change and not by the tick."""

    def next_change(self) -> int | None:
        """Ticks until something may happen unprompted; None once the game has ended."""

    @property
    def in_hand(self) -> bool:
        """Whether there is a piece to steer."""

    def position(self, ahead: int = 0) -> Position:
        """The well, the piece in hand and the previews, with `ahead` more pieces after them."""

    def edit(self, edit: Edit) -> None:
        """Start the turn again in another well."""

    def set_floating(self, floating: bool) -> None: ...

    def statistics(self) -> dict[str, int]:
        """Counts for the results screen and the score table."""

    def digest(self) -> str:
        """The state that checksums cover. Stored replays depend on its exact form."""

    def snapshot(self) -> Snapshot: ...

    def restore(self, snapshot: Snapshot) -> None: ...


def elapsed(game: Game) -> int:
    """Ticks played since the countdown."""
    return max(0, game.tick - game.deal.countdown)
