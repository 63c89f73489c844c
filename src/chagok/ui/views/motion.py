"""For hosts with graphics and sound: where things are between rows, and what has just happened."""

from typing import cast

from chagok.blocks.game import BlocksGame
from chagok.chains.game import ChainsGame, Phase
from chagok.core.game import Game
from chagok.core.ticks import SECOND
from chagok.ui.app import App
from chagok.ui.scene.game import Animation, Cue, Event, MovingPiece
from chagok.ui.scene.page import Cells

JUMP_TICKS = SECOND  # a longer step is a seek or an undo, which is not worth a fanfare


class Watcher:
    """Compares a game with how it was when last asked."""

    def __init__(self, app: App, game: Game, own: bool) -> None:
        self._app, self._game, self._own = app, game, own
        self._tick = game.tick
        self._cues()

    def animation(self, moving_piece: MovingPiece | None) -> Animation:
        cues, passed, self._tick = self._cues(), self._game.tick - self._tick, self._game.tick
        cells, moving = self._cells(moving_piece.piece if moving_piece else ())
        return Animation(cells, moving, tuple(cues) if 0 <= passed <= JUMP_TICKS else (), self._own)

    def _cues(self) -> list[Cue]:
        raise NotImplementedError

    def _cells(self, cells: Cells) -> tuple[tuple[tuple[int, float, str], ...], bool]:
        raise NotImplementedError


class BlocksWatcher(Watcher):
    def __init__(self, app: App, game: BlocksGame, own: bool) -> None:
        self.game = game
        self._falling, self._placed, self._feat = game.falling, game.placed, game.feat
        self._piece = game.falling.piece if game.falling else None
        self._risen, self._could_hold = game.risen, game.can_hold
        super().__init__(app, game, own)

    def _cues(self) -> list[Cue]:
        game, before, cues = self.game, self._piece, []
        falling, placed, feat = game.falling, game.placed, game.feat
        if placed and placed is not self._placed:
            piece = placed.piece
            dropped = before.y - piece.y if before and placed is self._falling else 0
            cells = tuple((x, y, piece.shape.letter) for x, y in piece.cells)
            cues.append(Cue(Event.LOCK, max(0, dropped), cells))
        elif self._could_hold and not game.can_hold:
            cues.append(Cue(Event.HOLD))
        elif falling and before and falling is self._falling:
            if falling.piece.shape is not before.shape:
                cues.append(Cue(Event.TURN))
            elif falling.piece.x != before.x:
                cues.append(Cue(Event.MOVE))
        if feat and feat is not self._feat:
            rows = feat.before.full_rows()
            gone = tuple((x, y, cell) for y in rows for x, cell in enumerate(feat.before.rows[y]))
            cues += [Cue(Event.CLEAR, len(rows), gone)] * bool(rows)
            cues += [Cue(Event.SPIN)] * bool(feat.clear.spin)
        if game.risen > self._risen:
            cues.append(Cue(Event.GARBAGE, game.risen - self._risen))
        self._falling, self._placed, self._feat = falling, placed, feat
        self._piece = falling.piece if falling else None
        self._risen, self._could_hold = game.risen, game.can_hold
        return cues

    def _cells(self, cells: Cells) -> tuple[tuple[tuple[int, float, str], ...], bool]:
        game = self.game
        sunk = game.part_fallen
        moving = bool(game.falling and not game.falling.grounded and not game.floating)
        return tuple([(x, y - sunk, letter) for x, y, letter in cells]), moving


class ChainsWatcher(Watcher):
    def __init__(self, app: App, game: ChainsGame, own: bool) -> None:
        self.game = game
        self._falling, self._placed, self._phase = game.falling, game.placed, game.phase
        self._pair = game.falling.pair if game.falling else None
        self._step = game.step
        self._going: Cells = ()  # the cells that are popping, until they burst
        super().__init__(app, game, own)

    def _cues(self) -> list[Cue]:
        game, before, cues = self.game, self._pair, []
        falling, step, popping = game.falling, game.step, game.phase is Phase.POPPING
        if game.placed is not self._placed:
            cues.append(Cue(Event.LOCK))
        elif falling and before and falling is self._falling:
            if falling.pair.turn != before.turn:
                cues.append(Cue(Event.TURN))
            elif falling.pair.x != before.x:
                cues.append(Cue(Event.MOVE))
        if self._going and (step is not self._step or not popping or game.bursts_in <= 0):
            cues.append(Cue(Event.BURST, cells=self._going))
            self._going = ()
        if step and step is not self._step and popping:
            places = {(x, y) for x, y, _ in game.grid.cells(step.cleared)}
            self._going = tuple(cell for cell in game.grid.cells(game.field) if cell[:2] in places)
            label = self._app.say("{count}-CHAIN", count=step.number)
            cues.append(Cue(Event.CHAIN, step.number, self._going, label))
        if game.phase is Phase.NUISANCE and self._phase is not Phase.NUISANCE:
            cues.append(Cue(Event.NUISANCE, len(game.loose)))
        self._falling, self._placed, self._phase, self._step = (
            falling,
            game.placed,
            game.phase,
            step,
        )
        self._pair = falling.pair if falling else None
        return cues

    def _cells(self, cells: Cells) -> tuple[tuple[tuple[int, float, str], ...], bool]:
        game, falling = self.game, self.game.falling
        if game.loose and cells:
            fallen = _rows_fallen(game.rules.pace.fall, game.tick - game.phase_began)
            return tuple([(x, max(low, top - fallen), c) for x, top, low, c in game.loose]), True
        if not falling or not falling.clearance or game.floating:
            return cells, False
        sunk = min(1.0, (game.tick - falling.fell_at) / game.gravity)
        return tuple([(x, y - sunk, letter) for x, y, letter in cells]), True


def _rows_fallen(table: tuple[int, ...], ticks: int) -> float:
    before = 0
    for rows, due in enumerate(table):
        if ticks < due:
            return rows + (ticks - before) / (due - before)
        before = due
    return len(table)


def watcher_for(app: App, name: str, game: Game, own: bool) -> Watcher:
    if name == "blocks":
        return BlocksWatcher(app, cast(BlocksGame, game), own)
    return ChainsWatcher(app, cast(ChainsGame, game), own)
