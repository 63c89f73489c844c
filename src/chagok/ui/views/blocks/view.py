"""A game of Blocks as a player's area."""

from collections.abc import Callable
from operator import attrgetter

from chagok.blocks.game import BlocksGame, LastClear
from chagok.blocks.pieces import Shape, piece_set
from chagok.blocks.rulesets import MODERN
from chagok.core.inputs import Button
from chagok.core.position import Cells
from chagok.core.problem import N_
from chagok.modes.mode import Figure, Mode, Stat
from chagok.ui.app import App
from chagok.ui.scene.game import FallingCells, Feat, MovingPiece, Preview, Slot, Well
from chagok.ui.scene.page import Fact, Swatch, Text, Tone
from chagok.ui.scene.themes import Theme, with_own_pieces
from chagok.ui.views.blocks.feats import feat_of
from chagok.ui.views.view import View

FLASH_TICKS = 12
FLASH_FRAME = 2  # ticks between the pictures of a flash
FLASH_GAP = 21  # ticks, so that there are never more than three flashes in a second
CALLOUT_TICKS = 70
DANGER_ROWS = 4
QUEUE_ROWS = 16  # the most that the previews of a rule file's pieces take, to fit a small terminal
_COUNTS = {
    "single": N_("Singles"),
    "double": N_("Doubles"),
    "triple": N_("Triples"),
    "quad": N_("Quads"),
    "spin": N_("T-spins"),
    "mini_spin": N_("Mini spins"),
    "perfect_clear": N_("Perfect clears"),
    "max_combo": N_("Longest combo"),
    "max_back_to_back": N_("Back to back"),
}


def cells_of(shape: Shape) -> Cells:
    return tuple([(x, y, shape.letter) for x, y in shape.cells])


def swatch(theme: Theme) -> Swatch:
    return Swatch(tuple(cells_of(shapes[0]) for shapes in piece_set(MODERN).shapes.values()), theme)


