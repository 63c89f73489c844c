"""One game of Chains: what each input and each tick does.

A turn goes through phases. The player steers only in FALLING; the others last a set time.

    ENTRY -> FALLING -> SETTLING -> NUISANCE, if any is ready -> ENTRY
                         ^    |
                         |    v   for as long as four of a colour touch
                        POPPING

`core/game.py` has already turned keys into moves by the time that they arrive here.
"""

from enum import Enum

from chagok.chains.falling import Falling
from chagok.chains.field import Loose, grid_for
from chagok.chains.nuisance import Tray, points_for_one
from chagok.chains.pair import FreeSpace, Pair
from chagok.chains.popping import Step, next_step
from chagok.chains.queue import PairQueue
from chagok.chains.rules import NUISANCE, USUAL_HANDLING, ChainsRules
from chagok.chains.tally import Tally
from chagok.core import events
from chagok.core.game import ALL_THE_WAY, End, Game, GameSetup, Snapshot
from chagok.core.inputs import QUARTER_TURNS, Attack, Button, Edit, Handling
from chagok.core.position import Cells, Position
from chagok.core.rules import FIRST_REVISION, nth
from chagok.core.ticks import NEVER, TENTHS

_COUNTED = ("attack", "chains", "max_chain", "all_clears")


class Phase(Enum):
    ENTRY = "entry"  # the countdown, or the wait for the next pair
    FALLING = "falling"
    SETTLING = "settling"  # loose cells fall and come to rest
    POPPING = "popping"
    NUISANCE = "nuisance"
    OVER = "over"


