"""Perfect clears in practice: it finds one, outlines it, and follows the player through it."""

from typing import NamedTuple, cast

from chagok.blocks.board import Board
from chagok.blocks.game import BlocksGame
from chagok.blocks.perfect_clear import lowest_perfect_clear, placements_of
from chagok.blocks.pieces import Piece
from chagok.bots.blocks.situation import Move, Situation
from chagok.bots.games import bot_for
from chagok.core.game import Game
from chagok.core.position import Cells, Position
from chagok.core.slices import Sliced, do_a_slice, finish
from chagok.ui.app import App
from chagok.ui.scene.game import PlayerArea
from chagok.ui.scene.page import Text, Tone
from chagok.ui.views.coach import cap_of, key_caps

MOST_ROWS = 6
SLICES_AT_ONCE = 16  # most of the search's are far shorter than a millisecond
MOST_SLICES = 500_000  # a search's memory grows as it goes, so it cannot go on for ever


class Step(NamedTuple):
    board: Board  # before the piece
    piece: Piece


def can_solve(game: Game) -> bool:
    return not cast(BlocksGame, game).rules.pieces.own


class Solver:
    """It keeps to its solution while the player does, and otherwise looks for another."""

    def __init__(self, app: App, game: Game) -> None:
        self._app, self._game = app, cast(BlocksGame, game)
        self.finished = False  # the player has emptied the well
        self._now = Situation(self._game.rules, self._game.board, "")
        self._solution: list[Step] = []  # the whole of it, so that an undo needs no new search
        self._steps_left: list[Step] = []
        self._search: Sliced[None] | None = None
        self._slices = 0
        self._pieces_placed = game.pieces
        self._first_search = True

    @property
    def thinking(self) -> bool:
        return self._search is not None

    def follow(self, position: Position) -> None:
        """`position` has only the pieces that the player is shown."""
        game, before = self._game, self._now
        now = Situation(game.rules, game.board, position.queue, position.hold, game.can_hold)
        if now == before:
            return
        self.finished = game.pieces > self._pieces_placed and not now.board.bits
        self._now, self._pieces_placed = now, game.pieces
        self._steps_left = self._rest_of_solution()
        self._search = None if self._steps_left else self._solve()
        self._slices = 0

    def _rest_of_solution(self) -> list[Step]:
        """Nothing if the player has left it, or no longer has the pieces for it."""
        now = self._now
        boards = [step.board.bits for step in self._solution]
        if now.board.bits not in boards:
            return []
        rest = self._solution[boards.index(now.board.bits) :]
        # The "." is the first piece that is not shown, which can be swapped for the held one.
        now = now._replace(queue=now.queue + ".")
        for step in rest:
            if not now.allows(Move(step.piece)):
                return []
            now = now.after(Move(step.piece))
        return rest

    def _solve(self) -> Sliced[None]:
        now = self._now
        board = now.board
        pieces = yield from lowest_perfect_clear(
            now.rules, board, now.queue, now.hold, MOST_ROWS, now.can_hold
        )
        if pieces:
            self._solution = self._steps_left = []
            for piece in pieces:
                self._solution.append(Step(board, piece))
                board = board.with_piece(piece).cleared()
        elif self._first_search:
            self._app.notify(self._why_there_is_none())
        self._first_search = False

    def work(self) -> None:
        for _ in range(SLICES_AT_ONCE):
            if self._search:
                self._slices += 1
                if do_a_slice(self._search) or self._slices >= MOST_SLICES:
                    self._search = None

    # What it shows

    @property
    def _pieces_seen(self) -> int:
        return len(self._now.queue + self._now.hold)

    @property
    def _too_tall(self) -> bool:
        return len(self._now.board.rows) > MOST_ROWS

    def _why_there_is_none(self) -> str:
        say = self._app.say
        if self._too_tall:
            return say("The solver needs a stack of at most {rows} rows.", rows=MOST_ROWS)
        none = say("No perfect clear of up to {rows} rows.", rows=MOST_ROWS)
        if self._app.settings.play.long_queue:
            return none
        return none + " " + say("The long queue gives it more pieces.")

    def annotate(self, player: PlayerArea) -> PlayerArea:
        say = self._app.say
        if not self._game.in_hand:
            return player
        if not self._steps_left:
            return player._replace(callouts=self._without_a_solution())
        first, *later = self._outlines()
        well = player.well._replace(outlines=first, later_outlines=sum(later, ()))
        title = Text(say("Perfect clear in {count}", count=len(self._steps_left)), Tone.GOOD)
        return player._replace(well=well, callouts=(title, Text(self._keys(), Tone.ACCENT)))

    def _without_a_solution(self) -> tuple[Text, ...]:
        say = self._app.say
        if self.thinking:
            stop = say("{key} stops it", key=cap_of(self._app, "solve"))
            return Text(say("Thinking..."), Tone.ACCENT), Text(stop, Tone.DIM)
        if self._too_tall:
            return (Text(say("Too tall to solve"), Tone.BAD),)
        gave_up = self._slices >= MOST_SLICES
        return (
            Text(say("Gave up looking") if gave_up else say("No perfect clear"), Tone.BAD),
            Text(say("Pieces seen: {count}", count=self._pieces_seen), Tone.DIM),
        )

    def _outlines(self) -> list[Cells]:
        """Each piece, in the well as it is now. Rows that clear first may run through one."""
        rows, outlines = list(range(MOST_ROWS)), []  # where each row of the step's board is now
        for board, piece in self._steps_left:
            outlines.append(tuple((x, rows[y], letter) for x, y, letter in piece.lettered_cells))
            for y in reversed(board.with_piece(piece).full_rows()):
                del rows[y]
        return outlines

    def _keys(self) -> str:
        """For the next piece, from where it is now."""
        game, (board, piece) = self._game, self._steps_left[0]
        for placement in placements_of(game.rules, board, piece):
            move = Move(placement.piece, placement.spin)
            keys = finish(bot_for(game.rules.game).keys(game, move))
            if keys is not None:
                return key_caps(self._app, keys) or self._app.say("just drop")
        return self._app.say("Out of reach now")