class BlocksView(View):
    long_queue_length = 12  # four rows take ten pieces, and hold gives a choice of more

    def __init__(self, app: App, game: BlocksGame, mode: Mode) -> None:
        super().__init__(app, game, mode, game.rules.theme)
        self.game = game
        tops = [y + shape.height for shape, _, y in game.piece_set.entries.values()]
        self._above = max(0, max(tops) - game.rules.well.height)
        if self._above > 2 and game.rules.pieces.first_drop:
            self._above -= 1  # it leaves that row at once, and a small terminal has none to spare
        self._ghost = game.rules.pieces.ghost
        self._flashed_at = -FLASH_GAP
        self._last_feat: Feat | None = None
        own = game.rules.pieces.own
        self._own_colours = tuple((piece.letter, int(piece.colour[1:], 16)) for piece in own)
        self._slot, self._previews = Slot(4, 2), game.rules.pieces.previews
        if own:
            sizes = [piece.size for piece in own]
            self._slot = Slot(max(4, *map(max, sizes)), max(2, *map(min, sizes)))
            self._previews = min(self._previews, max(1, QUEUE_ROWS // (self._slot.height + 1)))

    @property
    def theme(self) -> Theme:
        theme = super().theme
        return with_own_pieces(theme, self._own_colours) if self._own_colours else theme

    def moving_piece(self) -> MovingPiece | None:
        falling = self.game.falling
        if not falling:
            return None
        shape, left, bottom = falling.piece
        letter, floor = shape.letter, falling.landing
        piece, ghost = [], []  # one plain loop, since this runs after every key
        for x, y in shape.cells:
            piece.append((left + x, bottom + y, letter))
            ghost.append((left + x, floor + y, letter))
        has_ghost = self._ghost and self.app.settings.play.ghost
        return MovingPiece(tuple(piece), tuple(ghost) if has_ghost else ())

    def between_rows(self, cells: Cells) -> FallingCells:
        game, fallen = self.game, self.game.part_fallen
        moving = bool(game.falling and not game.falling.grounded and not game.floating)
        return FallingCells(tuple([(x, y - fallen, letter) for x, y, letter in cells]), moving)

    def _hold(self, hidden: bool) -> Preview | None:
        game = self.game
        if not game.rules.pieces.hold:
            return None
        held = self._pieces(game.held, hidden)
        return Preview(self.app.say("HOLD"), held, 1, not game.can_hold, self._slot)

    def _queue(self, hidden: bool) -> Preview | None:
        queue = self.game.queue
        slots = self.long_queue_length if self.long_queue else self._previews
        if not slots:
            return None
        letters = queue.peek(slots) if self.long_queue else queue.previews[:slots]
        return Preview(
            self.app.say("NEXT"),
            self._pieces(letters, hidden),
            slots,
            window=Slot(3, 4) if self._upright else self._slot,
            bag_starts=queue.bag_starts(slots) if self.marks_bags and not hidden else (),
            long=self.long_queue,
        )

    def next_frame(self) -> int:
        wait, game = super().next_frame(), self.game
        if not game.last_clear:
            return wait
        age = game.tick - game.last_clear.tick
        if age < self._flash_time:
            return min(wait, FLASH_FRAME - age % FLASH_FRAME)
        return min(wait, CALLOUT_TICKS - age) if age < CALLOUT_TICKS else wait

    def _missing_buttons(self) -> set[Button]:
        rules = self.game.rules
        has = {
            Button.HOLD: rules.pieces.hold,
            Button.HALF_TURN: rules.turning.half_turn,
            Button.ANTICLOCKWISE: rules.turning.ways == "both",
            Button.HARD_DROP: rules.pace.hard_drop != "off",
        }
        return {button for button in has if not has[button]}

    def outcome(self, totals: dict[str, int]) -> tuple[Fact, ...]:
        spins = self.game.rules.turning.spins != "none"
        return self._counted({k: v for k, v in _COUNTS.items() if spins or "spin" not in k}, totals)

    def _pieces(self, letters: str, hidden: bool) -> tuple[Cells, ...]:
        shapes = self.game.piece_set.shapes
        # Previews lie flat, whichever way up the piece will appear, unless the theme has room.
        pose: Callable[[Shape], int]
        pose = (lambda s: s.width > 3) if self._upright else (lambda s: s.height > 2)
        if self._own_colours:
            pose = attrgetter("height")
        return () if hidden else tuple([cells_of(min(shapes[c], key=pose)) for c in letters])

    @property
    def _upright(self) -> bool:
        pieces = self.game.rules.pieces
        only_one = pieces.previews == 1 and not pieces.hold and not self.long_queue
        return self.theme.upright_next and only_one and not pieces.own

    @property
    def _flash_time(self) -> int:
        return self.game.rules.pace.clear_delay or FLASH_TICKS

    def _well(self, hidden: bool) -> Well:
        game = self.game
        width, height = game.rules.size
        if hidden:
            return Well(width, height, self._above, ())
        rows, flash = game.board.rows, frozenset[tuple[int, int]]()
        last = game.last_clear
        if last and not game.end and (age := game.tick - last.tick) < self._flash_time:
            gone = (age - age % FLASH_FRAME) * width // self._flash_time
            if self._may_flash(last.tick):
                flash = _flash(last, gone)
            if game.rules.pace.clear_delay and last.clear.lines:
                # The rules wait for the clear, so the stack can be seen to wait too.
                rows = tuple(row if "." in row else "." * width for row in last.before.rows)
        danger = len(game.board.rows) + game.incoming > height - min(DANGER_ROWS, height // 4)
        return Well(width, height, self._above, rows, flash, game.lost, danger)

    def _may_flash(self, cleared_at: int) -> bool:
        """Not for a clear that comes too soon after the last one that flashed."""
        if not 0 < cleared_at - self._flashed_at < FLASH_GAP:
            self._flashed_at = cleared_at
        return self._flashed_at == cleared_at and not self.app.settings.window.reduced_motion

    def _own_stat(self, stat: Stat) -> tuple[Fact, ...]:
        game, say = self.game, self.app.say
        lines = Fact(say("Lines"), str(game.tally.lines))
        match stat:
            case Stat.LINES:
                return (lines,)
            case Stat.LEVEL:
                return (Fact(say(self.theme.level_word), str(game.level)),)
            case Stat.TOTALS:
                return lines, Fact(say("Attack"), str(game.attack))
            case Stat.BATTLE:
                return (self._attack_rate(), self._speed()) if self._shows(Stat.SPEED) else ()
        return ()

    def _facts(self, lead: Stat | Figure | None) -> tuple[Fact, ...]:
        """In every mode, the streaks that these rules pay for come last."""
        say, scoring, streaks = self.app.say, self.game.rules.scoring, self.game.tally.streaks
        facts = list(super()._facts(lead))
        if not self.app.settings.play.figures.streaks:
            return tuple(facts)
        if scoring.back_to_back > 100:
            facts.append(_streak(say("Back to back"), streaks.back_to_back)._replace(brief="B2B"))
        if scoring.combo:
            facts.append(_streak(say("Combo"), streaks.combo))
        return tuple(facts)

    def _fresh_feat(self) -> Feat | None:
        """It is worked out once, so that it stays where it first appeared."""
        game, last = self.game, self.game.last_clear
        if not last or game.tick - last.tick >= CALLOUT_TICKS or game.end:
            return None
        if not self._last_feat or self._last_feat.tick != last.tick:
            self._last_feat = feat_of(self.app, game, last)
        return self._last_feat

    def _has_room_for(self, feat: Feat) -> bool:
        return len(self.game.board.rows) <= feat.row - len(feat.notes)

    def _feat(self) -> Feat | None:
        feat = self._fresh_feat()
        return feat if feat and self._has_room_for(feat) else None

    def _callouts(self) -> tuple[Text, ...]:
        """A feat that would cover the stack is announced beside the well instead."""
        feat = self._fresh_feat()
        return (Text(feat.title, Tone.ACCENT),) if feat and not self._has_room_for(feat) else ()


def _streak(label: str, count: int) -> Fact:
    return Fact(label, f"x{count}", Tone.ACCENT) if count > 0 else Fact(label, "-", Tone.DIM)


def _flash(last: LastClear, gone: int) -> frozenset[tuple[int, int]]:
    """Cleared rows light up and wipe away from the middle. A spin alone lights its piece."""
    width = last.before.width
    if not last.clear.lines:
        return frozenset(last.piece.cells if gone < width // 2 else ())
    lit = [x for x in range(width) if abs(2 * x + 1 - width) >= gone]
    return frozenset([(x, y) for y in last.before.full_rows() for x in lit])
