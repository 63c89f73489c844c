"""What a locked piece is worth: points, back to back, combos and levels."""

from typing import Any, NamedTuple

from chagok.blocks.rotation import Spin
from chagok.blocks.rules import Attacks, BlocksRules, Levels, Scoring

_LINES = ("", "single", "double", "triple", "quad")


class Clear(NamedTuple):
    """What one piece did. It may have cleared nothing."""

    lines: int
    spin: Spin = Spin.NONE
    perfect: bool = False
    garbage: int = 0  # how many of the lines were garbage
    combo: int = 0  # clears in a row before this one
    back_to_back: int = 0  # difficult clears in a row before this one, if it is difficult too
    broken: int = 0  # the back-to-back count that this clear ended

    @property
    def difficult(self) -> bool:
        return self.lines == 4 or (self.lines > 0 and self.spin is not Spin.NONE)

    def look_up(self, tables: Scoring | Attacks) -> int:
        table = (tables.plain, tables.mini, tables.spin)[self.spin]
        return table[self.lines] if self.lines < len(table) else tables.plain[self.lines]


class Tally:
    """The running totals of one game."""

    def __init__(self, rules: BlocksRules, level: int, levels_rise: bool) -> None:
        self._rules = rules
        self._first_level = level
        self._levels_rise = levels_rise
        self.level = level
        self.score = self.pieces = self.lines = self.garbage_lines = 0
        self.combo = self.back_to_back = -1  # each is 0 after the clear that starts it
        self.counts: dict[str, int] = {}

    def lock(self, lines: int, spin: Spin, perfect: bool, garbage: int) -> Clear:
        scoring, first = self._rules.scoring, self._rules.levels.first
        clear, self.combo, self.back_to_back = follow_streaks(
            scoring, Clear(lines, spin, perfect, garbage), self.combo, self.back_to_back
        )
        self.pieces += 1
        self.lines += lines
        self.garbage_lines += garbage
        level = self._reached() if scoring.times_level == "after" else self.level
        times = 1 if scoring.times_level == "no" else level - first + 1
        self.score += points(scoring, clear) * times
        self.level = self._reached()
        self._count(clear)
        return clear

    def _reached(self) -> int:
        if not self._levels_rise:
            return self._first_level
        return level_reached(self._rules.levels, self._first_level, self.lines, self.score)

    def _count(self, clear: Clear) -> None:
        counts = self.counts
        for kind in (
            _LINES[clear.lines],
            ("", "mini_spin", "spin")[clear.spin],
            "perfect_clear" if clear.perfect else "",
        ):
            if kind:
                counts[kind] = counts.get(kind, 0) + 1
        for kind, reached in ("max_combo", clear.combo), ("max_back_to_back", clear.back_to_back):
            if reached > counts.get(kind, 0):
                counts[kind] = reached

    def snapshot(self) -> list[Any]:
        totals = [self.score, self.pieces, self.lines, self.garbage_lines]
        return [totals, self.level, self.combo, self.back_to_back, dict(self.counts)]

    def restore(self, snapshot: list[Any]) -> None:
        totals, self.level, self.combo, self.back_to_back, counts = snapshot
        self.score, self.pieces, self.lines, self.garbage_lines = totals
        self.counts = dict(counts)


def follow_streaks(
    scoring: Scoring, clear: Clear, combo: int, back_to_back: int
) -> tuple[Clear, int, int]:
    """A clear with the streaks that it is part of, then both counts after it."""
    if not clear.lines:
        return clear, -1, back_to_back
    combo += 1
    if clear.difficult:
        return clear._replace(combo=combo, back_to_back=back_to_back + 1), combo, back_to_back + 1
    if clear.perfect and scoring.perfect_keeps:
        return clear._replace(combo=combo), combo, back_to_back
    return clear._replace(combo=combo, broken=max(back_to_back, 0)), combo, -1


def points(scoring: Scoring, clear: Clear) -> int:
    """A clear's points at the first level."""
    total = clear.look_up(scoring)
    if clear.back_to_back:
        total = total * scoring.back_to_back // 100
    if clear.perfect:
        repeated = clear.lines == 4 and clear.back_to_back
        total += scoring.perfect_back_to_back if repeated else scoring.perfect[clear.lines]
    return total + scoring.combo * clear.combo


def level_reached(levels: Levels, start: int, lines: int, score: int) -> int:
    if levels.rise == "lines":
        return start + lines // levels.lines
    if levels.rise == "nes":
        skipped = start - levels.first
        first_rise = min(skipped + 1, max(10, skipped - 5))
        return start + max(0, lines // levels.lines - first_rise + 1)
    if levels.rise == "score":
        return max(start, levels.first + sum(score >= needed for needed in levels.scores))
    return start
