"""One player's game under TETR.IO's rules, from the keys and attacks in the file.

Time passes in frames, and a key comes part of the way through one. Each stretch of time, from one
key to the next or to the end of the frame, first repeats a held direction and then lets the piece
fall:

    frame 20          left (20.3)           hard drop (20.8)           frame 21
       |-- shift, fall --|---- shift, fall ----|------ shift, fall ------|

Whatever happens is noted in `steps`, for a well of ours to follow.
"""

from typing import NamedTuple

from chagok.blocks.board import Board
from chagok.blocks.pieces import Piece, PieceSet
from chagok.blocks.rotation import Spin
from chagok.blocks.rules import GARBAGE, HIDDEN_ROWS
from chagok.blocks.scoring import Clear
from chagok.core.inputs import QUARTER_TURNS, SIDEWAYS, Attack, Button, ButtonInput, Input, Stroke
from chagok.core.slices import Sliced
from chagok.core.steps import Coming, HoldPiece, LockPiece, PieceAt
from chagok.core.ticks import SECOND
from chagok.tetrio.events import Event, Incoming, Key
from chagok.tetrio.falling import Falling
from chagok.tetrio.file import Player
from chagok.tetrio.garbage import GarbageQueue
from chagok.tetrio.options import INSTANT_SOFT_DROP
from chagok.tetrio.randomiser import bags
from chagok.tetrio.shifting import Shifting
from chagok.tetrio.tally import Tally

PIECES_AHEAD = 42  # somebody who takes over or tries again gets at least so many of the real ones
FRAMES_A_SLICE = 120
_SAFE_LOCK = 7  # stretches of time in which a hard drop is ignored
_INSTANT = 400  # rows a frame


class Placement(NamedTuple):
    frame: int
    piece: Piece
    spin: Spin
    lines: int
    attack: int


