"""Builds a slot for a T-spin triple on a bot's board. The bot itself plans only for doubles.

. . X       the roof
. . .       the way in
X X .
X . .       the slot, in three rows that are otherwise full
X X .
"""

from typing import NamedTuple

from chagok.blocks.board import Board
from chagok.blocks.placements import search_for
from chagok.blocks.rotation import Spin
from chagok.blocks.rulesets import MODERN
from chagok.bots.blocks.situation import Move
from puzzle_maker.blocks_solver import FULL_ROW, STRIDE, WIDTH

MOST_MISSING = 14  # cells
BEAM = 6
# From the foot of the slot, when it opens to the right.
_EMPTY = (0, 0), (0, 1), (1, 1), (0, 2), (0, 3), (1, 3), (2, 3), (1, 4), (2, 4)


class Site(NamedTuple):
    filled: int  # the cells that must be, as a board's bits
    empty: int


class Build(NamedTuple):
    board: Board
    moves: tuple[Move, ...]


def triple_on(board: Board) -> tuple[Move, ...]:
    """Moves that build a slot, each with a different piece, and then the T. Empty if none do."""
    sites = [site for site in _sites(len(board.rows)) if not site.empty & board.bits]
    site = min(sites, key=lambda site: _missing(site, board), default=None)
    if not site or _missing(site, board) > MOST_MISSING:
        return ()
    builds = [Build(board, ())]
    while builds:
        for build in builds:
            for spot in search_for(MODERN, "T").placements(build.board):
                lines = len(build.board.with_piece(spot.piece).full_rows())
                if spot.spin is Spin.FULL and lines == 3:
                    return *build.moves, Move(spot.piece, spot.spin)
        longer = {more.board.bits: more for build in builds for more in _nearer(build, site)}
        ranked = sorted(longer.values(), key=lambda b: _missing(site, b.board) + b.board.holes())
        builds = ranked[:BEAM]
    return ()


def _sites(height: int) -> list[Site]:
    sites = []
    for y in range(height):
        rows = sum(FULL_ROW << (y + up) * STRIDE for up in range(3))
        # The roof needs a column behind the slot to stand on.
        for side, columns in (1, range(1, WIDTH - 2)), (-1, range(2, WIDTH - 1)):
            for x in columns:
                empty = sum(1 << (y + up) * STRIDE + x + side * along for along, up in _EMPTY)
                sites.append(Site(rows & ~empty | 1 << (y + 4) * STRIDE + x, empty))
    return sites


def _missing(site: Site, board: Board) -> int:
    return (site.filled & ~board.bits).bit_count()


def _nearer(build: Build, site: Site) -> list[Build]:
    """With one more piece, which fills something that the site needs and clears nothing."""
    used = [move.piece.shape.letter for move in build.moves]
    found = []
    for letter in "IJLOSZ":
        if letter in used:
            continue
        for spot in search_for(MODERN, letter).placements(build.board):
            cells = spot.shape.mask << spot.y * STRIDE + spot.x
            if cells & site.filled and not cells & site.empty:
                board = build.board.with_piece(spot.piece)
                if not board.full_rows():
                    found.append(Build(board, (*build.moves, Move(spot.piece, spot.spin))))
    return found
