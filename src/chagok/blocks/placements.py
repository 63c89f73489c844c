"""Every place where a piece can come to rest, by moves, soft drops and turns.

A plain search would try each move from each position, one at a time. This one keeps a whole *set*
of positions as one integer, laid out like a board's bits (see `board.py`): bit (x, y) stands for
the shape with its lower left corner there. One shift then tries a move from all of them at once.

    1. free      where the shape fits: no cell of it is on the stack or outside the well
    2. reached   start from the entry, and repeat until nothing is new:
                     reached |= (reached moved left, right and down) & free
                 then try each turn from there, kick by kick, and spread again in the new state
    3. resting   reached, but not free one row lower

There is one such set for each of the piece's four states.
"""

from functools import lru_cache
from typing import NamedTuple

from chagok.blocks.board import Board
from chagok.blocks.pieces import ROW_GAP, Piece, Shape, Squares, piece_set
from chagok.blocks.rotation import Spin, allowed_turn, is_last_kick, t_corners
from chagok.blocks.rules import HIDDEN_ROWS, BlocksRules

EVERYWHERE = -1


class Placement(NamedTuple):
    shape: Shape
    x: int
    y: int
    spin: Spin

    @property
    def piece(self) -> Piece:
        return Piece(self.shape, self.x, self.y)

    @property
    def cells(self) -> Squares:
        return self.piece.cells


class _Kick(NamedTuple):
    distance: int  # in bits
    sources: int  # the positions that may use it
    last: bool  # the last kick of a quarter turn makes any T-spin a full one


