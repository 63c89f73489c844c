"""When to stop building and set a chain off."""

from chagok.bots.chains.search import ReadyChain
from chagok.bots.chains.situation import Situation
from chagok.bots.game_bot import Level
from chagok.chains.field import grid_for
from chagok.core.rules import nth

GOAL_WHEN_RACING = 2
# With this many cells of the well left empty, settle for a chain this much shorter.
SETTLE = ((3, 99), (7, 3), (11, 2), (15, 1))


def chain_to_set_off(
    situation: Situation, chains: list[ReadyChain], level: Level, cornered: bool
) -> ReadyChain | None:
    """`cornered` is when the search found no way to place every pair in sight."""
    if not chains:
        return None
    if winning := [chain for chain in chains if 0 < situation.points_to_win <= chain.points]:
        return min(winning, key=lambda chain: (chain.wait, chain.length))
    if not level.novice and (
        chain := _counter(situation, chains, level) or _finisher(situation, chains)
    ):
        return chain
    well = situation.rules.well
    empty = well.width * well.height - situation.field.bit_count()
    goal = min(level.goal, well.width * well.height // 6)
    if situation.racing:
        goal = min(goal, GOAL_WHEN_RACING)
    least = goal - next((less for cells, less in SETTLE if empty <= cells), 0)
    # Of those that are long enough, the soonest: a longer one is always just ahead.
    best = max(chains, key=lambda chain: (min(chain.length, goal), -chain.wait, chain.points))
    return best if best.length >= least or cornered else None


def _counter(situation: Situation, chains: list[ReadyChain], level: Level) -> ReadyChain | None:
    """A chain that answers the nuisance that is coming, if it is time for one."""
    rules = situation.rules
    well, pace = rules.well, rules.pace
    headroom = well.height - grid_for(well).heights(situation.field)[rules.entry_column]
    bearable = well.width - 1 if headroom > 4 else 0
    if situation.incoming <= bearable:
        return None
    ticks_a_pair = level.think + 3 * level.key + pace.landing + pace.fall[0] + pace.entry
    pairs_left = 1 + situation.falls_in // ticks_a_pair
    in_time = [chain for chain in chains if chain.wait < pairs_left]
    enough = [
        chain for chain in in_time if _sent(situation, chain) >= situation.incoming - bearable
    ]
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


def _finisher(situation: Situation, chains: list[ReadyChain]) -> ReadyChain | None:
    """The soonest chain that would bury the rival, whatever they send back."""
    if not situation.rival:
        return None
    needed, answers = situation.rival.room + situation.incoming, situation.rival.answers
    killing = [s for s in chains if _sent(situation, s) >= needed + nth(answers, s.length - 1)]
    return min(killing, key=lambda chain: (chain.wait, -chain.points), default=None)


def _sent(situation: Situation, chain: ReadyChain) -> int:
    return chain.points // situation.points_for_one + situation.bonus


def _biggest(chains: list[ReadyChain]) -> ReadyChain:
    return max(chains, key=lambda chain: (chain.points, -chain.wait))