class Well:
    """Go through `play`, and then read `steps`, `placements` and `tally`."""

    def __init__(
        self, player: Player, pieces: PieceSet, played: str, seats: dict[int, int]
    ) -> None:
        """`seats` has the seat for each `gameid`."""
        self._player, self._pieces, self._seats = player, pieces, seats
        self._options = options = player.options
        self.steps: list[tuple[int, Input]] = []  # each after its frame
        self.placements: list[Placement] = []
        self.tally = Tally(options)
        self.frame = 0
        self.blocked = False  # a new piece had no room, which ends the game
        self._subframe = 0.0
        self._board = Board(options.boardwidth, options.boardheight + HIDDEN_ROWS)
        self._garbage = GarbageQueue(options, played)
        self._shifting = Shifting(options.handling)
        self._bags, self._coming = bags(options), ""
        self._held, self._can_hold = "", True
        self._keys_down: set[Button] = set()
        self._gravity = self.tally.level_gravity() if options.levels else options.g
        self._garbage_cap = options.garbagecap
        self._safe_lock = 0
        self._noted: tuple[int, int, int, Spin] | None = None
        self._fill_queue()
        self.first_pieces = Coming(self._coming)
        self._falling = Falling(options, pieces, self._board, pieces.entries[self._deal()])
        self._settle_new_piece()

    def play(self) -> Sliced[None]:
        for number, event in enumerate(self._player.events):
            if event.frame > self.frame or number % FRAMES_A_SLICE == 0:
                yield from self._run_to(event.frame)
            if self.blocked:
                return
            self._take(event)
            self._note_piece()
        yield from self._run_to(self._player.frames + 1)

    # Time

    def _run_to(self, frame: int) -> Sliced[None]:
        options = self._options
        while self.frame < frame and not self.blocked:
            self.frame += 1
            self._pass(1 - self._subframe)
            self._subframe = 0
            if self.frame > options.gmargin:
                self._gravity += options.gincrease / SECOND
            if self.frame > options.garbagemargin:
                self.tally.multiplier += options.garbageincrease / SECOND
            if self.frame > options.garbagecapmargin:
                self._garbage_cap += options.garbagecapincrease / SECOND
            if self.frame % FRAMES_A_SLICE == 0:
                yield

    def _pass(self, frames: float) -> None:
        if self._shifting.direction:
            for _ in range(self._shifting.repeats(frames)):
                if not self._shift(self._shifting.direction):
                    break
        if self._safe_lock:
            self._safe_lock -= 1
        self._fall(frames)
        self._note_piece()

    def _fall(self, frames: float) -> None:
        falling = self._falling
        if falling.grounded and falling.out_of_resets:
            self._lock_by_itself()
            return
        rows = self._gravity * frames
        soft, factor = Button.SOFT_DROP in self._keys_down, self._options.handling.sdf
        if soft and factor == INSTANT_SOFT_DROP:
            rows = _INSTANT * frames
        elif soft:
            rows = max(rows * factor, 0.05 * factor)  # however short the time
        rows += 0.5 * frames * falling.turns_too_many
        start = falling.piece.y
        while rows > 0 and falling.fall(min(1, rows)):
            rows -= min(1, rows)
        if soft:
            self.tally.score += start - falling.piece.y
        if rows > 0:  # the ground has stopped it
            falling.rested += frames
            if falling.rested > self._options.locktime or falling.out_of_resets:
                self._lock_by_itself()

    @property
    def _sinks(self) -> bool:
        """Whether the piece reaches the ground before it can be moved again."""
        options = self._options
        instant = self._gravity > options.boardheight and options.gravitymay20g
        if Button.SOFT_DROP not in self._keys_down:
            return instant
        factor = options.handling.sdf
        is_fast = factor == INSTANT_SOFT_DROP or self._gravity * factor > options.boardheight
        return is_fast and (instant or options.handling.may20g)

    # Keys and attacks

    def _take(self, event: Event) -> None:
        if isinstance(event, Key):
            if event.subframe > self._subframe:
                self._pass(event.subframe - self._subframe)
                self._subframe = event.subframe
            if not self.blocked:
                self._key(event)
        elif not isinstance(event, Incoming):
            self._garbage.targets = event.players
        elif event.confirmed:
            self._garbage.confirm(event)
        elif rows := self._garbage.receive(event):
            self._note(Attack(rows, sender=self._seats.get(event.sender, 0)))

    def _key(self, key: Key) -> None:
        button, options = key.button, self._options
        if not key.down:
            self._keys_down.discard(button)
            if button in SIDEWAYS:
                self._shifting.release(SIDEWAYS[button])
            return
        self._keys_down.add(button)
        self._note(ButtonInput(button, Stroke.TAP))  # only so that keys can be counted
        if button in SIDEWAYS:
            self._shifting.press(SIDEWAYS[button], key.charged)
            self._shift(SIDEWAYS[button])
        elif button in QUARTER_TURNS and (button is not Button.HALF_TURN or options.allow180):
            self._turn(QUARTER_TURNS[button])
        elif button is Button.HOLD and self._can_hold and options.display_hold:
            self._hold()
        elif button is Button.HARD_DROP and options.allow_harddrop and not self._safe_lock:
            start = self._falling.piece.y
            self._falling.sink()
            self._lock(self.frame, dropped=start - self._falling.piece.y)

    def _shift(self, direction: int) -> bool:
        return self._falling.shift(direction, self._sinks)

    def _turn(self, quarters: int) -> None:
        if self._falling.turn(quarters) and self._falling.hit_wall:
            self._shifting.cut()

    def _hold(self) -> None:
        was_held, self._held = self._held, self._falling.piece.shape.letter
        self._can_hold = self._options.infinite_hold
        self._note(HoldPiece(self._can_hold))
        self._bring(was_held or self._deal(), by_holding=True)

    # A piece's life

    def _lock_by_itself(self) -> None:
        if self._options.handling.safelock:
            self._safe_lock = _SAFE_LOCK
        self._lock(self.frame - 1)  # for garbage, it counts as having locked a frame earlier

    def _lock(self, frame: int, dropped: int = 0) -> None:
        self._note_piece()
        piece, spin, tally = self._falling.piece, self._falling.spin, self.tally
        board, level = self._board.with_piece(piece), tally.level
        full = [row for row in board.rows if "." not in row]
        if full:
            board = board.cleared()
        clear = Clear(len(full), spin, not board.bits, len([row for row in full if GARBAGE in row]))
        tally.score += 2 * dropped
        attacks = tally.lock(clear, self._garbage.rounded)
        sent = self._garbage.attack(attacks, tally.pieces)
        most = int(min(self._garbage_cap, self._options.garbagecapmax, board.ceiling))
        holes = [] if full else self._garbage.rising(frame, most)
        self._board = board.raised(holes).cut_to_ceiling() if holes else board
        if tally.level != level:
            self._gravity = tally.level_gravity()
        self.placements.append(Placement(self.frame, piece, spin, len(full), sum(attacks)))
        self._note(
            LockPiece(
                dropped=dropped,
                attack=sum(attacks),
                sent=sent,
                waiting=self._garbage.waiting,
                streak=tally.back_to_back + 1,
                score=tally.score,
                level=tally.level,
                holes=bytes(holes),
            )
        )
        self._can_hold = True
        self._bring(self._deal(), by_holding=False)

    def _bring(self, letter: str, by_holding: bool) -> None:
        options, board, start = self._options, self._board, self._pieces.entries[letter]
        if self._falling.hit_wall:
            self._shifting.cut()
        if options.clutch and self.tally.combo >= 0:
            start = board.lifted(start)
        if not board.fits(*start):
            self.blocked = True
            return
        self._falling, self._noted = Falling(options, self._pieces, board, start), None
        if self._fill_queue():
            self._note(Coming(self._coming))
        holds = options.handling.ihs == "hold" and Button.HOLD in self._keys_down
        if holds and options.display_hold and not by_holding:
            self._hold()
        else:
            self._settle_new_piece()

    def _settle_new_piece(self) -> None:
        if self._options.handling.irs == "hold":
            turning = [QUARTER_TURNS[key] for key in QUARTER_TURNS if key in self._keys_down]
            if quarters := sum(turning) % 4:
                self._turn(quarters)
        if self._sinks:
            self._falling.sink()
        self._note_piece()

    def _deal(self) -> str:
        letter, self._coming = self._coming[0], self._coming[1:]
        return letter

    def _fill_queue(self) -> bool:
        """Whether it was running short."""
        if len(self._coming) >= PIECES_AHEAD:
            return False
        while len(self._coming) < 2 * PIECES_AHEAD:
            self._coming += next(self._bags)
        return True

    # Steps

    def _note(self, step: Input) -> None:
        self.steps.append((self.frame, step))

    def _note_piece(self) -> None:
        falling = self._falling
        shape, x, y = falling.piece
        if falling.is_at_the_top:  # our pieces leave that row at once, so no screen shows it
            y -= 1
        now = shape.state, x, y, falling.spin
        if now != self._noted and not self.blocked:
            self._noted = now
            self._note(PieceAt(*now))
