"""A build: a picture of Blocks pieces, and the orders in which they can be put in place.

    .....zz...      Capitals are there from the start. Any other mark is one piece, whose shape
    ooX***zzXX      is read from its cells. The picture keeps rows that clear on the way, so a
    ooXX*XXXXX      later piece may be drawn with such a row running through it.

A piece marked `#` must clear every row that it is in. So must `*` and `+`, and with a spin.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, cast

from chagok.blocks.board import Board
from chagok.blocks.game import BlocksGame
from chagok.blocks.pieces import Squares, piece_set
from chagok.blocks.placements import Placement, search_for
from chagok.blocks.rules import GARBAGE, HIDDEN_ROWS, LETTERS, BlocksRules
from chagok.bots.blocks.situation import Move
from chagok.core.position import Cells
from chagok.core.problem import Problem
from chagok.core.text import stack_of
from chagok.learn.task import Guide, Stage, filled_cells, stage_of
from chagok.match.match import Match

CLEARING, SPUN = "#*+", "*+"
MOST_PIECES = 24
MOST_STAGES = 5000  # a real build has a few hundred at most
_MIRRORED_LETTERS = str.maketrans("JLSZ", "LJZS")


class Part(NamedTuple):
    """One piece of a build, in the picture's rows."""

    letter: str
    cells: Squares
    mark: str


class Build(NamedTuple):
    rows: tuple[str, ...]  # what is there from the start, from the floor up
    parts: tuple[Part, ...]

    @property
    def outlines(self) -> Cells:
        return tuple((x, y, part.letter) for part in self.parts for x, y in part.cells)

    def mirrored(self, width: int) -> "Build":
        rows = tuple(row[::-1].translate(_MIRRORED_LETTERS) for row in self.rows)
        parts = [
            Part(
                letter.translate(_MIRRORED_LETTERS),
                tuple((width - 1 - x, y) for x, y in cells),
                mark,
            )
            for letter, cells, mark in self.parts
        ]
        return Build(rows, tuple(parts))


def read_build(drawn: list[str], rules: BlocksRules) -> Build:
    """From a picture's rows, the floor's first."""
    standing = "." + LETTERS + GARBAGE
    cells: dict[str, list[tuple[int, int]]] = {}
    for y, row in enumerate(drawn):
        for x, mark in enumerate(row):
            if mark not in standing:
                cells.setdefault(mark, []).append((x, y))
    if len(cells) > MOST_PIECES:
        raise Problem("has {found} pieces; the most is {most}", found=len(cells), most=MOST_PIECES)
    parts = [
        Part(_letter_of(mark, cells[mark], rules), tuple(cells[mark]), mark)
        for mark in sorted(cells, key=lambda mark: (not mark.isalpha(), mark))
    ]
    rows = ["".join(mark if mark in standing else "." for mark in row) for row in drawn]
    return Build(stack_of(rows), tuple(parts))


def _letter_of(mark: str, cells: list[tuple[int, int]], rules: BlocksRules) -> str:
    left, rows = min(x for x, _ in cells), sorted({y for _, y in cells})
    closed_up = tuple(sorted((x - left, rows.index(y)) for x, y in cells))
    for letter, shapes in piece_set(rules).shapes.items():
        if any(shape.cells == closed_up for shape in shapes):
            return letter
    raise Problem("the cells marked {mark} are not the shape of a piece", mark=mark)


class _Progress(NamedTuple):
    """Part of the way through a build."""

    board: Board
    picture_rows: tuple[int, ...]  # which row of the picture each row of the board is
    parts: tuple[Part, ...]  # still to place
    pieces: str  # still to play: any that is held, and then the queue

    @property
    def stage(self) -> Stage:
        return filled_cells(self.board.rows), "".join(sorted(self.pieces))


class Way(NamedTuple):
    """A next move that leads to a finished build."""

    move: Move
    rest: Cells  # all that is still to place, as far as it can be drawn in the well as it is


class BuildGuide(Guide):
    """It knows every way to finish any of some builds, with hold. The first build is preferred."""

    def __init__(self, rules: BlocksRules, builds: list[Build], pieces: str, whole: bool) -> None:
        """With `whole`, it outlines all of a build at once. Without, it keeps to one order."""
        self._rules, self._whole = rules, whole
        self._ways: dict[Stage, list[Way]] = {}
        self._finished: set[Stage] = set()
        self.possible: list[Build] = []
        ceiling = rules.well.height + HIDDEN_ROWS
        for build in builds:
            board = Board(rules.well.width, ceiling, build.rows)
            if self._explore(_Progress(board, tuple(range(ceiling)), build.parts, pieces), {}):
                self.possible.append(build)

    def _explore(self, now: _Progress, known: dict[object, bool]) -> bool:
        """Whether the build can be finished from here. Each way that it can is noted."""
        if not now.parts:
            self._finished.add(now.stage)
            return True
        key = now.parts, now.pieces
        if len(known) > MOST_STAGES:
            raise Problem("can be built in too many orders; use fewer pieces that are alike")
        if key not in known:
            good = (move for move, after in self._moves(now) if self._explore(after, known))
            moves = list(good if self._whole else islice(good, 1))
            if moves:
                rest = _cells_left(now)
                self._ways.setdefault(now.stage, []).extend(Way(move, rest) for move in moves)
            known[key] = bool(moves)
        return known[key]

    def _moves(self, now: _Progress) -> Iterator[tuple[Move, _Progress]]:
        """Hold lets the player choose between the first two pieces."""
        for letter in dict.fromkeys(now.pieces[:2]):
            parts = [part for part in now.parts if part.letter == letter]
            found = search_for(self._rules, letter).placements(now.board) if parts else []
            placements = {frozenset(placement.cells): placement for placement in found}
            for part in parts:
                placement = placements.get(_on_board(part, now))
                if placement and (after := _placed(now, part, placement)):
                    yield Move(placement.piece, placement.spin), after

    def _way(self, match: Match) -> Way | None:
        game = cast(BlocksGame, match.games[0])
        in_hand = game.position().queue[0]
        for way in self._ways.get(stage_of(game), ()):
            if game.can_hold or way.move.piece.shape.letter == in_hand:
                return way
        return None

    def next_move(self, match: Match) -> Move | None:
        way = self._way(match)
        return way.move if way else None

    def outlines(self, match: Match) -> Cells:
        way = self._way(match)
        return way.rest if way and self._whole else super().outlines(match)

    def is_finished(self, game: BlocksGame) -> bool:
        return stage_of(game) in self._finished


def _placed(now: _Progress, part: Part, placement: Placement) -> _Progress | None:
    """None if it is too soon for this part to do what its mark asks."""
    board = now.board.with_piece(placement.piece)
    full = board.full_rows()
    if part.mark in CLEARING and len(full) < placement.shape.height:
        return None
    if part.mark in SPUN and not placement.spin:
        return None
    return _Progress(
        board.cleared(),
        tuple(row for y, row in enumerate(now.picture_rows) if y not in full),
        tuple(other for other in now.parts if other != part),
        now.pieces.replace(part.letter, "", 1),
    )


def _on_board(part: Part, now: _Progress) -> frozenset[tuple[int, int]]:
    """A part's cells, now that some rows may have cleared. A row with a gap has not."""
    return frozenset((x, now.picture_rows.index(y)) for x, y in part.cells if y in now.picture_rows)


def _cells_left(now: _Progress) -> Cells:
    return tuple((x, y, part.letter) for part in now.parts for x, y in sorted(_on_board(part, now)))
