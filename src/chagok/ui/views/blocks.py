"""A game of Blocks as a station."""

from chagok.blocks.game import BlocksGame, Feat
from chagok.blocks.pieces import Shape, piece_set
from chagok.blocks.rotation import Spin
from chagok.blocks.rulesets import MODERN
from chagok.core.game import End
from chagok.core.inputs import Button
from chagok.core.problem import N_
from chagok.ui.app import App
from chagok.ui.scene.game import MovingPiece, Preview, Well
from chagok.ui.scene.page import Cells, Fact, Swatch, Text, Tone
from chagok.ui.scene.themes import Theme
from chagok.ui.views.view import View

FLASH_TICKS = 12
FLASH_FRAME = 2
CALLOUT_TICKS = 100
DANGER_ROWS = 3
_LINE_CALLS = ("", N_("SINGLE"), N_("DOUBLE"), N_("TRIPLE"), N_("QUAD"))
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
    def __init__(self, app: App, game: BlocksGame) -> None:
        super().__init__(app, game, game.rules.theme)
        self.game = game
        tops = [y + shape.height for shape, _, y in game.piece_set.entries.values()]
        self._above = max(0, max(tops) - game.rules.well.height)
        self._ghost = game.rules.pieces.ghost

    def moving_piece(self) -> MovingPiece | None:
        falling = self.game.falling
        if not falling:
            return None
        shape, left, bottom = falling.piece
        letter, floor = shape.letter, falling.landing
        piece, ghost = [], []
        for x, y in shape.cells:
            piece.append((left + x, bottom + y, letter))
            ghost.append((left + x, floor + y, letter))
        return MovingPiece(tuple(piece), tuple(ghost) if self._ghost else ())

    def _previews(self, hidden: bool) -> tuple[Preview | None, Preview | None]:
        game, say, rules = self.game, self.app.say, self.game.rules.pieces
        hold = Preview(say("HOLD"), self._pieces(game.held, hidden), 1, not game.can_hold)
        queue = Preview(say("NEXT"), self._pieces(game.queue.previews, hidden), rules.previews)
        if self._upright:
            queue = queue._replace(window=(3, 4))
        return hold if rules.hold else None, queue if rules.previews else None

    def _threat(self) -> tuple[int, None]:
        return self.game.garbage.waiting, None

    def next_frame(self) -> int:
        wait, game = super().next_frame(), self.game
        if game.feat and (age := game.tick - game.feat.tick) < max(CALLOUT_TICKS, self._flash_time):
            flashing = age < self._flash_time
            return min(wait, FLASH_FRAME - age % FLASH_FRAME if flashing else CALLOUT_TICKS - age)
        return wait

    def actions(self) -> set[str]:
        rules = self.game.rules
        missing = {
            Button.HOLD: not rules.pieces.hold,
            Button.HALF_TURN: not rules.turning.half_turn,
            Button.ANTICLOCKWISE: rules.turning.ways != "both",
            Button.HARD_DROP: rules.pace.hard_drop == "off",
        }
        return self._all_but({button for button, gone in missing.items() if gone})

    def outcome(self, totals: dict[str, int]) -> tuple[Fact, ...]:
        spins = self.game.rules.turning.spins != "none"
        return self._counted({k: v for k, v in _COUNTS.items() if spins or "spin" not in k}, totals)

    def _pieces(self, letters: str, hidden: bool) -> tuple[Cells, ...]:
        shapes = self.game.piece_set.shapes
        # Previews lie flat, whichever way up the piece will appear, unless the theme has room.
        pose = (lambda s: s.width > 3) if self._upright else (lambda s: s.height > 2)
        return () if hidden else tuple([cells_of(min(shapes[c], key=pose)) for c in letters])

    @property
    def _upright(self) -> bool:
        pieces = self.game.rules.pieces
        return self.theme.upright_next and pieces.previews == 1 and not pieces.hold

    @property
    def _flash_time(self) -> int:
        return self.game.rules.pace.clear_delay or FLASH_TICKS

    def _well(self, hidden: bool) -> Well:
        game = self.game
        width, height = game.rules.size
        if hidden:
            return Well(width, height, self._above, ())
        rows, flash = game.board.rows, frozenset[tuple[int, int]]()
        feat = game.feat
        if feat and not game.end and (age := game.tick - feat.tick) < self._flash_time:
            gone = (age - age % FLASH_FRAME) * width // self._flash_time
            flash = _flash(feat, gone)
            if game.rules.pace.clear_delay and feat.clear.lines:
                # The rules wait for the clear, so the stack can be seen to wait too.
                rows = tuple(row if "." in row else "." * width for row in feat.before.rows)
        lost = game.end not in (None, End.GOAL, End.TIME_UP, End.RETIRED)
        danger = len(game.board.rows) > height - DANGER_ROWS
        return Well(width, height, self._above, rows, flash, lost, danger)

    def _facts(self) -> tuple[Fact, ...]:
        game, say = self.game, self.app.say
        tally, mode = game.tally, game.deal.mode
        if mode.versus:
            facts = [self._time(), self._attack(game.attack), self._speed()]
        elif mode.practice:
            counts = (
                (N_("Pieces"), game.pieces),
                (N_("Lines"), tally.lines),
                (N_("Attack"), game.attack),
            )
            facts = [Fact(say(label), str(count)) for label, count in counts]
        else:
            lines = f"{game.progress}/{mode.goal}" if mode.goal else str(tally.lines)
            facts = [
                self._time(),
                Fact(say("Garbage") if mode.digging else say("Lines"), lines),
                self._pace() if mode.race else Fact(say("Score"), f"{tally.score:,}"),
                Fact(say(self.theme.level_word), str(tally.level)),
                self._speed(),
            ]
        if game.rules.scoring.back_to_back > 100:
            facts.append(_streak(say("Back to back"), tally.back_to_back)._replace(brief="B2B"))
        if game.rules.scoring.combo:
            facts.append(_streak(say("Combo"), tally.combo))
        return tuple(facts)

    def _callouts(self) -> tuple[Text, ...]:
        feat, say = self.game.feat, self.app.say
        if not feat or self.game.tick - feat.tick >= CALLOUT_TICKS:
            return ()
        clear, calls = feat.clear, []
        if clear.spin:
            spin = say("{letter}-SPIN", letter=feat.piece.shape.letter)
            mini = clear.spin is Spin.MINI
            calls.append(Text(say("MINI {spin}", spin=spin) if mini else spin, Tone.ACCENT))
        if clear.lines:
            tone = Tone.ACCENT if clear.difficult else Tone.STRONG
            calls.append(Text(say(_LINE_CALLS[clear.lines]), tone))
        if clear.perfect:
            calls.append(Text(say("PERFECT CLEAR"), Tone.GOOD))
        return tuple(calls)


def _streak(label: str, count: int) -> Fact:
    return Fact(label, f"x{count}", Tone.ACCENT) if count > 0 else Fact(label, "-", Tone.DIM)


def _flash(feat: Feat, gone: int) -> frozenset[tuple[int, int]]:
    """Cleared rows light up and wipe away from the middle. A spin alone lights its piece."""
    width = feat.before.width
    if not feat.clear.lines:
        return frozenset(feat.piece.cells if gone < width // 2 else ())
    lit = [x for x in range(width) if abs(2 * x + 1 - width) >= gone]
    return frozenset([(x, y) for y in feat.before.full_rows() for x in lit])
