"""When to stop building and set a chain off."""

from chagok.bots.chains.search import Shot
from chagok.bots.chains.situation import Situation
from chagok.bots.levels import Level
from chagok.chains.field import grid_for
from chagok.core.tables import nth

# Blocks attacks too often for a long chain to be built, and a short one can bury it.
GOAL_AGAINST_BLOCKS = 4
# With this many cells of the well left empty, settle for a chain this much shorter.
SETTLE = ((3, 99), (7, 3), (11, 2), (15, 1))


def shot_to_take(
    situation: Situation, shots: list[Shot], level: Level, cornered: bool
) -> Shot | None:
    """`cornered` is when the search found no way to place every pair in sight."""
    if not shots:
        return None
    if not level.novice and (
        shot := _counter(situation, shots, level) or _finisher(situation, shots)
    ):
        return shot
    well = situation.rules.well
    empty = well.width * well.height - situation.field.bit_count()
    goal = min(level.goal, well.width * well.height // 6)
    if situation.rival and situation.rival.plays_blocks:
        goal = min(goal, GOAL_AGAINST_BLOCKS)
    least = goal - next((less for cells, less in SETTLE if empty <= cells), 0)
    # Of those that are long enough, the soonest: a longer one is always just ahead.
    best = max(shots, key=lambda shot: (min(shot.length, goal), -shot.ply, shot.points))
    return best if best.length >= least or cornered else None


def _counter(situation: Situation, shots: list[Shot], level: Level) -> Shot | None:
    rules = situation.rules
    well, pace = rules.well, rules.pace
    headroom = well.height - grid_for(well).heights(situation.field)[rules.entry_column]
    bearable = well.width - 1 if headroom > 4 else 0
    if situation.incoming <= bearable:
        return None
    ticks_a_pair = level.think + 3 * level.key + pace.landing + pace.fall[0] + pace.entry
    pairs_left = 1 + situation.falls_in // ticks_a_pair
    in_time = [shot for shot in shots if shot.ply < pairs_left]
    enough = [shot for shot in in_time if _sent(situation, shot) >= situation.incoming - bearable]
    if pairs_left > len(situation.pairs):
        # There is time to go on building, unless this wins already.
        wins = [
            s
            for s in enough
            if _sent(situation, s) >= situation.incoming + well.width * well.height
        ]
        return _biggest(wins) if wins else None
    if enough:
        return _biggest(enough)
    buried = situation.incoming >= 2 * well.width or headroom <= 4
    return _biggest(in_time) if in_time and buried else None


def _finisher(situation: Situation, shots: list[Shot]) -> Shot | None:
    if not situation.rival:
        return None
    needed, answers = situation.rival.room + situation.incoming, situation.rival.answers
    killing = [s for s in shots if _sent(situation, s) >= needed + nth(answers, s.length - 1)]
    return min(killing, key=lambda shot: (shot.ply, -shot.points), default=None)


def _sent(situation: Situation, shot: Shot) -> int:
    return shot.points // situation.points_for_one + situation.bonus


def _biggest(shots: list[Shot]) -> Shot:
    return max(shots, key=lambda shot: (shot.points, -shot.ply))