class Search:
    """The search for one piece under one rule set, with its tables worked out once."""

    def __init__(self, rules: BlocksRules, letter: str, half_turns: bool) -> None:
        pieces = piece_set(rules)
        self._rules = rules
        self._entry = pieces.entries[letter]
        self._shapes = pieces.shapes[letter]
        width, ceiling = rules.well.width, rules.well.height + HIDDEN_ROWS
        self._stride = stride = width + ROW_GAP
        self._column = sum(1 << y * stride for y in range(ceiling))
        # For each state, the positions that keep it inside the well, and its cells' bit numbers.
        self._inside = [
            (self._column >> (shape.height - 1) * stride)
            * ((1 << max(0, width - shape.width + 1)) - 1)  # none, if it is wider than the well
            for shape in self._shapes
        ]
        # `resting` tests four cells at a time, so those of a smaller piece are repeated.
        cells = [[y * stride + x for x, y in shape.cells] * 4 for shape in self._shapes]
        self._fours = [
            [numbers[first : first + 4] for numbers in cells]
            for first in range(0, len(self._entry.cells), 4)
        ]
        keys = (1, 2, 3) if half_turns else (1, 3)
        ways = sorted({allowed_turn(rules.turning, quarters) for quarters in keys} - {0})
        self._turns = [
            [((shape.state + way) % 4, self._kicks(shape, way)) for way in ways]
            for shape in self._shapes
        ]
        # States that cover the same cells are reported once, as the first of them.
        outlines = [shape.cells for shape in self._shapes]
        self._twin = [outlines.index(cells) for cells in outlines]

    def _kicks(self, shape: Shape, quarters: int) -> list[_Kick]:
        """The kicks of one turn, in the order in which they are tried."""
        turn = piece_set(self._rules).turn(shape, quarters)
        kicks = [
            _Kick(dy * self._stride + dx, EVERYWHERE, is_last_kick(Piece(shape, 0, 0), turn, n))
            for n, (dx, dy) in enumerate(turn.offsets)
        ]
        # A push off a wall is a kick that only one column can use.
        dx, _ = turn.offsets[0]
        rightmost = self._rules.well.width - turn.shape.width
        for cells in range(1, self._rules.turning.push + 1):
            for x, push in (-cells - dx, cells), (rightmost + cells - dx, -cells):
                if x >= 0:
                    kicks.insert(1, _Kick(kicks[0].distance + push, self._column << x, False))
        return kicks

    def placements(self, board: Board, after_clear: bool = False) -> list[Placement]:
        """Every placement on a board. One that several spins can reach has the best of them."""
        found, stride = [], self._stride
        for shape, spin, positions in self.resting(board.bits, after_clear):
            while positions:
                bit = positions.bit_length() - 1
                positions ^= 1 << bit
                found.append(Placement(shape, bit % stride, bit // stride, spin))
        return found

    def resting(self, bits: int, after_clear: bool = False) -> list[tuple[Shape, Spin, int]]:
        """The placements on a board's bits, as a set of positions for each shape and spin."""
        stride = self._stride
        # A position is blocked if any of the shape's cells would be on the stack.
        free = self._inside
        for four in self._fours:
            free = [
                open_ & ~(bits >> a | bits >> b | bits >> c | bits >> d)
                for open_, (a, b, c, d) in zip(free, four, strict=True)
            ]
        entry = self._entry.y * stride + self._entry.x
        start = 1 << entry & free[0]
        if not start and after_clear and self._rules.pieces.clutch:
            above = self._column << entry & free[0]
            start = above & -above  # which keeps only the lowest bit
        if self._rules.pieces.first_drop:
            start = start >> stride & free[0] or start
        reached, turned, last_kicked = self._explore(free, start)

        resting, mini, full = [0] * 4, [0] * 4, [0] * 4
        for state, twin in enumerate(self._twin):
            rests = reached[state] & ~(free[state] << stride)
            resting[twin] |= rests
            if spun := rests & turned[state]:
                minis, fulls = self._spins(bits, state, free[state], last_kicked[state])
                mini[twin] |= spun & minis
                full[twin] |= spun & fulls

        return [
            (shape, spin, positions)
            for shape, rests, minis, fulls in zip(self._shapes, resting, mini, full, strict=True)
            for spin, positions in (
                (Spin.NONE, rests & ~(minis | fulls)),
                (Spin.MINI, minis & ~fulls),
                (Spin.FULL, fulls),
            )
            if positions
        ]

    def _explore(self, free: list[int], start: int) -> tuple[list[int], list[int], list[int]]:
        """For each state: the positions reached, those a turn reaches, and by its last kick."""
        stride = self._stride
        reached, turned, last_kicked = [0] * 4, [0] * 4, [0] * 4
        fresh = [start, 0, 0, 0]  # reached, but not yet moved on from
        while any(fresh):
            for state in range(4):
                if not fresh[state]:
                    continue
                new = _spread(fresh[state], free[state] & ~reached[state], stride)
                reached[state] |= new
                fresh[state] = 0
                for after, kicks in self._turns[state]:
                    # Each kick is tried by the positions that no earlier kick has worked for.
                    left, room, arrived = new, free[after], 0
                    for distance, sources, last in kicks:
                        if distance >= 0:
                            going = left & room >> distance & sources
                            landed = going << distance
                        else:
                            going = left & room << -distance & sources
                            landed = going >> -distance
                        arrived |= landed
                        if last:
                            last_kicked[after] |= landed
                        left ^= going
                        if not left:
                            break
                    turned[after] |= arrived
                    fresh[after] |= arrived & ~reached[after]
        return reached, turned, last_kicked

    def _spins(self, bits: int, state: int, free: int, last_kicked: int) -> tuple[int, int]:
        """The positions where a turn would be at least a mini spin, and a full one."""
        kinds, shape, stride = self._rules.turning.spins, self._shapes[state], self._stride
        mini = full = 0
        if kinds != "none" and shape.letter == "T" and (corners := t_corners(shape.cells)):
            # Lifted a row and a column, so that the floor and the left wall have bits too.
            empty = self._column * ((1 << self._rules.well.width) - 1) & ~bits
            solid = ~(empty << stride + 1)
            a, b, c, d = [solid >> (y + 1) * stride + x + 1 for x, y in corners]
            # Three corners make a spin. It is full if they include the two in front: a and b.
            mini = a & b & (c | d) | c & d & (a | b)
            full = mini & (a & b | last_kicked)
        if kinds == "all":  # or the piece cannot move in any direction
            mini |= ~(free << 1 | free >> 1 | free << stride | free >> stride)
        return mini, full


def _spread(positions: int, free: int, stride: int) -> int:
    """All that moves and soft drops reach from these positions."""
    before = 0
    while positions != before:
        before = positions
        positions |= (positions << 1 | positions >> 1 | positions >> stride) & free
    return positions


@lru_cache(maxsize=64)
def search_for(rules: BlocksRules, letter: str, half_turns: bool = False) -> Search:
    """Half turns reach few more places, and make the search slower, so the bots do without."""
    return Search(rules, letter, half_turns)
