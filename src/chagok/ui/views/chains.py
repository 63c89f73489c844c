"""A game of Chains as a station."""

from bisect import bisect_right

from chagok.chains.game import ChainsGame, Phase
from chagok.core.game import End
from chagok.core.inputs import Button
from chagok.core.problem import N_
from chagok.ui.app import App
from chagok.ui.scene.game import BURST, MovingPiece, Preview, Well
from chagok.ui.scene.page import Banner, Cells, Fact, Text, Tone
from chagok.ui.views.view import View
from chagok.ui.views.words import LESSONS

ALL_CLEAR_TICKS = 45
DANGER_ROWS = 3
TRAY_SYMBOLS = (1440, 720, 360, 180, 30, 6, 1)
_COUNTS = {
    "max_chain": N_("Longest chain"),
    "chains": N_("Chains of 2 or more"),
    "popped": N_("Cells popped"),
    "all_clears": N_("All clears"),
}


def tray_symbols(nuisance: int, room: int) -> tuple[int, ...]:
    """Waiting nuisance as coins, the largest first."""
    symbols: list[int] = []
    for worth in TRAY_SYMBOLS:
        count, nuisance = divmod(nuisance, worth)
        symbols += [worth] * min(count, room)
    return tuple(symbols[:room])


class ChainsView(View):
    def __init__(self, app: App, game: ChainsGame) -> None:
        super().__init__(app, game, game.rules.theme)
        self.game = game
        self._rows: tuple[int, tuple[str, ...]] = 0, ()  # a field, and its letters
        self._landings: dict[object, tuple[Cells, Cells]] = {}

    def moving_piece(self) -> MovingPiece | None:
        game = self.game
        if game.loose:
            # A row for each entry of the fall table that has passed.
            fallen = bisect_right(game.rules.pace.fall, game.tick - game.phase_began)
            if fallen < min(len(game.rules.pace.fall), max(c.top - c.bottom for c in game.loose)):
                cells = [(x, max(low, top - fallen), c) for x, top, low, c in game.loose]
                return MovingPiece(tuple(cells), ())
        if not game.falling:
            return None
        pair = game.falling.pair
        if not game.rules.pairs.ghost:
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

    def next_frame(self) -> int:
        game, wait = self.game, super().next_frame()
        age = game.tick - game.phase_began
        if game.loose:
            later = [ticks - age for ticks in game.rules.pace.fall if ticks > age]
            return min([wait, *later])
        if self._celebrating:
            return min(wait, ALL_CLEAR_TICKS - age)
        if game.phase is Phase.POPPING and game.bursts_in > 0:
            return min(wait, game.bursts_in)
        return wait

    def actions(self) -> set[str]:
        pairs = self.game.rules.pairs
        missing = {Button.HOLD, Button.HALF_TURN, Button.FLOOR}
        missing |= set() if pairs.hard_drop else {Button.HARD_DROP}
        missing |= {Button.ANTICLOCKWISE} if pairs.turning == "box" else set()
        return self._all_but(missing)

    def outcome(self, totals: dict[str, int]) -> tuple[Fact, ...]:
        return self._counted(_COUNTS, totals)

    def banner(self) -> Banner | None:
        game, say = self.game, self.app.say
        if game.end is End.GOAL:
            return Banner(say("SOLVED!"), Tone.GOOD)
        if game.end is End.OUT_OF_PAIRS:
            return Banner(say("NOT YET"), Tone.BAD)
        if self._celebrating:
            return Banner(say("ALL CLEAR!"), Tone.GOOD)
        return super().banner()

    @property
    def _celebrating(self) -> bool:
        """Briefly: the banner would hide the next pair on its way down."""
        game = self.game
        fresh = game.tally.all_clear and not game.field and not game.end
        return fresh and game.tick - game.phase_began < ALL_CLEAR_TICKS

    def _previews(self, hidden: bool) -> tuple[Preview | None, Preview | None]:
        game = self.game
        pairs = tuple(((0, 0, pair[0]), (0, 1, pair[1])) for pair in game.queue.previews)
        slots = game.rules.pairs.previews
        queue = Preview(self.app.say("NEXT"), () if hidden else pairs, slots, window=(1, 2))
        return None, queue if slots else None

    def _well(self, hidden: bool) -> Well:
        game, grid, rules = self.game, self.game.grid, self.game.rules
        mark = (rules.entry_column, grid.height - 1) if rules.well.ending == "marked" else None
        well = Well(grid.width, grid.height, int(rules.well.hidden_row), (), round=True, mark=mark)
        if hidden:
            return well
        if self._rows[0] != game.field:
            self._rows = game.field, grid.rows(game.field)
            self._landings.clear()
        rows, flash = self._rows[1], frozenset[tuple[int, int]]()
        if game.loose and self.moving_piece():
            rows = _with(rows, {(cell.x, cell.bottom) for cell in game.loose}, ".")
        if game.phase is Phase.POPPING and game.step:
            going = {(x, y) for x, y, _ in grid.cells(game.step.cleared)}
            if game.bursts_in > 0:
                flash = frozenset(going)
            else:
                rows = _with(rows, going, BURST)
        high = grid.heights(game.field)[rules.entry_column] >= grid.height - DANGER_ROWS
        return well._replace(rows=rows, flash=flash, faded=game.end is End.TOP_OUT, danger=high)

    def _threat(self) -> tuple[int, tuple[int, ...]]:
        waiting = self.game.tray.waiting
        return waiting, tray_symbols(waiting, self.game.grid.width)

    def _facts(self) -> tuple[Fact, ...]:
        game, say = self.game, self.app.say
        tally, mode = game.tally, game.deal.mode
        score = Fact(say("Score"), f"{tally.score:,}")
        if mode.versus:
            waiting = game.tray.waiting
            incoming = Fact(say("Incoming"), str(waiting), Tone.BAD if waiting else Tone.DIM)
            return self._time(), score, self._attack(tally.attack), incoming
        if mode.puzzle:
            left = game.queue.left + bool(game.falling)
            goal = say("{count}-chain", count=game.deal.start.goal)
            return Fact(say("Goal"), goal, Tone.ACCENT), Fact(say("Pairs left"), str(left)), score
        longest = Fact(say("Longest chain"), str(tally.max_chain))
        if mode.practice:
            return Fact(say("Pieces"), str(game.pieces)), score, longest
        return self._time(), score, Fact(say("Level"), str(game.level)), longest, self._speed()

    def _callouts(self) -> tuple[Text, ...]:
        game, say = self.game, self.app.say
        all_clear = (Text(say("ALL CLEAR!"), Tone.GOOD),) * game.tally.all_clear
        if step := game.step:
            return (
                *all_clear,
                Text(say("{count}-CHAIN", count=step.number), Tone.ACCENT),
                Text(f"+{step.points:,}", Tone.STRONG),
                Text(f"{step.cells * game.rules.scoring.cell} x {step.multiplier}", Tone.DIM),
            )
        return all_clear

    def advice(self) -> str:
        deal = self.game.deal
        if not deal.mode.puzzle:
            return ""
        from chagok.chains.puzzles import PUZZLES

        known = deal.level <= len(PUZZLES)
        return self.app.say(LESSONS[PUZZLES[deal.level - 1].lesson][1]) if known else ""


def _with(rows: tuple[str, ...], places: set[tuple[int, int]], letter: str) -> tuple[str, ...]:
    return tuple(
        "".join(letter if (x, y) in places else cell for x, cell in enumerate(row))
        for y, row in enumerate(rows)
    )
