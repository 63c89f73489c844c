"""One game of Blocks: what each input and each tick does.

A piece's life is a loop, and the methods here follow it:

    _next_piece -> _bring -> (moves, turns, gravity) -> _lock -> rows clear -> garbage rises
         ^                                                                          |
         +------------------------- after the entry delay --------------------------+

`core/game.py` has already turned keys into moves by the time that they arrive here.
"""

from typing import NamedTuple

from chagok.blocks.board import Board
from chagok.blocks.falling import Falling
from chagok.blocks.garbage import GRAVITY_MARGIN, Garbage, attacks_for, versus_gravity, with_margin
from chagok.blocks.pieces import Piece, piece_set
from chagok.blocks.queue import PieceQueue
from chagok.blocks.rotation import Spin, allowed_turn
from chagok.blocks.rules import GARBAGE, HIDDEN_ROWS, ONE_TICK, BlocksRules
from chagok.blocks.scoring import Clear, Tally
from chagok.core import events
from chagok.core.game import ALL_THE_WAY, End, Game, GameSetup, Snapshot
from chagok.core.inputs import QUARTER_TURNS, Attack, Button, Edit, Handling, Stroke
from chagok.core.position import Position
from chagok.core.rules import FIRST_REVISION, nth
from chagok.core.ticks import NEVER, SECOND, TENTHS


class Placed(NamedTuple):
    """Where a piece locked. A `Locked` event carries one of these."""

    piece: Piece
    spin: Spin
    board: Board  # as it was without the piece


class LastClear(NamedTuple):
    """The latest clear or spin. The well shows it for a while."""

    tick: int
    clear: Clear
    piece: Piece
    before: Board  # with the piece in it and the lines not yet gone


