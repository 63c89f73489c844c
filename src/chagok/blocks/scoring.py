"""What a locked piece is worth: points, back to back, combos and levels."""

from typing import NamedTuple

from chagok.blocks.rotation import Spin
from chagok.blocks.rules import Attacks, BlocksRules, Levels, Scoring
from chagok.core.game import Snapshot
from chagok.core.rules import nth

_TOTALS = ("score", "pieces", "lines", "garbage_lines", "spin_lines", "mini_lines", "level")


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
        """Four lines or more, or any clear with a spin. These count as back to back."""
        return self.lines >= 4 or (self.lines > 0 and self.spin is not Spin.NONE)

    def look_up(self, tables: Scoring | Attacks) -> int:
        """This clear's entry in the rules' tables of points or of attacks."""
        table = tables.plain
        if self.lines > 4:  # which only a rule file's own pieces can clear
            return table[4] * self.lines // 4
        if self.spin:
            table = tables.spin if self.spin is Spin.FULL else tables.mini
        return table[self.lines] if self.lines < len(table) else tables.plain[self.lines]


class Streaks(NamedTuple):
    """Each count is -1 with no streak going, and 0 after the clear that starts one."""

    combo: int = -1
    back_to_back: int = -1


class Tally:
    """The running totals of one game."""

    def __init__(self, rules: BlocksRules, level: int, levels_rise: bool) -> None:
        self._rules = rules
        self._first_level = level
        self._levels_rise = levels_rise
        self.level = level
        self.score = self.pieces = self.lines = self.garbage_lines = 0
        self.spin_lines = self.mini_lines = 0  # cleared by full T-spins, and by other spins
        self.streaks = Streaks()

    def lock(self, clear: Clear) -> Clear:
        """Count a piece that has locked. The clear is given back with its streaks filled in."""
        scoring, first = self._rules.scoring, self._rules.levels.first
        clear, self.streaks = follow_streaks(scoring, clear, self.streaks)
        self.pieces += 1
        self.lines += clear.lines
        self.garbage_lines += clear.garbage
        if clear.spin is Spin.FULL:
            self.spin_lines += clear.lines
        elif clear.spin is Spin.MINI:
            self.mini_lines += clear.lines
        level = self._reached() if scoring.times_level == "after" else self.level
        times = 1 if scoring.times_level == "no" else level - first + 1
        self.score += points(scoring, clear) * times
        self.level = self._reached()
        return clear

    def _reached(self) -> int:
        if not self._levels_rise:
            return self._first_level
        return level_reached(self._rules.levels, self._first_level, self.lines, self.score)

    def snapshot(self) -> Snapshot:
        return {name: getattr(self, name) for name in _TOTALS} | {"streaks": list(self.streaks)}

    def restore(self, snapshot: Snapshot) -> None:
        for name in _TOTALS:
            setattr(self, name, snapshot[name])
        self.streaks = Streaks(*snapshot["streaks"])


def follow_streaks(scoring: Scoring, clear: Clear, before: Streaks) -> tuple[Clear, Streaks]:
    """The clear with the streaks that it is part of filled in, and the streaks after it."""
    if not clear.lines:
        return clear, Streaks(-1, before.back_to_back)
    combo = before.combo + 1
    if clear.difficult or (clear.perfect and scoring.perfect_counts):
        back_to_back = before.back_to_back + 1
        return clear._replace(combo=combo, back_to_back=back_to_back), Streaks(combo, back_to_back)
    if clear.perfect and scoring.perfect_keeps:
        return clear._replace(combo=combo), Streaks(combo, before.back_to_back)
    return clear._replace(combo=combo, broken=max(before.back_to_back, 0)), Streaks(combo, -1)


def points(scoring: Scoring, clear: Clear) -> int:
    """A clear's points at the first level."""
    total = clear.look_up(scoring)
    if clear.back_to_back:
        total = total * scoring.back_to_back // 100
    if clear.perfect:
        repeated = clear.lines >= 4 and clear.back_to_back
        total += scoring.perfect_back_to_back if repeated else nth(scoring.perfect, clear.lines)
    return total + scoring.combo * clear.combo


def level_reached(levels: Levels, start: int, lines: int, score: int) -> int:
    """The level of a game that started at `start`, and now has these lines and this score."""
    if levels.rise == "lines":
        return start + lines // levels.lines
    if levels.rise == "nes":
        skipped = start - levels.first
        first_rise = min(skipped + 1, max(10, skipped - 5))
        return start + max(0, lines // levels.lines - first_rise + 1)
    if levels.rise == "score":
        return max(
            start, levels.first + len([needed for needed in levels.scores if score >= needed])
        )
    return start
