"""One well being played: what Blocks and Chains have in common.

A game has no clock. Whoever runs it calls `advance` to let ticks pass and `apply` to give it an
input. Within one tick the timers run first, and then the inputs, one at a time:

    advance(3)        apply(left)  apply(drop)     advance(1)
    tick 1, 2, 3  ->  still tick 3             ->  tick 4

So the same rules, set-up and inputs always give the same game, which is all that a replay is.

This class turns keys into moves. A subclass says what a move does to its own kind of well.
"""

from abc import ABC, abstractmethod
from collections import Counter
from enum import Enum
from typing import Any, NamedTuple, Protocol

from chagok.core.autoshift import AutoShift
from chagok.core.events import AttackTaken, Event, EventLog, Moved, WellReplaced
from chagok.core.inputs import (
    SIDEWAYS,
    TO_WALL,
    Attack,
    Button,
    ButtonInput,
    Edit,
    Handling,
    Input,
    Stroke,
)
from chagok.core.position import Position
from chagok.core.rules import FIRST_REVISION, NEWEST_REVISION
from chagok.core.statistics import COUNTERS, Counts
from chagok.core.ticks import NEVER, TENTHS

Snapshot = dict[str, Any]  # it holds only what JSON can
ALL_THE_WAY = 1000  # more rows than any well has
_MOVED = {-1: Moved(-1), 1: Moved(1)}  # made once, since a held key moves the piece so often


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


class ModeRules(Protocol):
    """The moments at which a game asks its mode what to do. See `chagok.modes.mode.Mode`."""

    level_rises: bool
    has_opponents: bool
    imported: bool

    def start(self, game: "Game") -> None: ...

    def next_timer(self, game: "Game") -> int: ...

    def on_timer(self, game: "Game") -> None: ...

    def after_turn(self, game: "Game") -> None: ...

    def on_top_out(self, game: "Game", cause: End) -> None: ...


class GameSetup(NamedTuple):
    """Everything but the rules and the inputs that decides how a game goes."""

    mode: ModeRules
    seed: int = 0
    level: int = 1
    handling: Handling = Handling()
    countdown: int = 0  # ticks
    start: Position = Position()
    revision: int = NEWEST_REVISION
    # The seats that play another game, and the ticks for which their attacks gather before landing.
    other_games: tuple[int, ...] = ()
    gathering: int = 0


class FallingPiece(Protocol):
    """The piece in the player's hands."""

    def shift(self, direction: int, now: int) -> bool:
        """Go one cell sideways. False if there is no room."""


