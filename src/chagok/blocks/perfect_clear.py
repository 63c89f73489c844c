"""Finds a perfect clear, if there is one: with hold, soft drops and kicks, but no half turns.

Trying every move in turn would reach the same board by many orders. This works the other way round:

    1. Tile the empty cells with the pieces, in every way, and with no thought of order.
    2. For each tiling, look for an order that hold allows, and in which each piece can get there.

A tiling is drawn as if no row ever cleared. So a piece in it may be *split* by rows that must have
cleared before it is played:

    . L .
    X X X       this row has gone by the time that the L comes
    . L .
    . L L

Every perfect clear is one such tiling, so none is missed.
"""

from collections import Counter
from collections.abc import Generator, Iterator
from typing import NamedTuple

from chagok.blocks.board import Board
from chagok.blocks.pieces import Piece, Shape, piece_set
from chagok.blocks.placements import Placement, search_for
from chagok.blocks.rules import BlocksRules
from chagok.core.slices import Sliced

MOST_ROWS = 20
_STEPS_A_SLICE = 200


class _Tile(NamedTuple):
    """One place for a piece in a tiling."""

    cells: int  # by column: cell (x, y) is bit x * height + y
    bits: int  # the same cells, as a board has them
    shape: Shape
    x: int
    bottom: int  # its lowest row
    split_by: int  # a bit for each row that runs through it


class _Stack(NamedTuple):
    """A board part of the way through a tiling."""

    bits: int  # without the rows that have cleared
    cleared: int  # a bit for each of those


def pieces_needed(board: Board, height: int) -> int:
    """To fill so many rows. 0 if that cannot be done with whole pieces."""
    empty = height * board.width - board.bits.bit_count()
    return 0 if len(board.rows) > height or empty % 4 else empty // 4


def find_perfect_clear(
    rules: BlocksRules, board: Board, queue: str, hold: str, height: int, can_hold: bool = True
) -> Sliced[list[Piece] | None]:
    """The pieces in the order in which they are played, each where it is at that time.

    `queue` starts with the piece in hand. The held piece may be played once it has run out.
    It counts in fours, so it finds nothing for a rule file's own pieces.
    """
    needed = pieces_needed(board, height)
    pieces = queue[:1] + hold + queue[1:] if rules.pieces.hold else queue
    if rules.pieces.own or not 0 < needed <= len(pieces):
        return None
    solver = _Solver(rules, board, height, pieces[: needed + rules.pieces.hold], can_hold)
    for tiling in solver.tilings():
        if tiling and (order := solver.order_of(tiling)):
            return order
        yield
    return None


def lowest_perfect_clear(
    rules: BlocksRules, board: Board, queue: str, hold: str, most_rows: int, can_hold: bool = True
) -> Sliced[list[Piece] | None]:
    """The one of the fewest rows, which is also the one of the fewest pieces."""
    for height in range(max(1, len(board.rows)), most_rows + 1):
        if solution := (yield from find_perfect_clear(rules, board, queue, hold, height, can_hold)):
            return solution
    return None


def placements_of(rules: BlocksRules, board: Board, piece: Piece) -> list[Placement]:
    """The ways to end up on a piece's cells. A solution does not say which of them are spins."""
    placements = search_for(rules, piece.shape.letter).placements(board)
    return [placement for placement in placements if placement.cells == piece.cells]


