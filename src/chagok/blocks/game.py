"""One game of Blocks: what each input and each tick does."""

from enum import Enum
from typing import NamedTuple

from chagok.blocks.board import Board
from chagok.blocks.falling import Falling
from chagok.blocks.garbage import (
    GRAVITY_MARGIN,
    Garbage,
    attacks_for,
    versus_gravity,
    with_margin,
)
from chagok.blocks.modes import DIG_ROWS_SHOWING
from chagok.blocks.pieces import Piece, piece_set
from chagok.blocks.queue import PieceQueue
from chagok.blocks.rotation import allowed_turn
from chagok.blocks.rules import GARBAGE, HIDDEN_ROWS, ONE_TICK, BlocksRules
from chagok.blocks.scoring import Clear, Tally
from chagok.core.autoshift import AutoShift
from chagok.core.game import NEVER, End, GameSetup, Position, Snapshot, elapsed
from chagok.core.inputs import (
    QUARTER_TURNS,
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
from chagok.core.tables import nth
from chagok.core.ticks import SECOND

ALL_THE_WAY = 1000  # more rows than any well has


class Phase(Enum):
    ENTRY = "entry"  # the countdown, or the delay between pieces
    FALLING = "falling"
    OVER = "over"


class Feat(NamedTuple):
    """The latest clear or spin, kept for screens to celebrate."""

    tick: int
    clear: Clear
    piece: Piece
    before: Board  # with the piece in it and the lines not yet gone


class BlocksGame:
    def __init__(self, rules: BlocksRules, deal: GameSetup) -> None:
        self.rules = rules
        self.deal = deal
        self.piece_set = piece_set(rules)
        self.board = Board(rules.well.width, rules.well.height + HIDDEN_ROWS, deal.start.rows)
        self.queue = PieceQueue(rules.pieces, deal.seed, deal.start.queue)
        self.tally = Tally(rules, deal.level, deal.mode.levels)
        self.garbage = Garbage(rules.attacks, rules.well.width, deal.seed)
        self.falling: Falling | None = None
        self.held = deal.start.hold
        self.can_hold = True
        self.tick = self.changes = self.attack = 0
        self.risen = 0  # rows of garbage, for screens to see it rise
        self.end: End | None = None
        self.outbox: list[Attack] = []
        self.splits: tuple[int, ...] = ()
        self.feat: Feat | None = None
        self.placed: Falling | None = None  # the last piece, as it locked
        self.floating = deal.mode.practice
        self._shift = AutoShift(0, 0)
        self._soft_dropping = False
        self._due = self._idle_pull = 0  # kept from `_find_due` until something changes
        self._entry_at = deal.countdown
        self._guarded_until = 0
        self._buffered_turn = 0
        self._buffered_hold = False
        self._set_handling(deal.handling)
        self._set_gravity()
        self._refill_dig()
        if not deal.countdown:
            self._enter()

    @property
    def phase(self) -> Phase:
        return Phase.OVER if self.end else Phase.FALLING if self.falling else Phase.ENTRY

    @property
    def score(self) -> int:
        return self.tally.score

    @property
    def pieces(self) -> int:
        return self.tally.pieces

    @property
    def progress(self) -> int:
        """How far the game is toward its mode's goal."""
        return self.tally.garbage_lines if self.deal.mode.digging else self.tally.lines

    @property
    def in_hand(self) -> bool:
        return self.falling is not None

    @property
    def instant_gravity(self) -> bool:
        return not self._gravity

    @property
    def part_fallen(self) -> float:
        """How far the piece is toward the next row, for drawing it there."""
        falling = self.falling
        if not falling or falling.grounded or not self._gravity:
            return 0.0
        return min(1.0, falling.progress / self._gravity)

    # Inputs

    def apply(self, event: Input) -> None:
        if self.end:
            return
        self._due = 0
        if isinstance(event, ButtonInput):
            button, stroke = event
            if button in SIDEWAYS:
                self._sideways(SIDEWAYS[button], stroke)
            elif button is Button.SOFT_DROP:
                self._soft_drop(stroke)
            elif stroke is not Stroke.RELEASE:
                self._act(button)
            # With its resets spent, a piece that comes down late gets no second chance.
            if (falling := self.falling) and falling.grounded and self._overdue(falling):
                self._lock_by_itself(falling)
        elif isinstance(event, Handling):
            self._set_handling(event)
        elif isinstance(event, Attack):
            self.garbage.accept(event, self.tick)
            self.changes += 1
        self._settle()

    def _sideways(self, direction: int, stroke: Stroke) -> None:
        if stroke is Stroke.RELEASE:
            self._shift.release(direction, self.tick)
            return
        moved = self.falling and self.falling.shift(direction, self.tick)
        if stroke is Stroke.PRESS:
            charged = None
            if self.tick < self.deal.countdown:
                charged = self.deal.countdown
            elif self.falling and not moved and self.rules.pace.wall_charge:
                charged = self.tick
            self._shift.press(direction, self.tick, charged)

    def _soft_drop(self, stroke: Stroke) -> None:
        if stroke is not Stroke.TAP:
            self._soft_dropping = stroke is Stroke.PRESS
        falling = self.falling
        if stroke is Stroke.RELEASE or not falling:
            return
        if falling.grounded:
            if self.rules.pace.soft_drop:
                self._lock(falling)
            return
        self._descend(falling, ALL_THE_WAY if self._instant_soft_drop else 1, soft=True)
        if stroke is Stroke.PRESS:
            falling.progress = 0

    def _act(self, button: Button) -> None:
        falling = self.falling
        if button is Button.RETIRE:
            self._finish(End.RETIRED)
        elif button in QUARTER_TURNS:
            self._turn(allowed_turn(self.rules.turning, QUARTER_TURNS[button]))
        elif button is Button.HOLD:
            self._hold()
        elif not falling:
            return
        elif button is Button.HARD_DROP:
            self._hard_drop(falling)
        elif button is Button.FLOOR:
            self._descend(falling, ALL_THE_WAY, soft=True)
        elif button in TO_WALL:
            while falling.shift(TO_WALL[button], self.tick):
                self._sink(falling)

    def _turn(self, quarters: int) -> None:
        if not self.falling:
            if self.handling.buffer:
                self._buffered_turn = (self._buffered_turn + quarters) % 4
        elif quarters and self.falling.turn(quarters, self.tick):
            self._cut_das()

    def _hold(self) -> None:
        if not (self.rules.pieces.hold and self.can_hold):
            return
        if self.falling:
            self._bring(self._swap(self.falling.piece.shape.letter))
        else:
            self._buffered_hold = self.handling.buffer

    def _swap(self, letter: str) -> str:
        letter, self.held, self.can_hold = self.held, letter, False
        return letter or self.queue.deal()

    def _hard_drop(self, falling: Falling) -> None:
        kind = "lock" if self.floating else self.rules.pace.hard_drop
        if kind == "off" or self.tick < self._guarded_until:
            return
        self.tally.score += falling.fall(ALL_THE_WAY, self.tick) * self.rules.scoring.hard_drop
        self.changes += 1
        if kind == "lock":
            self._lock(falling)

    def _set_handling(self, handling: Handling) -> None:
        pace = self.rules.pace
        self.handling = handling
        self._shift.das, self._shift.arr = (pace.das, pace.arr) if pace.das else handling[:2]
        self._instant_soft_drop = not handling.soft_drop and not pace.soft_drop

    def _cut_das(self) -> None:
        if self.handling.das_cut and not self.rules.pace.das:
            self._shift.wait(self.tick + self.handling.das_cut)

    # Time

    def advance(self, ticks: int) -> None:
        if self.falling and self.tick + ticks < self._due:  # as before most keys
            self.falling.progress += self._idle_pull * ticks
            self.tick += ticks
            return
        while ticks > 0 and (wait := self.next_change()):
            # Until the next change, nothing happens but that gravity builds up.
            idle = ticks if ticks < wait else wait - 1
            if self.falling:
                self.falling.progress += self._idle_pull * idle
            self.tick += idle
            ticks -= wait
            if ticks >= 0:
                self.tick += 1
                self._due = 0
                self._run_timers()

    def next_change(self) -> int | None:
        if self.end:
            return None
        self._due = self._due or self._find_due()
        return self._due - self.tick

    def _find_due(self) -> int:
        now, falling, mode = self.tick, self.falling, self.deal.mode
        if not falling:
            due = self._entry_at
        else:
            self._idle_pull = pull = self._pull(falling)
            if pull:
                due = now - (falling.progress - self._gravity) // pull
            else:
                due = NEVER if self.floating else falling.lock_at or now
            shift = self._shift
            if shift.direction and (shift.due > now or falling.can_shift(shift.direction)):
                due = min(due, shift.due)
        if mode.time_limit:
            due = min(due, self.deal.countdown + mode.time_limit)
        if mode.versus:
            next_second = (elapsed(self) // SECOND + 1) * SECOND
            due = min(due, self.deal.countdown + max(GRAVITY_MARGIN, next_second))
        return max(due, now + 1)

    def _run_timers(self) -> None:
        mode = self.deal.mode
        if mode.versus:
            self._set_gravity()
        if mode.time_limit and elapsed(self) >= mode.time_limit:
            self._finish(End.TIME_UP)
        elif self.falling:
            self._move(self.falling)
        elif self.tick >= self._entry_at:
            self._enter()
        self._settle()

    def _move(self, falling: Falling) -> None:
        now, shift = self.tick, self._shift
        if shift.ready(now) and falling.shift(shift.direction, now):
            shift.wait(now + shift.arr)
            self._sink(falling)
        self._settle()
        falling.progress += self._pull(falling)
        steps, falling.progress = divmod(falling.progress, self._gravity or ONE_TICK)
        stopped = steps > 0 and falling.grounded and not self.rules.pace.lock_delay
        self._descend(falling, steps, self._soft_dropping)
        if stopped or self._overdue(falling):
            self._lock_by_itself(falling)

    def _overdue(self, falling: Falling) -> bool:
        return falling.overdue(self.tick) and not self.floating

    def _lock_by_itself(self, falling: Falling) -> None:
        self._guarded_until = self.tick + self.handling.drop_guard
        self._lock(falling)

    def _pull(self, falling: Falling) -> int:
        """How far gravity, and soft drop with it, takes the piece in one tick."""
        pace = self.rules.pace
        if falling.grounded and pace.lock_delay:
            return 0
        if not self._soft_dropping:
            return 0 if self.floating else ONE_TICK
        if pace.soft_drop:
            return max(ONE_TICK, -(-self._gravity // pace.soft_drop))
        return ONE_TICK if falling.grounded else ONE_TICK * max(1, self.handling.soft_drop)

    def _settle(self) -> None:
        """Do what takes no time: instant gravity, instant soft drop and an ARR of 0."""
        if falling := self.falling:
            if self._soft_dropping or not self._gravity:
                self._sink(falling)
            shift = self._shift
            if not shift.arr and shift.ready(self.tick):
                while falling.shift(shift.direction, self.tick):
                    self._sink(falling)

    def _sink(self, falling: Falling) -> None:
        if not self._gravity:
            falling.fall(ALL_THE_WAY, self.tick)
        elif self._soft_dropping and self._instant_soft_drop:
            self._descend(falling, ALL_THE_WAY, soft=True)

    def _descend(self, falling: Falling, most: int, soft: bool) -> None:
        rows = falling.fall(most, self.tick)
        if rows and soft:
            self.tally.score += rows * self.rules.scoring.soft_drop
            self.changes += 1
            if falling.grounded:
                falling.progress = 0

    def _set_gravity(self) -> None:
        if self.deal.mode.versus:
            self._gravity = versus_gravity(elapsed(self))
        elif self.floating:
            self._gravity = SECOND * ONE_TICK  # for soft drop to multiply
        else:
            self._gravity = nth(self.rules.pace.gravity, self.tally.level - self.rules.levels.first)

    # A piece's life

    def _enter(self) -> None:
        letter = self.queue.deal()
        self.can_hold = True
        if self._buffered_hold:
            letter = self._swap(letter)
        quarters, self._buffered_turn, self._buffered_hold = self._buffered_turn, 0, False
        self._bring(letter, quarters)

    def _bring(self, letter: str, quarters: int = 0) -> None:
        self.changes += 1
        entry = self.piece_set.entries[letter]
        falling = Falling(self.rules, self.piece_set, self.board, entry, self.tick)
        if quarters:
            falling.turn(quarters, self.tick)
        if not self.board.fits(*falling.piece):
            if self._top_out(End.BLOCK_OUT):
                return
            falling = Falling(self.rules, self.piece_set, self.board, entry, self.tick)
        self.falling = falling
        if self.rules.pieces.first_drop:
            falling.fall(1, self.tick)
        self._cut_das()
        self._sink(falling)

    def _lock(self, falling: Falling) -> None:
        piece, pace, mode = falling.piece, self.rules.pace, self.deal.mode
        self.falling, self.placed = None, falling
        self.can_hold = True
        self.changes += 1
        if pace.soft_drop:
            self._soft_dropping = False  # or it would slam the next piece down too
        clear = self._clear_lines(falling)
        self._fight(clear)
        self._refill_dig()
        if mode.race:
            self.splits += (elapsed(self),) * (min(self.progress, mode.goal) - len(self.splits))
        if mode.goal and self.progress >= mode.goal:
            self._finish(End.GOAL)
        elif self.rules.well.lock_out and piece.y >= self.rules.well.height:
            self._top_out(End.LOCK_OUT)
        elif len(self.board.rows) > self.board.ceiling:
            self._top_out(End.GARBAGE_OUT)
        delay = nth(pace.entry_delay, piece.y) + (pace.clear_delay if clear.lines else 0)
        self._entry_at = self.tick + delay
        if not delay and not self.end:
            self._enter()

    def _clear_lines(self, falling: Falling) -> Clear:
        self.board = before = self.board.with_piece(falling.piece)
        full = [before.rows[y] for y in before.full_rows()]
        if full:
            self.board = before.cleared()
        garbage = sum([GARBAGE in row for row in full])
        clear = self.tally.lock(len(full), falling.spin, not self.board.bits, garbage)
        if full or falling.spin:
            self.feat = Feat(self.tick, clear, falling.piece, before)
        self._set_gravity()
        return clear

    def _fight(self, clear: Clear) -> None:
        versus = self.deal.mode.versus
        for rows in attacks_for(self.rules.attacks, clear):
            rows = with_margin(rows, elapsed(self)) if versus else rows
            self.attack += rows
            if (rows := self.garbage.cancel(rows)) and versus:
                self.outbox.append(Attack(rows))
        if not clear.lines and (holes := self.garbage.rising(self.tick)):
            self._raise(holes)

    def _refill_dig(self) -> None:
        if self.deal.mode.digging:
            showing = min(DIG_ROWS_SHOWING, self.rules.well.height // 2)
            wanted = min(self.deal.mode.goal, self.tally.garbage_lines + showing)
            self._raise(self.garbage.dig_holes(wanted - self.garbage.dug_in))

    def _raise(self, holes: list[int]) -> None:
        self.board = self.board.raised(holes)
        self.risen += len(holes)

    def _top_out(self, cause: End) -> bool:
        """End the game, or in a forgiving mode empty the well. True if it ended."""
        if self.deal.mode.forgiving:
            self.board = self.board.with_rows(())
        else:
            self._finish(cause)
        return self.end is not None

    def _finish(self, cause: End) -> None:
        self.end = cause
        self.falling = None
        self.changes += 1

    # Practice

    def position(self, ahead: int = 0) -> Position:
        in_hand = self.falling.piece.shape.letter if self.falling else ""
        queue = in_hand + self.queue.peek(self.rules.pieces.previews + ahead)
        return Position(self.board.rows, queue, hold=self.held)

    def edit(self, edit: Edit) -> None:
        if edit.queue:
            self.queue.replace(edit.queue)
        elif self.falling:
            self.queue.put_back(self.falling.piece.shape.letter)
        self.board, self.held = self.board.with_rows(edit.rows), edit.hold
        self.falling = self.feat = None
        self._due = 0
        self._enter()

    def set_floating(self, floating: bool) -> None:
        self.floating, self._due = floating, 0
        self.changes += 1
        self._set_gravity()
        if falling := self.falling:
            falling.progress = 0
            if falling.lock_at is not None:
                falling.lock_at = self.tick + self.rules.pace.lock_delay
        self._settle()

    # State

    def statistics(self) -> dict[str, int]:
        tally = self.tally
        return {"lines": tally.lines, "level": tally.level, "attack": self.attack} | tally.counts

    def digest(self) -> str:
        piece = ""
        if self.falling:
            shape, x, y = self.falling.piece
            piece = f"{shape.letter}{shape.state},{x},{y}"
        return (
            f"{self.tick} {self.score} {self.pieces} {self.tally.lines} {self.garbage.waiting} "
            f"{piece} {self.held} {self.queue.previews} {'/'.join(self.board.rows)}"
        )

    def snapshot(self) -> Snapshot:
        parts = self.queue, self.tally, self.garbage, self._shift
        return [
            [self.tick, self.attack, self.held, self.can_hold, self._soft_dropping],
            [self._entry_at, self._guarded_until, self._buffered_turn, self._buffered_hold],
            [part.snapshot() for part in parts],
            list(self.board.rows),
            self.falling and self.falling.snapshot(),
            list(self.handling),
            list(self.splits),
            self.end and self.end.value,
        ]

    def restore(self, snapshot: Snapshot) -> None:
        state, timers, parts, rows, falling, handling, splits, end = snapshot
        self.tick, self.attack, self.held, self.can_hold, self._soft_dropping = state
        self._entry_at, self._guarded_until, self._buffered_turn, self._buffered_hold = timers
        self.queue.restore(parts[0])
        self.tally.restore(parts[1])
        self.garbage.restore(parts[2])
        self._shift.restore(parts[3])
        self.board = self.board.with_rows(rows)
        self.falling = falling and Falling.restored(self.rules, self.piece_set, self.board, falling)
        self.splits = tuple(splits)
        self.end = end and End(end)
        self.feat = None
        self._due = 0
        self.changes += 1
        self._set_handling(Handling(*handling))
        self._set_gravity()