class Game(ABC):
    """One well. A subclass makes its own parts, and then calls `_begin`."""

    falling: FallingPiece | None  # None between pieces, and once the game has ended

    def __init__(self, setup: GameSetup) -> None:
        self.setup = setup
        self.tick = 0
        self.end: End | None = None
        self.events = EventLog()
        self.counts: Counts = Counter()
        self.outbox: list[Attack] = []  # attacks for the match to take to the opponents
        self.splits: tuple[int, ...] = ()  # in a race, the time at each step of progress
        self.garbage_at_start = 0  # what `garbage_left` was after `fill_well`
        self.floating = False  # if so, the piece neither falls nor locks by itself
        # This rises whenever anything changes but the time and the falling piece. While it
        # stays the same, a screen need redraw only that piece.
        self.changes = 0
        self._auto_shift = AutoShift()
        self._tenth = 0  # while a key is being applied, how far into the tick it came
        self._soft_dropping = False
        self._buffered_turn = 0  # pressed before the piece appeared
        self._no_hard_drop_until = 0
        self._mode_timer_at = NEVER

    def _begin(self) -> None:
        self._set_handling(self.setup.handling)
        self.setup.mode.start(self)
        self._set_mode_timer()
        if not self.setup.countdown:
            self._next_piece()

    # How things stand

    @property
    def elapsed(self) -> int:
        """Ticks played since the countdown."""
        return max(0, self.tick - self.setup.countdown)

    @property
    def in_hand(self) -> bool:
        """Whether there is a piece to steer."""
        return self.falling is not None

    @property
    def lost(self) -> bool:
        """Whether the game has ended because the stack was too high."""
        return self.end in (End.BLOCK_OUT, End.LOCK_OUT, End.GARBAGE_OUT, End.TOP_OUT)

    @property
    def attack(self) -> int:
        """All the attack that the player has made, whether it was sent or cancelled something."""
        return self.counts["attack"]

    @property
    @abstractmethod
    def score(self) -> int: ...

    @property
    @abstractmethod
    def pieces(self) -> int:
        """How many have locked."""

    @property
    @abstractmethod
    def level(self) -> int: ...

    @property
    @abstractmethod
    def incoming(self) -> int:
        """The garbage rows or the nuisance that are waiting to come in."""

    @abstractmethod
    def position(self, ahead: int = 0) -> Position:
        """The well, the piece in hand and the previews, with `ahead` more pieces after them."""

    @abstractmethod
    def statistics(self) -> dict[str, int]:
        """Counts for the results screen and the score table."""

    @abstractmethod
    def digest(self) -> str:
        """The state that checksums cover. Stored replays depend on its exact form."""

    # Inputs

    def apply(self, given: Input) -> None:
        """Let a key, a change of handling or an attack happen at this tick."""
        if self.end:
            return
        if isinstance(given, ButtonInput):
            if given.tenth:
                self._apply_within_tick(given)
                return
            self._use_button(given.button, given.stroke)
        elif isinstance(given, Handling):
            self._set_handling(given)
        elif isinstance(given, Attack):
            self.take_attack(given)
        self._settle()

    def _apply_within_tick(self, given: ButtonInput) -> None:
        """Any repeats of a held direction that were due before the key come first."""
        self._tenth = given.tenth
        self._repeat_shift()
        self._settle()
        self.apply(ButtonInput(given.button, given.stroke))
        self._tenth = 0

    @property
    def _now(self) -> int:
        """The time in tenths of a tick, for auto-shift."""
        return self.tick * TENTHS + self._tenth

    def _use_button(self, button: Button, stroke: Stroke) -> None:
        if button in SIDEWAYS:
            self._sideways(SIDEWAYS[button], stroke)
        elif button is Button.SOFT_DROP:
            if stroke is not Stroke.TAP:
                self._soft_dropping = stroke is Stroke.PRESS
            if stroke is not Stroke.RELEASE:
                self._soft_drop(held=stroke is Stroke.PRESS)
        elif stroke is Stroke.RELEASE:
            return  # only the three keys above can be held
        elif button is Button.RETIRE:
            self.finish(End.RETIRED)
        elif button in TO_WALL:
            self._slide(TO_WALL[button])
        elif button is Button.HARD_DROP:
            if self.tick >= self._no_hard_drop_until:
                self._hard_drop()
        else:
            self._press(button)

    def _sideways(self, direction: int, stroke: Stroke) -> None:
        if stroke is Stroke.RELEASE:
            self._auto_shift.release(direction, self._now)
            return
        moved = self._shift(direction)
        if stroke is Stroke.PRESS:
            self._auto_shift.press(direction, self._now, self._charged_by(moved))

    def _charged_by(self, moved: bool) -> int:
        """A time by which a direction that was just pressed repeats, whatever the DAS."""
        if self.tick < self.setup.countdown and self.setup.revision == FIRST_REVISION:
            return self.setup.countdown * TENTHS  # it had any key fully charged at "go"
        return NEVER

    def _shift(self, direction: int) -> bool:
        if not self.falling or not self.falling.shift(direction, self.tick):
            return False
        self.events.add(_MOVED[direction])
        return True

    def _slide(self, direction: int) -> None:
        """Move the piece as far as it will go."""
        falling = self.falling
        if falling and self._shift(direction):
            self._sink()
            while falling.shift(direction, self.tick):
                self._sink()

    def _repeat_shift(self) -> None:
        """Make the repeats that are due. With an ARR under a tick there may be several."""
        held = self._auto_shift
        while held.direction and held.due <= self._now and self._shift(held.direction):
            held.repeated(self._now)
            self._sink()
            if not held.arr:
                return  # `_slide_if_charged` does the rest

    def _slide_if_charged(self) -> None:
        """With an ARR of 0, a direction that has been held for long enough takes no time."""
        held = self._auto_shift
        if held.ready(self._now):
            self._slide(held.direction)

    def _cut_das(self) -> None:
        if self.handling.das_cut:
            self._auto_shift.wait(self._now + self.handling.das_cut)

    def _guard_against_late_drop(self) -> None:
        """A piece has locked by itself. A hard drop meant for it must not hit the next one."""
        self._no_hard_drop_until = self.tick + self.handling.drop_guard

    def _set_handling(self, handling: Handling) -> None:
        self.handling = handling
        self._auto_shift.das, self._auto_shift.arr = self._das_and_arr(handling)

    def _emit(self, event: Event) -> None:
        self.events.add(event)
        if count := COUNTERS.get(type(event)):
            count(self.counts, event)

    # What each game does in its own way

    @abstractmethod
    def _das_and_arr(self, handling: Handling) -> tuple[int, int]:
        """The auto-shift in effect, in tenths, which the rules may have a say in."""

    @abstractmethod
    def _next_piece(self) -> None: ...

    @abstractmethod
    def _soft_drop(self, held: bool) -> None: ...

    @abstractmethod
    def _hard_drop(self) -> None: ...

    @abstractmethod
    def _press(self, button: Button) -> None:
        """A turn, or any other button that is not handled above."""

    @abstractmethod
    def _sink(self) -> None:
        """After a step sideways, let the piece fall if falling takes no time."""

    @abstractmethod
    def _settle(self) -> None:
        """After any input or timer, do everything that takes no time."""

    @abstractmethod
    def _queue_attack(self, attack: Attack) -> None: ...

    # Time

    @abstractmethod
    def advance(self, ticks: int) -> None:
        """Let time pass. Ticks in which nothing happens are skipped, and cost nothing."""

    @abstractmethod
    def next_change(self) -> int | None:
        """Ticks until something may happen with no input; None once the game has ended."""

    def _set_mode_timer(self) -> None:
        self._mode_timer_at = self.setup.countdown + self.setup.mode.next_timer(self)

    def _run_mode_timer(self) -> None:
        self.setup.mode.on_timer(self)
        self._set_mode_timer()

    def _top_out(self, cause: End) -> bool:
        """The stack is too high. True if that ends the game, which is up to the mode."""
        self.setup.mode.on_top_out(self, cause)
        return self.end is not None

    # What a mode may do to the game

    def take_attack(self, attack: Attack) -> None:
        """Put an attack in the queue of what is waiting to come in."""
        self._queue_attack(attack)
        self.changes += 1
        if attack.amount:
            self._emit(AttackTaken(attack.amount))

    def finish(self, cause: End) -> None:
        self.end = cause
        self.falling = None
        self.changes += 1

    @abstractmethod
    def limit_queue(self) -> None:
        """Deal only the pieces of the starting position. The mode must end the game with them."""

    @property
    @abstractmethod
    def pieces_left(self) -> int:
        """Of a limited queue, with any that is in hand or held."""

    @abstractmethod
    def empty_well(self) -> None: ...

    @abstractmethod
    def fill_well(self, rows: tuple[str, ...], garbage_rows: int) -> None:
        """Before the first piece, put in these rows, with so many of garbage beneath them."""

    @property
    @abstractmethod
    def garbage_left(self) -> int:
        """The garbage rows or the nuisance in the well."""

    @abstractmethod
    def set_floating(self, floating: bool) -> None: ...

    @abstractmethod
    def edit(self, edit: Edit) -> None:
        """Start the turn again with another well, queue or held piece."""

    # Going back in time, for undo and for seeking in a replay

    def snapshot(self) -> Snapshot:
        """The whole state. A subclass adds its own parts."""
        return {
            "tick": self.tick,
            "end": self.end.value if self.end else None,
            "counts": dict(self.counts),
            "splits": list(self.splits),
            "handling": list(self.handling),
            "auto_shift": self._auto_shift.snapshot(),
            "soft_dropping": self._soft_dropping,
            "buffered_turn": self._buffered_turn,
            "no_hard_drop_until": self._no_hard_drop_until,
        }

    def restore(self, snapshot: Snapshot) -> None:
        self.tick = snapshot["tick"]
        self.end = End(snapshot["end"]) if snapshot["end"] else None
        self.counts = Counter(snapshot["counts"])
        self.splits = tuple(snapshot["splits"])
        self._set_handling(Handling(*snapshot["handling"]))
        self._auto_shift.restore(snapshot["auto_shift"])
        self._soft_dropping = snapshot["soft_dropping"]
        self._buffered_turn = snapshot["buffered_turn"]
        self._no_hard_drop_until = snapshot["no_hard_drop_until"]
        self._set_mode_timer()
        self.changes += 1
        self._emit(WellReplaced(self.tick))
