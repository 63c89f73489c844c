"""A game of Chains as a player's area."""

from bisect import bisect_right

from chagok.chains.game import ChainsGame, Phase
from chagok.core.inputs import Button
from chagok.core.position import Cells
from chagok.core.problem import N_
from chagok.core.ticks import SECOND
from chagok.modes.mode import Mode, Stat
from chagok.ui.app import App
from chagok.ui.scene.game import BURST, FallingCells, MovingPiece, Preview, Slot, Well
from chagok.ui.scene.page import Banner, Fact, Text, Tone
from chagok.ui.views.view import View

ALL_CLEAR_TICKS = 45
DANGER_ROWS = 3
HURRY_SECONDS = 3
TRAY_SYMBOLS = (1440, 720, 360, 180, 30, 6, 1)
_COUNTS = {
    "max_chain": N_("Longest chain"),
    "chains": N_("Chains of 2 or more"),
    "popped": N_("Cells popped"),
    "all_clears": N_("All clears"),
}


def tray_symbols(nuisance: int, room: int) -> tuple[int, ...]:
    """Waiting nuisance as symbols, each by its worth, the largest first."""
    symbols: list[int] = []
    for worth in TRAY_SYMBOLS:
        count, nuisance = divmod(nuisance, worth)
        symbols += [worth] * min(count, room)
    return tuple(symbols[:room])