class _Solver:
    def __init__(
        self, rules: BlocksRules, board: Board, height: int, pieces: str, can_hold: bool
    ) -> None:
        self._rules, self._board, self._height = rules, board, height
        self._pieces, self._can_hold = pieces, can_hold
        self._full_row = (1 << board.width) - 1
        self._stacks: dict[int, _Stack] = {}
        self._resting: dict[tuple[int, str], dict[int, int]] = {}
        # The tiles whose first cell is this one, by letter. Those that are not split come first.
        self._starting_at: dict[int, dict[int, list[_Tile]]] = {}
        self._no_tiling: set[tuple[int, int]] = set()
        self._steps = 0

    # Tiling

    def tilings(self) -> Iterator[list[_Tile] | None]:
        """Each tiling. Now and then it gives None instead, so that the caller can take a break."""
        # How many of each letter are left is one number, with eight bits for each letter.
        counts = Counter(self._pieces)
        units = {letter: 1 << 8 * number for number, letter in enumerate(counts)}
        for letter, unit in units.items():
            for tile in sorted(self._tiles(letter), key=lambda tile: tile.split_by.bit_count()):
                by_letter = self._starting_at.setdefault(tile.cells & -tile.cells, {})
                by_letter.setdefault(unit, []).append(tile)
            yield None
        columns, rows = range(self._board.width), range(self._height)
        empty = sum(
            1 << x * self._height + y for x in columns for y in rows if not self._board.solid(x, y)
        )
        yield from self._cover(empty, sum(units[c] * counts[c] for c in counts), [])

    def _tiles(self, letter: str) -> Iterator[_Tile]:
        for shape in _different_shapes(self._rules, letter):
            for x in range(self._board.width - shape.width + 1):
                for rows in self._rows_for(shape, x, ()):
                    cells = sum([1 << (x + dx) * self._height + rows[dy] for dx, dy in shape.cells])
                    bits = sum(
                        [1 << rows[dy] * self._board.stride + x + dx for dx, dy in shape.cells]
                    )
                    between = sum([1 << y for y in range(rows[0], rows[-1]) if y not in rows])
                    yield _Tile(cells, bits, shape, x, rows[0], between)

    def _rows_for(self, shape: Shape, x: int, chosen: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        """Each way to put the shape's rows, from the lowest up, in rows that have room for them."""
        if len(chosen) == shape.height:
            yield chosen
            return
        stride = self._board.stride
        wanted = (shape.mask >> len(chosen) * stride & self._full_row) << x
        for y in range(chosen[-1] + 1 if chosen else 0, self._height):
            if not self._board.bits >> y * stride & wanted:
                yield from self._rows_for(shape, x, (*chosen, y))

    def _cover(
        self, empty: int, left: int, used: list[_Tile]
    ) -> Generator[list[_Tile] | None, None, bool]:
        """Cover the first empty cell in every way, and go on. True if any way led to a tiling."""
        if not empty:
            yield used
            return True
        self._steps += 1
        if self._steps % _STEPS_A_SLICE == 0:
            yield None
        found = False
        for unit, tiles in self._starting_at.get(empty & -empty, {}).items():
            if not left & 255 * unit:
                continue
            for tile in tiles:
                if tile.cells & empty == tile.cells:
                    after = empty ^ tile.cells, left - unit
                    if after not in self._no_tiling and (
                        yield from self._cover(*after, [*used, tile])
                    ):
                        found = True
        if not found:
            self._no_tiling.add((empty, left))
        return found

    # Ordering

    def order_of(self, tiling: list[_Tile]) -> list[Piece] | None:
        return self._order(tiling, self._board.bits, self._pieces, set())

    def _order(
        self, tiles: list[_Tile], filled: int, pieces: str, failed: set[tuple[int, str]]
    ) -> list[Piece] | None:
        """`filled` has the rows that have cleared too."""
        if not tiles:
            return []
        stack = self._stack(filled)
        may_hold = self._rules.pieces.hold and (self._can_hold or pieces != self._pieces)
        choice = pieces[:2] if may_hold else pieces[:1]
        for tile in tiles:
            if tile.shape.letter not in choice or tile.split_by & ~stack.cleared:
                continue
            after = filled | tile.bits, pieces.replace(tile.shape.letter, "", 1)
            y = tile.bottom - (stack.cleared & (1 << tile.bottom) - 1).bit_count()
            if after not in failed and self._can_rest(stack.bits, tile.shape, tile.x, y):
                rest = self._order([other for other in tiles if other is not tile], *after, failed)
                if rest is not None:
                    return [Piece(tile.shape, tile.x, y), *rest]
                failed.add(after)
        return None

    def _stack(self, filled: int) -> _Stack:
        if filled not in self._stacks:
            stride, bits, cleared = self._board.stride, 0, 0
            for y in reversed(range(self._height)):
                row = filled >> y * stride & self._full_row
                if row == self._full_row:
                    cleared |= 1 << y
                else:
                    bits = bits << stride | row
            self._stacks[filled] = _Stack(bits, cleared)
        return self._stacks[filled]

    def _can_rest(self, bits: int, shape: Shape, x: int, y: int) -> bool:
        """Whether a new piece can get here, and would stay. The quick tests come first."""
        stride = self._board.stride
        at = y * stride + x
        if y and not bits >> at - stride & shape.mask:
            return False
        is_low = self._height < self._rules.well.height - 4  # so a piece can turn above the stack
        above = (bits >> up * stride + x & shape.mask for up in range(y, self._height))
        if is_low and not any(above):
            return True
        key = bits, shape.letter
        if key not in self._resting:
            places = self._resting[key] = dict[int, int]()  # by the shape's mask
            for found, _, positions in search_for(self._rules, shape.letter).resting(bits):
                places[found.mask] = places.get(found.mask, 0) | positions
        return bool(self._resting[key].get(shape.mask, 0) >> at & 1)


def _different_shapes(rules: BlocksRules, letter: str) -> list[Shape]:
    """Of states that cover the same cells, only the first."""
    return list({shape.mask: shape for shape in reversed(piece_set(rules).shapes[letter])}.values())