class ChainsGame(Game):
    falling: Falling | None

    def __init__(self, rules: ChainsRules, setup: GameSetup) -> None:
        super().__init__(setup)
        self.rules = rules
        self.grid = grid_for(rules.well)
        self.field = self.grid.from_rows(setup.start.rows)
        self.queue = PairQueue(rules.pairs, setup.seed, setup.start.queue)
        self.tally = Tally(rules)
        self.tray = Tray(setup.seed)
        self.falling = None
        self.step: Step | None = None  # the latest of the chain that the last pair set off
        self.landed = 0  # the field as the last pair left it, before anything popped
        self.loose: list[Loose] = []  # on their way to where `field` already has them
        self.phase = Phase.ENTRY
        self.phase_began = 0
        self._phase_ends = setup.countdown
        self._versus = setup.mode.has_opponents
        self._begin()

    @property
    def score(self) -> int:
        return self.tally.score

    @property
    def pieces(self) -> int:
        return self.tally.pieces

    @property
    def level(self) -> int:
        pace = self.rules.pace
        if not self.setup.mode.level_rises:
            return self.setup.level
        return min(self.setup.level + self.tally.popped // pace.level_cells, len(pace.gravity))

    @property
    def incoming(self) -> int:
        return self.tray.waiting

    @property
    def gravity(self) -> int:
        """Ticks a row."""
        pace = self.rules.pace
        if self.floating:
            return NEVER
        return pace.versus_gravity if self._versus else nth(pace.gravity, self.level - 1)

    @property
    def points_for_one(self) -> int:
        """The score that sends one nuisance. It falls late in a match."""
        return points_for_one(self.rules.nuisance, self.elapsed if self._versus else 0)

    @property
    def bursts_in(self) -> int:
        """Ticks until popping cells are seen to go, two thirds of the way through their step."""
        return self.phase_began + self.rules.pace.pop * 2 // 3 - self.tick

    @property
    def fall_times(self) -> tuple[int, ...]:
        """The ticks that the cells that are now loose take to fall 1, 2... rows."""
        pace = self.rules.pace
        if self.phase is Phase.SETTLING and self.step and pace.fall_after_pop:
            return tuple([rows * pace.fall_after_pop for rows in range(1, self.grid.rows_kept)])
        return pace.fall

    def space(self) -> FreeSpace:
        """Where a pair can be, as the field stands."""
        return FreeSpace(self.grid.heights(self.field), self.grid.rows_kept - 1)

    # Keys

    def _das_and_arr(self, handling: Handling) -> tuple[int, int]:
        """The rules' auto-shift stands in for whatever the player has left at its default."""
        # In the first revision, Chains had to share the handling of Blocks.
        usual = Handling() if self.setup.revision == FIRST_REVISION else USUAL_HANDLING
        pace = self.rules.pace
        das = pace.das * TENTHS if handling.das == usual.das else handling.das
        arr = pace.arr * TENTHS if handling.arr == usual.arr else handling.arr
        return das, arr

    def _soft_drop(self, held: bool) -> None:
        if self.falling:
            self._push_down(self.falling)

    def _push_down(self, falling: Falling) -> None:
        self.tally.score += falling.fall(1, self.tick) * self.rules.scoring.soft_drop
        self.changes += 1
        if not falling.clearance:
            self._lock(falling)

    def _hard_drop(self) -> None:
        if self.falling and self.rules.pairs.hard_drop:
            rows = self.falling.fall(ALL_THE_WAY, self.tick)
            self._lock(self.falling, dropped=rows)

    def _press(self, button: Button) -> None:
        if button not in (Button.CLOCKWISE, Button.ANTICLOCKWISE):
            return
        quarters = QUARTER_TURNS[button]
        if self.falling:
            if self.falling.turn(quarters, self.tick):
                self._emit(events.Turned(quarters))
                self._cut_das()
        elif self.handling.buffer and self.phase is Phase.ENTRY:
            # Not sooner: a turn that was late for the last pair must not spoil the next.
            self._buffered_turn = quarters

    # Time

    def advance(self, ticks: int) -> None:
        while ticks > 0 and (wait := self.next_change()):
            passing = min(wait, ticks)
            if self.phase is Phase.POPPING and 0 < self.bursts_in <= passing:
                self._emit(events.Burst(self.popping_cells()))
            self.tick += passing
            ticks -= wait
            if ticks >= 0:
                self._run_timers()

    def next_change(self) -> int | None:
        if self.end:
            return None
        due, held = self._phase_ends, self._auto_shift
        if falling := self.falling:
            due = self._fall_due(falling)
            if held.direction and (held.due_tick > self.tick or falling.can_shift(held.direction)):
                due = min(due, held.due_tick)
        return max(1, min(due, self._mode_timer_at) - self.tick)

    def _fall_due(self, falling: Falling) -> int:
        """When the pair next falls a row, or locks."""
        pace = self.rules.pace
        if self._soft_dropping:
            return falling.fell_at + pace.soft_drop
        if falling.landed_at is not None and pace.lock_delay and not self.floating:
            return falling.landed_at + pace.lock_delay
        return falling.fell_at + self.gravity

    def _run_timers(self) -> None:
        if self.tick >= self._mode_timer_at:
            self._run_mode_timer()
        if self.falling:
            self._move(self.falling)
        elif self.tick >= self._phase_ends and not self.end:
            self._next_phase()
        self._settle()

    def _move(self, falling: Falling) -> None:
        """One tick of auto-shift, and then of gravity."""
        self._repeat_shift()
        if self.tick < self._fall_due(falling):
            return
        if self._soft_dropping:
            self._push_down(falling)
        elif not falling.fall(1, self.tick):
            self._guard_against_late_drop()
            self._lock(falling)

    def _sink(self) -> None:
        """A pair never falls in no time."""

    def _settle(self) -> None:
        if not self._auto_shift.arr:
            self._slide_if_charged()
        pace = self.rules.pace
        if self.falling and pace.lock_delay and self.falling.landings >= pace.landings:
            self._lock(self.falling)  # it has used up its landings

    # From one pair to the next

    def _start_phase(self, phase: Phase, ticks: int) -> None:
        self.phase = phase
        self.phase_began, self._phase_ends = self.tick, self.tick + ticks
        self.changes += 1

    def _next_phase(self) -> None:
        self.loose = []
        if self.phase is Phase.ENTRY:
            self._next_piece()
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

    def _next_piece(self) -> None:
        well = self.rules.well
        # With no hidden row for the partner, the pair starts a row lower.
        row = well.height - 1 if well.hidden_row else well.height - 2
        pair, space = Pair(self.queue.deal(), self.rules.entry_column, row), self.space()
        if space.clearance(pair) < 0:
            if self._top_out(End.TOP_OUT):
                return
            space = self.space()
        self._start_phase(Phase.FALLING, 0)
        self.falling = Falling(self.rules, space, pair, self.tick)
        if self._buffered_turn:
            self.falling.turn(self._buffered_turn, self.tick)
        self._buffered_turn = 0
        self._cut_das()

    def _lock(self, falling: Falling, dropped: int = 0) -> None:
        self.falling = self.step = None
        self.tally.pieces += 1
        self._emit(events.Locked(falling.pair.cells, dropped, falling.pair))
        self.field, loose = self.grid.dropped(self.field, falling.pair.cells)
        self.landed = self.field
        if self.rules.well.ending == "unfallen" and not falling.has_fallen:
            if self._top_out(End.TOP_OUT):
                return
            loose = []
        self._let_fall(Phase.SETTLING, [cell for cell in loose if cell.top > cell.bottom])

    def _let_fall(self, phase: Phase, loose: list[Loose]) -> None:
        rows = max([cell.top - cell.bottom for cell in loose], default=0)
        self.loose, self.phase = loose, phase
        falling = nth(self.fall_times, rows - 1) if rows else 0
        self._start_phase(phase, falling + self.rules.pace.landing)

    def _pop(self) -> None:
        """Begin the chain's next step, if there is one."""
        number = self.step.number + 1 if self.step else 1
        step = next_step(self.grid, self.rules.scoring, self.field, number)
        if not step:
            self._end_chain()
            return
        self.step = step
        self._emit(events.ChainStep(number, self.popping_cells(), step.points))
        made = self.tally.pop(step, self.points_for_one)
        left = self.tray.offset(made)
        if made:
            self._emit(events.AttackSent(made, cancelled=made - left))
        if left and self._versus:
            self.outbox.append(Attack(left, final=False))
        self._start_phase(Phase.POPPING, self.rules.pace.pop)

    def popping_cells(self) -> Cells:
        """While a step pops, the cells that it takes away."""
        return self.grid.cells_at(self.field, self.step.cleared) if self.step else ()

    def _end_chain(self) -> None:
        if self.step and self._versus:
            self.outbox.append(Attack(0, final=True))  # so that what it has sent can fall
        if self.step and not self.field:
            self.tally.all_clear = True
            self._emit(events.AllClear(self.step.number))
        grid = self.grid
        if columns := self.tray.falling(grid.width, self.rules.nuisance.most, self.tick):
            cells = [(x, grid.rows_kept + n // grid.width, NUISANCE) for n, x in enumerate(columns)]
            self.field, loose = grid.dropped(self.field, cells)
            self._emit(events.NuisanceFell(len(loose)))
            self._let_fall(Phase.NUISANCE, loose)
        else:
            self._end_turn()

    def _end_turn(self) -> None:
        self.setup.mode.after_turn(self)
        if not self.end and self._mark_is_filled():
            self._top_out(End.TOP_OUT)
        if not self.end:
            self._start_phase(Phase.ENTRY, self.rules.pace.entry)

    def _mark_is_filled(self) -> bool:
        well = self.rules.well
        height = self.grid.heights(self.field)[self.rules.entry_column]
        return well.ending == "marked" and height >= well.height

    def _queue_attack(self, attack: Attack) -> None:
        if attack.sender in self.setup.other_games and self.setup.gathering:
            self.tray.gather(attack.amount, self.tick, self.setup.gathering)
        else:
            self.tray.accept(attack)

    # For modes and for practice

    def finish(self, cause: End) -> None:
        super().finish(cause)
        self.loose = []
        self._start_phase(Phase.OVER, 0)

    def fill_well(self, rows: tuple[str, ...], garbage_rows: int) -> None:
        self.field = self.grid.from_rows((NUISANCE * self.grid.width,) * garbage_rows + rows)
        self.garbage_at_start = self.garbage_left

    @property
    def garbage_left(self) -> int:
        return self.grid.nuisance_count(self.field)

    def limit_queue(self) -> None:
        self.queue.limit_to(self.setup.start.queue)

    @property
    def pieces_left(self) -> int:
        return self.queue.left + self.in_hand

    def empty_well(self) -> None:
        self.field = 0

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
        self.falling = self.step = None
        self.loose = []
        self._emit(events.WellReplaced(self.tick))
        self._next_piece()

    def set_floating(self, floating: bool) -> None:
        self.floating = floating
        self.changes += 1
        if falling := self.falling:
            falling.fell_at = self.tick
            if falling.landed_at is not None:
                falling.landed_at = self.tick

    # State

    def statistics(self) -> dict[str, int]:
        counted = {name: self.counts[name] for name in _COUNTED}
        return {"level": self.level, "popped": self.tally.popped} | counted

    def digest(self) -> str:
        pair = "{},{},{},{}".format(*self.falling.pair) if self.falling else ""
        return (
            f"{self.tick} {self.score} {self.pieces} {self.incoming} {pair} "
            f"{''.join(self.queue.previews)} {'/'.join(self.grid.rows(self.field))}"
        )

    def snapshot(self) -> Snapshot:
        return super().snapshot() | {
            "field": self.field,
            "falling": self.falling.snapshot() if self.falling else None,
            "queue": self.queue.snapshot(),
            "tally": self.tally.snapshot(),
            "tray": self.tray.snapshot(),
            "step": list(self.step) if self.step else None,
            "loose": [list(cell) for cell in self.loose],
            "phase": self.phase.value,
            "phase_began": self.phase_began,
            "phase_ends": self._phase_ends,
        }

    def restore(self, snapshot: Snapshot) -> None:
        super().restore(snapshot)
        self.field = snapshot["field"]
        self.landed = 0  # only tasks ask for it, and they go back only to the start of a turn
        self.falling = None
        if snapshot["falling"]:
            self.falling = Falling.restored(self.rules, self.space(), snapshot["falling"])
        self.queue.restore(snapshot["queue"])
        self.tally.restore(snapshot["tally"])
        self.tray.restore(snapshot["tray"])
        self.step = Step(*snapshot["step"]) if snapshot["step"] else None
        self.loose = [Loose(*cell) for cell in snapshot["loose"]]
        self.phase = Phase(snapshot["phase"])
        self.phase_began = snapshot["phase_began"]
        self._phase_ends = snapshot["phase_ends"]
