"""Tries every way to play a few pieces, with hold, and finds how often chance reaches a goal."""

from typing import NamedTuple

from chagok.blocks.pieces import ROW_GAP
from chagok.blocks.placements import search_for
from chagok.blocks.rotation import Spin
from chagok.blocks.rulesets import MODERN

WIDTH = MODERN.well.width
STRIDE, FULL_ROW = WIDTH + ROW_GAP, (1 << WIDTH) - 1
MOST_BOARDS = 2500


class Unfit(Exception):
    """The search has stopped, since this would make no puzzle. The message says why."""


class Stage(NamedTuple):
    bits: int  # the board
    pieces: str  # still to play; hold lets either of the first two go next
    lines: int  # still to clear
    spin_lines: int  # likewise, by T-spins


class Solver:
    """A perfect clear needs no goal of its own: it is so many lines, with no cell to spare."""

    def __init__(self, may_hold: bool = True) -> None:
        self._choices = 2 if may_hold else 1
        self._known: dict[Stage, float] = {}

    def chance(self, stage: Stage) -> float:
        """Of reaching the goal, if every move is picked at random."""
        if stage not in self._known:
            if len(self._known) > MOST_BOARDS:
                raise Unfit("too many plays to grade")
            self._known[stage] = self._try_each_move(stage)
        return self._known[stage]

    def _try_each_move(self, stage: Stage) -> float:
        total, moves = 0.0, 0
        must_fill = _gaps_to_fill(stage)
        for letter in dict.fromkeys(stage.pieces[: self._choices]):
            rest = stage.pieces.replace(letter, "", 1)
            for shape, spin, positions in search_for(MODERN, letter).resting(stage.bits):
                moves += positions.bit_count()
                if stage.spin_lines and spin is not Spin.FULL and "T" not in rest:
                    continue  # no T is left to spin
                while positions:
                    at = positions.bit_length() - 1
                    positions ^= 1 << at
                    cells = shape.mask << at
                    if not must_fill or cells & must_fill:
                        total += self._after(stage, stage.bits | cells, spin, rest)
        return total / moves if moves else 0.0

    def _after(self, stage: Stage, bits: int, spin: Spin, rest: str) -> float:
        rows = rows_of(bits)
        cleared = rows.count(FULL_ROW)
        lines = max(0, stage.lines - cleared)
        spin_lines = max(0, stage.spin_lines - cleared) if spin is Spin.FULL else stage.spin_lines
        if not (lines or spin_lines):
            if rest:
                raise Unfit("trivial: a piece to spare")
            return 1.0
        if cleared:
            rows = [row for row in rows if row != FULL_ROW]
            bits = sum(row << y * STRIDE for y, row in enumerate(rows))
        # Even the fullest rows may lack more cells than the pieces have.
        needed = max(lines, spin_lines)
        filled = sum(sorted([row.bit_count() for row in rows])[-needed:])
        if needed * WIDTH - filled > 4 * len(rest):
            return 0.0
        return self.chance(Stage(bits, rest, lines, spin_lines))


def _gaps_to_fill(stage: Stage) -> int:
    """Cells of which the next piece must fill one. 0 if the others could do without it.

    It only saves time: most moves are nowhere near the rows that have to clear.
    """
    needed, cells = max(stage.lines, stage.spin_lines), 4 * len(stage.pieces)
    rows = rows_of(stage.bits) + [0] * needed
    gaps = [WIDTH - row.bit_count() for row in rows]
    fewest = sorted(gaps)[:needed]
    if sum(fewest) <= cells - 4:
        return 0
    most = cells - sum(fewest[:-1])  # a row with more gaps than this cannot be one of them
    return sum(FULL_ROW << y * STRIDE for y, count in enumerate(gaps) if count <= most)


def rows_of(bits: int) -> list[int]:
    return [bits >> at & FULL_ROW for at in range(0, bits.bit_length(), STRIDE)]