class ChainsView(View):
    long_queue_length = 8

    def __init__(self, app: App, game: ChainsGame, mode: Mode) -> None:
        super().__init__(app, game, mode, game.rules.theme)
        self.game = game
        # These two take a while to work out, so they are kept for as long as the field lasts.
        self._field = 0
        self._rows: tuple[str, ...] = ()
        self._landings: dict[object, tuple[Cells, Cells]] = {}

    def moving_piece(self) -> MovingPiece | None:
        """The pair in hand, or else the cells that are falling after a pop."""
        game = self.game
        if game.loose:
            # A row for each entry of the fall table that has passed.
            fallen = bisect_right(game.fall_times, game.tick - game.phase_began)
            if fallen < min(len(game.fall_times), max(c.top - c.bottom for c in game.loose)):
                cells = [(c.x, max(c.bottom, c.top - fallen), c.letter) for c in game.loose]
                return MovingPiece(tuple(cells), ())
        if not game.falling:
            return None
        pair = game.falling.pair
        if not (game.rules.pairs.ghost and self.app.settings.play.ghost):
            return MovingPiece(pair.cells, ())
        key = pair.colours, pair.x, pair.turn
        if key not in self._landings:
            self._landings[key] = self._landing(pair.cells)
        return MovingPiece(pair.cells, *self._landings[key])

    def _landing(self, cells: Cells) -> tuple[Cells, Cells]:
        """Where a pair would come to rest, and what would then pop."""
        grid = self.game.grid
        field, loose = grid.dropped(self.game.field, cells)
        ghost = tuple([(cell.x, cell.bottom, cell.letter) for cell in loose])
        return ghost, tuple(grid.cells(grid.popping(field)))

    def between_rows(self, cells: Cells) -> FallingCells:
        game, falling = self.game, self.game.falling
        if game.loose and cells:
            fallen = _rows_fallen(game.fall_times, game.tick - game.phase_began)
            loose = [(c.x, max(c.bottom, c.top - fallen), c.letter) for c in game.loose]
            return FallingCells(tuple(loose), moving=True)
        if not falling or not falling.clearance or game.floating:
            return FallingCells(cells, moving=False)
        fallen = min(1.0, (game.tick - falling.fell_at) / game.gravity)
        return FallingCells(tuple([(x, y - fallen, letter) for x, y, letter in cells]), moving=True)

    def next_frame(self) -> int:
        game, wait = self.game, super().next_frame()
        age = game.tick - game.phase_began
        if self._gauge_ticks:
            wait = min(wait, self._gauge_ticks % SECOND or SECOND)
        if game.loose:
            later = [ticks - age for ticks in game.fall_times if ticks > age]
            return min([wait, *later])
        if self._celebrating:
            return min(wait, ALL_CLEAR_TICKS - age)
        if game.phase is Phase.POPPING and game.bursts_in > 0:
            return min(wait, game.bursts_in)
        return wait

    def _missing_buttons(self) -> set[Button]:
        pairs = self.game.rules.pairs
        missing = {Button.HOLD, Button.HALF_TURN, Button.FLOOR}
        if not pairs.hard_drop:
            missing.add(Button.HARD_DROP)
        if pairs.turning == "box":
            missing.add(Button.ANTICLOCKWISE)
        return missing

    def outcome(self, totals: dict[str, int]) -> tuple[Fact, ...]:
        return self._counted(_COUNTS, totals)

    def banner(self) -> Banner | None:
        if self._celebrating:
            return Banner(self.app.say("ALL CLEAR!"), Tone.GOOD)
        return super().banner()

    @property
    def _celebrating(self) -> bool:
        """Briefly: the banner would hide the next pair on its way down."""
        game = self.game
        fresh = game.tally.all_clear and not game.field and not game.end
        return fresh and game.tick - game.phase_began < ALL_CLEAR_TICKS

    def _queue(self, hidden: bool) -> Preview | None:
        if self.long_queue:
            return self._long_queue(hidden)
        slots = self.game.rules.pairs.previews
        if not slots:
            return None
        pairs = tuple(((0, 0, pair[0]), (0, 1, pair[1])) for pair in self.game.queue.previews)
        return Preview(self.app.say("NEXT"), () if hidden else pairs, slots, window=Slot(1, 2))

    def _long_queue(self, hidden: bool) -> Preview:
        """To save room the pairs lie on their sides, as if turned clockwise once."""
        slots = self.long_queue_length
        letters = "" if hidden else self.game.queue.peek(slots)
        pairs = zip(letters[::2], letters[1::2], strict=True)
        pieces = tuple(((0, 0, pivot), (1, 0, partner)) for pivot, partner in pairs)
        return Preview(self.app.say("NEXT"), pieces, slots, window=Slot(2, 1), long=True)

    def _well(self, hidden: bool) -> Well:
        game, grid, rules = self.game, self.game.grid, self.game.rules
        mark = (rules.entry_column, grid.height - 1) if rules.well.ending == "marked" else None
        above = grid.rows_kept - grid.height
        well = Well(grid.width, grid.height, above, (), round=True, mark=mark)
        if hidden:
            return well
        if self._field != game.field:
            self._field, self._rows = game.field, grid.rows(game.field)
            self._landings.clear()
        rows, flash = self._rows, frozenset[tuple[int, int]]()
        if game.loose and self.moving_piece():  # the field has them where they will land
            rows = _with(rows, {(cell.x, cell.bottom) for cell in game.loose}, ".")
        if game.phase is Phase.POPPING:
            going = {(x, y) for x, y, _ in game.popping_cells()}
            if game.bursts_in <= 0:
                rows = _with(rows, going, BURST)
            elif self.app.host.graphics or not self.app.settings.window.reduced_motion:
                flash = frozenset(going)  # a window only startles them, but a terminal lights them
        high = grid.heights(game.field)[rules.entry_column] >= grid.height - DANGER_ROWS
        return well._replace(rows=rows, flash=flash, faded=game.lost, danger=high)

    def _tray(self) -> tuple[int, ...]:
        return tray_symbols(self.game.incoming, self.game.grid.width)

    def _own_stat(self, stat: Stat) -> tuple[Fact, ...]:
        game, say = self.game, self.app.say
        longest = Fact(say("Longest chain"), str(game.counts["max_chain"]), brief=say("Longest"))
        match stat:
            case Stat.LEVEL:
                return (Fact(say("Level"), str(game.level)),)
            case Stat.LONGEST_CHAIN:
                return (longest,)
            case Stat.TOTALS:
                return self._score(), longest
            case Stat.BATTLE:
                tone = Tone.BAD if game.incoming else Tone.DIM
                incoming = Fact(say("Incoming"), str(game.incoming), tone)
                score = [self._score()] if self._shows(Stat.SCORE) else []
                rate = [self._attack_rate()] if self._shows(Stat.SPEED) else []
                return *score, *rate, incoming, *self._gauge()
        return ()

    def _gauge(self) -> tuple[Fact, ...]:
        """Against another game: the seconds that are left in which to answer its attacks."""
        game, label = self.game, self.app.say("Falls in")
        if not (game.setup.other_games and game.setup.gathering):
            return ()
        if not game.tray.gauge:
            return (Fact(label, "-", Tone.DIM),)
        seconds = (self._gauge_ticks + SECOND - 1) // SECOND
        tone = Tone.BAD if seconds <= HURRY_SECONDS else Tone.ACCENT
        return (Fact(label, self.app.say("{seconds} s", seconds=seconds), tone),)

    @property
    def _gauge_ticks(self) -> int:
        tray = self.game.tray
        return max(0, tray.gauge_ready_at - self.game.tick) if tray.gauge else 0

    def _callouts(self) -> tuple[Text, ...]:
        game, say, calls = self.game, self.app.say, []
        if game.tally.all_clear:
            calls.append(Text(say("ALL CLEAR!"), Tone.GOOD))
        if step := game.step:
            calls += [
                Text(say("{count}-CHAIN", count=step.number), Tone.ACCENT),
                Text(f"+{step.points:,}", Tone.STRONG),
                Text(f"{step.cells * game.rules.scoring.cell} x {step.multiplier}", Tone.DIM),
            ]
        return tuple(calls)


def _with(rows: tuple[str, ...], places: set[tuple[int, int]], letter: str) -> tuple[str, ...]:
    """The rows with this letter in these places."""
    return tuple(
        "".join(letter if (x, y) in places else cell for x, cell in enumerate(row))
        for y, row in enumerate(rows)
    )


def _rows_fallen(table: tuple[int, ...], ticks: int) -> float:
    """How far a loose cell has come. The table has the ticks at which it passes each row."""
    before = 0
    for rows, due in enumerate(table):
        if ticks < due:
            return rows + (ticks - before) / (due - before)
        before = due
    return len(table)
