"""One game of Chains: what each input and each tick does."""

from enum import Enum

from chagok.chains.falling import Falling
from chagok.chains.field import Loose, grid_for
from chagok.chains.nuisance import Tray, points_for_one
from chagok.chains.pair import FreeSpace, Pair
from chagok.chains.popping import Step, next_step
from chagok.chains.queue import PairQueue
from chagok.chains.rules import NUISANCE, ChainsRules
from chagok.chains.tally import Tally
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

ALL_THE_WAY = 1000


class Phase(Enum):
    ENTRY = "entry"  # the countdown, or the wait for the next pair
    FALLING = "falling"
    SETTLING = "settling"  # loose cells fall and come to rest
    POPPING = "popping"
    NUISANCE = "nuisance"
    OVER = "over"


class ChainsGame:
    def __init__(self, rules: ChainsRules, deal: GameSetup) -> None:
        self.rules = rules
        self.deal = deal
        self.grid = grid_for(rules.well)
        self.field = self.grid.from_rows(deal.start.rows)
        self.queue = PairQueue(rules.pairs, deal.seed, deal.start.queue, not deal.mode.puzzle)
        self.tally = Tally(rules)
        self.tray = Tray(deal.seed)
        self.falling: Falling | None = None
        self.step: Step | None = None  # the latest of the chain that the last pair set off
        self.loose: list[Loose] = []  # on their way to where `field` already has them
        self.placed: Falling | None = None  # the last pair, as it locked
        self.floating = deal.mode.puzzle or deal.mode.practice
        self.phase = Phase.ENTRY
        self.phase_began = self.tick = self.changes = 0
        self.end: End | None = None
        self.outbox: list[Attack] = []
        self.splits: tuple[int, ...] = ()
        self._phase_ends = deal.countdown
        self._shift = AutoShift(0, 0)
        self._soft_dropping = False
        self._guarded_until = self._buffered_turn = 0
        self._set_handling(deal.handling)
        if not deal.countdown:
            self._enter()

    @property
    def score(self) -> int:
        return self.tally.score

    @property
    def pieces(self) -> int:
        return self.tally.pieces

    @property
    def level(self) -> int:
        risen = self.tally.popped // self.rules.pace.level_cells if self.deal.mode.levels else 0
        return max(self.deal.level, min(self.deal.level + risen, len(self.rules.pace.gravity)))

    @property
    def in_hand(self) -> bool:
        return self.falling is not None

    @property
    def gravity(self) -> int:
        """Ticks a row."""
        pace = self.rules.pace
        if self.floating:
            return NEVER
        return pace.versus_gravity if self.deal.mode.versus else nth(pace.gravity, self.level - 1)

    @property
    def points_for_one(self) -> int:
        """The score that sends one nuisance."""
        return points_for_one(self.rules.nuisance, elapsed(self) if self.deal.mode.versus else 0)

    @property
    def bursts_in(self) -> int:
        """Popping cells are seen to go two thirds of the way through their step."""
        return self.phase_began + self.rules.pace.pop * 2 // 3 - self.tick

    # Inputs

    def apply(self, event: Input) -> None:
        if self.end:
            return
        if isinstance(event, ButtonInput):
            button, stroke = event
            if button in SIDEWAYS:
                self._sideways(SIDEWAYS[button], stroke)
            elif button is Button.SOFT_DROP:
                self._soft_drop(stroke)
            elif stroke is not Stroke.RELEASE:
                self._act(button)
        elif isinstance(event, Handling):
            self._set_handling(event)
        elif isinstance(event, Attack):
            self.tray.accept(event)
            self.changes += 1
        self._settle()

    def _sideways(self, direction: int, stroke: Stroke) -> None:
        if stroke is Stroke.RELEASE:
            self._shift.release(direction, self.tick)
            return
        if self.falling:
            self.falling.shift(direction, self.tick)
        if stroke is Stroke.PRESS:
            countdown = self.deal.countdown
            self._shift.press(direction, self.tick, countdown if self.tick < countdown else None)

    def _soft_drop(self, stroke: Stroke) -> None:
        if stroke is not Stroke.TAP:
            self._soft_dropping = stroke is Stroke.PRESS
        if stroke is not Stroke.RELEASE and self.falling:
            self._push_down(self.falling)

    def _push_down(self, falling: Falling) -> None:
        self.tally.score += falling.fall(1, self.tick) * self.rules.scoring.soft_drop
        self.changes += 1
        if not falling.clearance:
            self._lock(falling)

    def _act(self, button: Button) -> None:
        falling = self.falling
        if button is Button.RETIRE:
            self._finish(End.RETIRED)
        elif button in (Button.CLOCKWISE, Button.ANTICLOCKWISE):
            self._turn(QUARTER_TURNS[button])
        elif falling and button in TO_WALL:
            while falling.shift(TO_WALL[button], self.tick):
                pass
        elif falling and button is Button.HARD_DROP:
            self._hard_drop(falling)

    def _hard_drop(self, falling: Falling) -> None:
        if self.rules.pairs.hard_drop and self.tick >= self._guarded_until:
            falling.fall(ALL_THE_WAY, self.tick)
            self._lock(falling)

    def _turn(self, quarters: int) -> None:
        if self.falling:
            if self.falling.turn(quarters, self.tick):
                self._cut_das()
        elif self.handling.buffer and self.phase is Phase.ENTRY:
            # Not sooner: a turn that was late for the last pair must not spoil the next.
            self._buffered_turn = quarters

    def _set_handling(self, handling: Handling) -> None:
        """The rules' auto-shift stands in for whatever the player has left at its default."""
        usual, pace = Handling(), self.rules.pace
        self.handling = handling
        self._shift.das = pace.das if handling.das == usual.das else handling.das
        self._shift.arr = pace.arr if handling.arr == usual.arr else handling.arr

    def _cut_das(self) -> None:
        if self.handling.das_cut:
            self._shift.wait(self.tick + self.handling.das_cut)

    # Time

    def advance(self, ticks: int) -> None:
        while ticks > 0 and (wait := self.next_change()):
            self.tick += min(wait, ticks)
            ticks -= wait
            if ticks >= 0:
                self._run_timers()

    def next_change(self) -> int | None:
        if self.end:
            return None
        due, shift = self._phase_ends, self._shift
        if falling := self.falling:
            due = self._fall_due(falling)
            if shift.direction and (shift.due > self.tick or falling.can_shift(shift.direction)):
                due = min(due, shift.due)
        if limit := self.deal.mode.time_limit:
            due = min(due, self.deal.countdown + limit)
        return max(1, due - self.tick)

    def _fall_due(self, falling: Falling) -> int:
        """When the pair next falls a row, or locks."""
        pace = self.rules.pace
        if self._soft_dropping:
            return falling.fell_at + pace.soft_drop
        if falling.landed_at is not None and pace.lock_delay and not self.floating:
            return falling.landed_at + pace.lock_delay
        return falling.fell_at + self.gravity

    def _run_timers(self) -> None:
        now, falling, limit = self.tick, self.falling, self.deal.mode.time_limit
        if limit and elapsed(self) >= limit:
            self._finish(End.TIME_UP)
        elif falling:
            self._move(falling)
        elif now >= self._phase_ends:
            self._next_phase()
        self._settle()

    def _move(self, falling: Falling) -> None:
        now, shift = self.tick, self._shift
        if shift.ready(now) and falling.shift(shift.direction, now):
            shift.wait(now + shift.arr)
        if now < self._fall_due(falling):
            return
        if self._soft_dropping:
            self._push_down(falling)
        elif not falling.fall(1, now):
            self._guarded_until = now + self.handling.drop_guard
            self._lock(falling)

    def _settle(self) -> None:
        """Do what takes no time: an ARR of 0, and the last landing that a pair is allowed."""
        if falling := self.falling:
            shift = self._shift
            if not shift.arr and shift.ready(self.tick):
                while falling.shift(shift.direction, self.tick):
                    pass
            if self.rules.pace.lock_delay and falling.landings >= self.rules.pace.landings:
                self._lock(falling)

    # From one pair to the next

    def _begin(self, phase: Phase, ticks: int) -> None:
        self.phase, self.phase_began, self._phase_ends = phase, self.tick, self.tick + ticks
        self.changes += 1

    def _next_phase(self) -> None:
        self.loose = []
        if self.phase is Phase.ENTRY:
            self._enter()
        elif self.phase is Phase.SETTLING:
            self._pop()
        elif self.phase is Phase.POPPING and self.step:
            loose = self.grid.loosened(self.field, self.step.cleared)
            self.field = self.grid.collapsed(self.field, self.step.cleared)
            if loose:
                self._let_fall(Phase.SETTLING, loose)
            else:
                self._pop()
        else:
            self._end_turn()

    def space(self) -> FreeSpace:
        return FreeSpace(self.grid.heights(self.field), self.grid.rows_kept - 1)

    def _enter(self) -> None:
        well, space = self.rules.well, self.space()
        # With no hidden row for the partner, the pair starts a row lower.
        pair = Pair(self.queue.deal(), self.rules.entry_column, well.height - 2 + well.hidden_row)
        if space.clearance(pair) < 0:
            if self._top_out():
                return
            space = self.space()
        self._begin(Phase.FALLING, 0)
        self.falling = Falling(self.rules, space, pair, self.tick)
        if self._buffered_turn:
            self.falling.turn(self._buffered_turn, self.tick)
        self._buffered_turn = 0
        self._cut_das()

    def _lock(self, falling: Falling) -> None:
        self.falling, self.placed, self.step = None, falling, None
        self.tally.pieces += 1
        self.field, loose = self.grid.dropped(self.field, falling.pair.cells)
        if self.rules.well.ending == "unfallen" and not falling.has_fallen:
            if self._top_out():
                return
            loose = []
        self._let_fall(Phase.SETTLING, [cell for cell in loose if cell.top > cell.bottom])

    def _let_fall(self, phase: Phase, loose: list[Loose]) -> None:
        pace = self.rules.pace
        rows = max([cell.top - cell.bottom for cell in loose], default=0)
        self.loose = loose
        self._begin(phase, pace.landing + (nth(pace.fall, rows - 1) if rows else 0))

    def _pop(self) -> None:
        versus, number = self.deal.mode.versus, self.step.number + 1 if self.step else 1
        step = next_step(self.grid, self.rules.scoring, self.field, number)
        if not step:
            self._end_chain()
            return
        self.step = step
        left = self.tray.offset(self.tally.pop(step, self.points_for_one))
        if left and versus:
            self.outbox.append(Attack(left, final=False))
        self._begin(Phase.POPPING, self.rules.pace.pop)

    def _end_chain(self) -> None:
        if self.step and self.deal.mode.versus:
            self.outbox.append(Attack(0, final=True))
        if self.step and not self.field:
            self.tally.all_clear = True
            self.tally.all_clears += 1
        grid = self.grid
        if columns := self.tray.falling(grid.width, self.rules.nuisance.most):
            cells = [(x, grid.rows_kept + n // grid.width, NUISANCE) for n, x in enumerate(columns)]
            self.field, loose = grid.dropped(self.field, cells)
            self._let_fall(Phase.NUISANCE, loose)
        else:
            self._end_turn()

    def _end_turn(self) -> None:
        well, deal = self.rules.well, self.deal
        filled = self.grid.heights(self.field)[self.rules.entry_column] >= well.height
        if deal.mode.puzzle and self.tally.max_chain >= deal.start.goal:
            self._finish(End.GOAL)
        elif deal.mode.puzzle and not self.queue.left:
            self._finish(End.OUT_OF_PAIRS)
        elif not (well.ending == "marked" and filled and self._top_out()):
            self._begin(Phase.ENTRY, self.rules.pace.entry)

    def _top_out(self) -> bool:
        """End the game, or in a forgiving mode empty the well. True if it ended."""
        if self.deal.mode.forgiving:
            self.field = 0
        else:
            self._finish(End.TOP_OUT)
        return self.end is not None

    def _finish(self, cause: End) -> None:
        self.end, self.falling, self.loose = cause, None, []
        self._begin(Phase.OVER, 0)

    # Practice

    def position(self, ahead: int = 0) -> Position:
        in_hand = self.falling.pair.colours if self.falling else ""
        queue = in_hand + self.queue.peek(self.rules.pairs.previews + ahead)
        return Position(self.grid.rows(self.field), queue)

    def edit(self, edit: Edit) -> None:
        if edit.queue:
            self.queue.replace(edit.queue)
        elif self.falling:
            self.queue.put_back(self.falling.pair.colours)
        self.field = self.grid.from_rows(edit.rows)
        self.falling, self.step, self.loose = None, None, []
        self._enter()

    def set_floating(self, floating: bool) -> None:
        self.floating = floating
        self.changes += 1
        if falling := self.falling:
            falling.fell_at = self.tick
            if falling.landed_at is not None:
                falling.landed_at = self.tick

    # State

    def statistics(self) -> dict[str, int]:
        tally = self.tally
        return {
            "level": self.level,
            "attack": tally.attack,
            "popped": tally.popped,
            "chains": tally.chains,
            "max_chain": tally.max_chain,
            "all_clears": tally.all_clears,
        }

    def digest(self) -> str:
        pair = "{},{},{},{}".format(*self.falling.pair) if self.falling else ""
        return (
            f"{self.tick} {self.score} {self.pieces} {self.tray.waiting} {pair} "
            f"{''.join(self.queue.previews)} {'/'.join(self.grid.rows(self.field))}"
        )

    def snapshot(self) -> Snapshot:
        parts = self.queue, self.tally, self.tray, self._shift
        return [
            [self.tick, self.field, self.phase_began, self._phase_ends],
            [self._soft_dropping, self._guarded_until, self._buffered_turn],
            [part.snapshot() for part in parts],
            self.phase.value,
            self.falling and self.falling.snapshot(),
            self.step and list(self.step),
            [list(cell) for cell in self.loose],
            list(self.handling),
            self.end and self.end.value,
        ]

    def restore(self, snapshot: Snapshot) -> None:
        state, keys, parts, phase, falling, step, loose, handling, end = snapshot
        self.tick, self.field, self.phase_began, self._phase_ends = state
        self._soft_dropping, self._guarded_until, self._buffered_turn = keys
        self.queue.restore(parts[0])
        self.tally.restore(parts[1])
        self.tray.restore(parts[2])
        self._shift.restore(parts[3])
        self.phase = Phase(phase)
        self.falling = falling and Falling.restored(self.rules, self.space(), falling)
        self.step = step and Step(*step)
        self.loose = [Loose(*cell) for cell in loose]
        self.end = end and End(end)
        self.changes += 1
        self._set_handling(Handling(*handling))
