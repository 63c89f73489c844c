"""What a piece is worth in TETR.IO: its attacks, its points, and the level that it brings."""

from collections.abc import Callable
from math import ceil, floor, log1p

from chagok.blocks.rotation import Spin
from chagok.blocks.scoring import Clear
from chagok.core.rules import nth
from chagok.core.ticks import SECOND
from chagok.tetrio.options import Options

# Each by the lines cleared, from 0 to 4.
ROWS = {Spin.NONE: (0, 0, 1, 2, 4), Spin.MINI: (0, 0, 1, 2, 10), Spin.FULL: (0, 2, 4, 6, 10)}
_POINTS = {
    Spin.NONE: (0, 100, 300, 500, 800),
    Spin.MINI: (100, 200, 400, 800, 1600),
    Spin.FULL: (400, 800, 1200, 1600, 2600),
}
_COMBO_POINTS, _PERFECT_POINTS = 50, 3500
# The rows that are added, by the combo. The usual table, "multiplier", multiplies instead.
COMBO_ROWS = {
    "none": (0,),
    "classic guideline": (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5),
    "modern guideline": (0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4),
}
_FASTEST_LEVEL = 1000.0  # rows a frame, which is as good as instant


class Tally:
    """Each streak is -1 while there is none, and 0 after the clear that starts one."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self.pieces = self.lines = self.attack = self.score = 0
        self.combo = self.back_to_back = -1
        self.level = options.startinglevel if options.levels else 1
        self._lines_this_level = 0
        self.multiplier = options.garbagemultiplier  # which grows late in a round

    def lock(self, clear: Clear, rounded: Callable[[float], int]) -> list[int]:
        """Count a piece. Gives its attacks in rows, in the order that they go out."""
        options = self._options
        perfect = clear.perfect and options.allclears
        self.pieces += 1
        self.lines += clear.lines
        if not clear.lines:
            self.combo = -1
            self.score += _POINTS[clear.spin][0] * self.level
            return []
        self.combo += 1
        attacks = []
        if perfect and options.allclear_b2b:
            self.back_to_back += options.allclear_b2b
        elif clear.difficult:
            self.back_to_back += 1
        else:
            attacks += self._surge()
            self.back_to_back = -1
        digging = 1 if options.garbagespecialbonus and clear.garbage and clear.difficult else 0
        attacks.append(rounded(self._rows(clear) * self.multiplier + digging))
        if perfect:
            attacks.append(rounded(options.allclear_garbage * self.multiplier))
        self.attack += sum(attacks)
        if options.levels:
            self._count_toward_level(clear.lines)
        self.score += self._points(clear, perfect) * self.level
        return [rows for rows in attacks if rows]

    def _rows(self, clear: Clear) -> float:
        rows: float = ROWS[clear.spin][clear.lines]
        rows += self._back_to_back_bonus()
        if self._options.combotable in COMBO_ROWS:
            return rows + nth(COMBO_ROWS[self._options.combotable], self.combo)
        rows *= 1 + self.combo / 4
        # Singles send nothing to multiply, but a long run of them still counts.
        return max(rows, log1p(1.25 * self.combo)) if self.combo > 1 else rows

    def _back_to_back_bonus(self) -> float:
        if self.back_to_back < 1:
            return 0
        if self.back_to_back == 1 or not self._options.b2bchaining:
            return 1
        growth = log1p(0.8 * self.back_to_back)
        return floor(1 + growth) + (1 + growth % 1) / 3

    def _surge(self) -> list[int]:
        """What a streak sends as it breaks, in three parts."""
        options = self._options
        if not options.b2bcharging or self.back_to_back < options.b2bcharge_at:
            return []
        charge = self.back_to_back + 1 - options.b2bcharge_at + options.b2bcharge_base
        rows = floor(charge * self.multiplier)
        third = round(rows / 3)
        return [third, third, rows - 2 * third]

    def _points(self, clear: Clear, perfect: bool) -> int:
        points = _POINTS[clear.spin][clear.lines]
        if self.back_to_back > 0:
            points = points * 3 // 2
        return points + _COMBO_POINTS * self.combo + (_PERFECT_POINTS if perfect else 0)

    def _count_toward_level(self, lines: int) -> None:
        self._lines_this_level += lines
        while self._lines_this_level >= (needed := self._lines_needed()):
            self._lines_this_level -= needed
            self.level += 1

    def _lines_needed(self) -> int:
        options = self._options
        if options.levelstatic:
            return options.levelstaticspeed
        return max(1, ceil(self.level * options.levelspeed * 5))

    def level_gravity(self) -> float:
        """In rows a frame."""
        options, rises = self._options, self.level - 1
        seconds_a_row: float = max(0, options.levelgbase - rises * options.levelgspeed) ** rises
        return 1 / max(SECOND * seconds_a_row, 1 / _FASTEST_LEVEL)