class BlocksGame(Game):
    falling: Falling | None

    def __init__(self, rules: BlocksRules, setup: GameSetup) -> None:
        super().__init__(setup)
        self.rules = rules
        self.piece_set = piece_set(rules)
        self.board = Board(rules.well.width, rules.well.height + HIDDEN_ROWS, setup.start.rows)
        self.queue = PieceQueue(rules.pieces, setup.seed, setup.start.queue)
        self.tally = Tally(rules, setup.level, setup.mode.level_rises)
        self.garbage = Garbage(rules.attacks, rules.well.width, setup.seed)
        self.falling = None
        self.held = setup.start.hold
        self.can_hold = True
        self.last_clear: LastClear | None = None
        self._versus = setup.mode.has_opponents
        self._buffered_hold = False
        self._next_piece_at = setup.countdown
        # What `_find_next_change` last worked out. A tick of 0 means that it must look again.
        self._next_change_at = 0
        self._pull_until_then = 0
        self._set_gravity()
        self._begin()

    @property
    def score(self) -> int:
        return self.tally.score

    @property
    def pieces(self) -> int:
        return self.tally.pieces

    @property
    def level(self) -> int:
        return self.tally.level

    @property
    def incoming(self) -> int:
        return self.garbage.waiting

    @property
    def clutch(self) -> bool:
        """Whether a new piece that overlaps the stack would move up, instead of ending the game."""
        return self.rules.pieces.clutch and self.tally.streaks.combo >= 0

    @property
    def instant_gravity(self) -> bool:
        return not self._gravity

    @property
    def ticks_a_row(self) -> int:
        """How long the piece takes to fall a row by itself, rounded down."""
        return self._gravity // ONE_TICK

    @property
    def part_fallen(self) -> float:
        """How far the piece is toward the next row, from 0 to 1, for drawing it there."""
        falling = self.falling
        if not falling or falling.grounded or not self._gravity:
            return 0.0
        return min(1.0, falling.progress / self._gravity)

    # Keys

    def _use_button(self, button: Button, stroke: Stroke) -> None:
        super()._use_button(button, stroke)
        # With its resets spent, a piece that comes down late gets no second chance.
        falling = self.falling
        if falling and falling.grounded and self._overdue(falling):
            self._lock_by_itself(falling)

    def _das_and_arr(self, handling: Handling) -> tuple[int, int]:
        pace = self.rules.pace
        if pace.das:
            return pace.das * TENTHS, pace.arr * TENTHS
        return handling.das, handling.arr

    def _charged_by(self, moved: bool) -> int:
        if self.rules.pace.wall_charge and self.falling and not moved:
            return self._now
        return super()._charged_by(moved)

    def _cut_das(self) -> None:
        # Rules that have their own auto-shift leave the player no choice.
        if self.handling.das_cut and not self.rules.pace.das:
            super()._cut_das()

    def _soft_drop(self, held: bool) -> None:
        falling = self.falling
        if not falling:
            return
        if falling.grounded:
            if self.rules.pace.soft_drop:
                self._lock(falling)
            return
        self._descend(falling, ALL_THE_WAY if self._instant_soft_drop else 1, soft=True)
        if held:
            falling.progress = 0

    @property
    def _instant_soft_drop(self) -> bool:
        return not self.handling.soft_drop and not self.rules.pace.soft_drop

    def _hard_drop(self) -> None:
        kind = "lock" if self.floating else self.rules.pace.hard_drop
        if not self.falling or kind == "off":
            return
        rows = self.falling.fall(ALL_THE_WAY, self.tick)
        self.tally.score += rows * self.rules.scoring.hard_drop
        self.changes += 1
        if kind == "lock":
            self._lock(self.falling, dropped=rows)

    def _press(self, button: Button) -> None:
        if button in QUARTER_TURNS:
            self._turn(allowed_turn(self.rules.turning, QUARTER_TURNS[button]))
        elif button is Button.HOLD:
            self._hold()
        elif button is Button.FLOOR and self.falling:
            self._descend(self.falling, ALL_THE_WAY, soft=True)

    def _turn(self, quarters: int) -> None:
        if not self.falling:
            if self.handling.buffer:
                self._buffered_turn = (self._buffered_turn + quarters) % 4
        elif quarters and self.falling.turn(quarters, self.tick):
            self._emit(events.Turned(quarters))
            self._cut_das()

    def _hold(self) -> None:
        if not (self.rules.pieces.hold and self.can_hold and (self.held or self.queue.left)):
            return
        if self.falling:
            self._bring(self._swap_with_held(self.falling.piece.shape.letter))
        else:
            self._buffered_hold = self.handling.buffer

    def _swap_with_held(self, letter: str) -> str:
        """Hold this piece, and give the one to play instead."""
        was_held, self.held = self.held, letter
        self.can_hold = False
        self._emit(events.Held(letter))
        return was_held or self.queue.deal()

    # Time
    #
    # Gravity is the time that a row takes, in thousandths of a tick. Each tick adds a "pull" to
    # the piece's progress: 1,000 as a rule, and more during a soft drop. Whenever the progress
    # reaches the gravity, the piece falls a row.

    def advance(self, ticks: int) -> None:
        if self.falling and self.tick + ticks < self._next_change_at:  # as before most keys
            self.falling.progress += self._pull_until_then * ticks
            self.tick += ticks
            return
        while ticks > 0 and (wait := self.next_change()):
            # Until the next change, nothing happens but that the progress builds up.
            idle = ticks if ticks < wait else wait - 1
            if self.falling:
                self.falling.progress += self._pull_until_then * idle
            self.tick += idle
            ticks -= wait
            if ticks >= 0:
                self.tick += 1
                self._run_timers()

    def next_change(self) -> int | None:
        if self.end:
            return None
        if not self._next_change_at:
            self._next_change_at = self._find_next_change()
        return self._next_change_at - self.tick

    def _find_next_change(self) -> int:
        now, falling = self.tick, self.falling
        if not falling:
            due = self._next_piece_at
        else:
            self._pull_until_then = pull = self._pull(falling)
            if pull:
                due = now + (self._gravity - falling.progress + pull - 1) // pull  # rounded up
            elif self.floating:
                due = NEVER
            else:
                due = falling.lock_at or now
            held = self._auto_shift
            if held.direction and (held.due_tick > now or falling.can_shift(held.direction)):
                due = min(due, held.due_tick)
        if self._versus:  # late in a match, gravity grows every second
            next_second = (self.elapsed // SECOND + 1) * SECOND
            due = min(due, self.setup.countdown + max(GRAVITY_MARGIN, next_second))
        if self._mode_timer_at < due:
            due = self._mode_timer_at
        return due if due > now else now + 1

    def _run_timers(self) -> None:
        if self._versus:
            self._set_gravity()
        if self.tick >= self._mode_timer_at:
            self._run_mode_timer()
        if self.falling:
            self._move(self.falling)
        elif self.tick >= self._next_piece_at and not self.end:
            self._next_piece()
        self._settle()

    def _move(self, falling: Falling) -> None:
        """One tick of auto-shift, then of gravity, then of the lock delay."""
        self._repeat_shift()
        self._settle()
        falling.progress += self._pull(falling)
        rows, falling.progress = divmod(falling.progress, self._gravity or ONE_TICK)
        stopped = rows > 0 and falling.grounded and not self.rules.pace.lock_delay
        self._descend(falling, rows, self._soft_dropping)
        if stopped or self._overdue(falling):
            self._lock_by_itself(falling)

    def _overdue(self, falling: Falling) -> bool:
        return falling.overdue(self.tick) and not self.floating

    def _lock_by_itself(self, falling: Falling) -> None:
        self._guard_against_late_drop()
        self._lock(falling)

    def _pull(self, falling: Falling) -> int:
        """How far gravity, and soft drop with it, takes the piece in one tick."""
        pace = self.rules.pace
        if falling.grounded and pace.lock_delay:
            return 0
        if not self._soft_dropping:
            return 0 if self.floating else ONE_TICK
        if pace.soft_drop:  # enough for a row in that many ticks
            return max(ONE_TICK, (self._gravity + pace.soft_drop - 1) // pace.soft_drop)
        return ONE_TICK if falling.grounded else ONE_TICK * max(1, self.handling.soft_drop)

    def _settle(self) -> None:
        self._next_change_at = 0
        if self._soft_dropping or not self._gravity:
            self._sink()
        if not self._auto_shift.arr:
            self._slide_if_charged()

    def _sink(self) -> None:
        if not self.falling:
            return
        if not self._gravity:
            self.falling.fall(ALL_THE_WAY, self.tick)
        elif self._soft_dropping and self._instant_soft_drop:
            self._descend(self.falling, ALL_THE_WAY, soft=True)

    def _descend(self, falling: Falling, most: int, soft: bool) -> None:
        rows = falling.fall(most, self.tick)
        if rows and soft:
            self.tally.score += rows * self.rules.scoring.soft_drop
            self.changes += 1
            if falling.grounded:
                falling.progress = 0

    def _set_gravity(self) -> None:
        if self._versus:
            self._gravity = versus_gravity(self.elapsed)
        elif self.floating:
            self._gravity = SECOND * ONE_TICK  # for soft drop to multiply
        else:
            self._gravity = nth(self.rules.pace.gravity, self.level - self.rules.levels.first)

    # A piece's life

    def _next_piece(self) -> None:
        letter = self.queue.deal()
        self.can_hold = True
        if not letter:  # a limited queue has run out, which leaves only the held piece
            letter, self.held = self.held, ""
        elif self._buffered_hold and (self.held or self.queue.left):
            letter = self._swap_with_held(letter)
        quarters = self._buffered_turn
        self._buffered_turn, self._buffered_hold = 0, False
        self._bring(letter, quarters)

    def _bring(self, letter: str, quarters: int = 0) -> None:
        """Put a piece in the player's hands, already turned by so many quarters."""
        self.changes += 1
        entry = self.piece_set.entries[letter]
        start = self.board.lifted(entry) if self.clutch else entry
        falling = Falling(self.rules, self.piece_set, self.board, start, self.tick)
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
        self._sink()

    def _lock(self, falling: Falling, dropped: int = 0) -> None:
        piece, pace = falling.piece, self.rules.pace
        self.falling = None
        self.can_hold = True
        self.changes += 1
        if pace.soft_drop:
            self._soft_dropping = False  # or it would slam the next piece down too
        placed = Placed(piece, falling.spin, self.board)
        self._emit(events.Locked(piece.lettered_cells, dropped, placed))
        clear = self._clear_lines(piece, falling.spin)
        if clear.lines:
            self._attack_with(clear)
        else:
            self.raise_garbage(self.garbage.rising(self.tick))
        self.setup.mode.after_turn(self)
        if not self.end:
            self._check_height(piece, clear)
        delay = nth(pace.entry_delay, piece.y) + (pace.clear_delay if clear.lines else 0)
        self._next_piece_at = self.tick + delay
        if not delay and not self.end:
            self._next_piece()

    def _clear_lines(self, piece: Piece, spin: Spin) -> Clear:
        """Add the piece to the stack, take away the full rows, and score them."""
        self.board = before = self.board.with_piece(piece)
        full = before.full_rows()
        if full:
            self.board = before.cleared()
        garbage = len([y for y in full if GARBAGE in before.rows[y]])
        clear = self.tally.lock(Clear(len(full), spin, not self.board.bits, garbage))
        self._set_gravity()
        if full or spin:
            self.last_clear = LastClear(self.tick, clear, piece, before)
        if full:
            cells = tuple([(x, y, cell) for y in full for x, cell in enumerate(before.rows[y])])
            self._emit(
                events.Cleared(clear.lines, cells, clear.perfect, clear.combo, clear.back_to_back)
            )
        if spin:
            self._emit(events.Spun(mini=spin is Spin.MINI))
        return clear

    def _attack_with(self, clear: Clear) -> None:
        """An attack first cancels what is waiting to come in. Only the rest goes out."""
        for rows in attacks_for(self.rules.attacks, clear):
            if self._versus:
                rows = with_margin(rows, self.elapsed)
            left = self.garbage.cancel(rows, self.pieces)
            self._emit(events.AttackSent(rows, cancelled=rows - left))
            if left and self._versus:
                self.outbox.append(Attack(left))

    def _check_height(self, last: Piece, clear: Clear) -> None:
        well = self.rules.well
        # The first revision locked a piece out even if it cleared lines.
        forgiven = clear.lines and self.setup.revision > FIRST_REVISION
        if well.lock_out and last.y >= well.height and not forgiven:
            self._top_out(End.LOCK_OUT)
        elif len(self.board.rows) > self.board.ceiling:
            self._top_out(End.GARBAGE_OUT)

    def _queue_attack(self, attack: Attack) -> None:
        self.garbage.accept(attack, self.tick)

    # For modes and for practice

    def raise_garbage(self, holes: list[int]) -> None:
        """Push in a row from below for each hole. There must be no piece in hand."""
        if holes:
            self.board = self.board.raised(holes)
            self._emit(events.GarbageRose(len(holes)))

    def limit_queue(self) -> None:
        self.queue.limit_to(self.setup.start.queue)

    @property
    def pieces_left(self) -> int:
        return self.queue.left + len(self.held) + self.in_hand

    def empty_well(self) -> None:
        self.board = self.board.with_rows(())

    def fill_well(self, rows: tuple[str, ...], garbage_rows: int) -> None:
        self.board = self.board.with_rows(rows).raised(self.garbage.dig_holes(garbage_rows))
        self.garbage_at_start = self.garbage_left

    @property
    def garbage_left(self) -> int:
        return len([row for row in self.board.rows if GARBAGE in row])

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
        self.falling = self.last_clear = None
        self._next_change_at = 0
        self._emit(events.WellReplaced(self.tick))
        self._next_piece()

    def set_floating(self, floating: bool) -> None:
        self.floating = floating
        self.changes += 1
        self._set_gravity()
        if falling := self.falling:
            falling.progress = 0
            if falling.lock_at is not None:
                falling.lock_at = self.tick + self.rules.pace.lock_delay
        self._settle()

    # State

    def statistics(self) -> dict[str, int]:
        return {"lines": self.tally.lines, "level": self.level, "attack": 0} | self.counts

    def digest(self) -> str:
        piece = ""
        if self.falling:
            shape, x, y = self.falling.piece
            piece = f"{shape.letter}{shape.state},{x},{y}"
        return (
            f"{self.tick} {self.score} {self.pieces} {self.tally.lines} {self.incoming} "
            f"{piece} {self.held} {self.queue.previews} {'/'.join(self.board.rows)}"
        )

    def snapshot(self) -> Snapshot:
        return super().snapshot() | {
            "rows": list(self.board.rows),
            "falling": self.falling.snapshot() if self.falling else None,
            "queue": self.queue.snapshot(),
            "tally": self.tally.snapshot(),
            "garbage": self.garbage.snapshot(),
            "held": self.held,
            "can_hold": self.can_hold,
            "buffered_hold": self._buffered_hold,
            "next_piece_at": self._next_piece_at,
        }

    def restore(self, snapshot: Snapshot) -> None:
        super().restore(snapshot)
        self.board = self.board.with_rows(snapshot["rows"])
        self.falling = None
        if snapshot["falling"]:
            self.falling = Falling.restored(
                self.rules, self.piece_set, self.board, snapshot["falling"]
            )
        self.queue.restore(snapshot["queue"])
        self.tally.restore(snapshot["tally"])
        self.garbage.restore(snapshot["garbage"])
        self.held = snapshot["held"]
        self.can_hold = snapshot["can_hold"]
        self._buffered_hold = snapshot["buffered_hold"]
        self._next_piece_at = snapshot["next_piece_at"]
        self.last_clear = None
        self._next_change_at = 0
        self._set_gravity()
