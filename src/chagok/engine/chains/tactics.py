"""What the search should aim for: how many points are enough, and whether to harass the rival."""

from chagok.bots.chains.opponents import ticks_a_step
from chagok.bots.chains.situation import Situation
from chagok.bots.game_bot import Level
from chagok.chains.rules import ChainsRules
from chagok.core.rules import nth
from chagok.core.ticks import NEVER
from chagok.engine.chains.field import LONGEST, ROWS_KEPT, WIDTH
from chagok.engine.compiled import Record, record

GOAL = 100_000  # points
GOAL_AGAINST_OTHER_GAMES = 20_000  # which attack too often for a longer chain to be built
HASTE = 4  # thousandths of a chain's worth that each pair of waiting costs
DOUBT = 100  # thousandths off a counter that needs made-up pairs, since to miss it is to lose
HARASSMENT = WIDTH  # the least nuisance that is worth sending by itself
HARASSMENT_GAIN = 800  # thousandths. It makes up for the cells that the main chain then lacks
WORTH_HARASSING = 4 * WIDTH  # cells in the rival's field
PAIRS_TO_ANSWER = 4  # that the rival can place while a short chain goes off
GOOD_ANSWER = 4 * WIDTH  # nuisance
SAFETY = 2 * WIDTH  # nuisance, beyond what should bury the rival


def ticks_a_pair(rules: ChainsRules, level: Level) -> int:
    """From one pair to the next, if its cells land together and nothing pops."""
    return level.think + 3 * level.key + rules.pace.landing + rules.pace.entry


def plan_for(situation: Situation, level: Level, answers: tuple[int, ...] | None = None) -> Record:
    """`answers` has the points of the best chain that the rival can set off with 1, 2... pairs."""
    rules, rival = situation.rules, situation.rival
    goal = situation.points_to_win or (GOAL_AGAINST_OTHER_GAMES if rival and not answers else GOAL)
    return record(
        highest=ROWS_KEPT - 2 - situation.rows_lost(level.think, level.key),
        ticks_a_pair=ticks_a_pair(rules, level),
        ticks_a_step=ticks_a_step(rules),
        fall=[0, *(nth(rules.pace.fall, rows) for rows in range(ROWS_KEPT))],
        incoming=situation.incoming,
        falls_in=situation.falls_in,
        most_falling=rules.nuisance.most,
        points_for_one=situation.points_for_one,
        bonus=situation.bonus,
        goal=max(goal, _points_to_bury(situation, 0)),
        enough=[_enough(situation, level, answers, steps) for steps in range(LONGEST + 1)],
        haste=HASTE,
        in_sight=len(situation.pairs),
        doubt=DOUBT if situation.incoming else 0,
        harass=HARASSMENT if answers and _can_be_harassed(situation, answers) else NEVER,
        harass_gain=HARASSMENT_GAIN,
    )


def _points_to_bury(situation: Situation, answer: int) -> int:
    """`answer` is the nuisance that the rival sends back."""
    if not situation.rival:
        return 0
    nuisance = situation.incoming + situation.rival.room + SAFETY + answer - situation.bonus
    return nuisance * situation.points_for_one


def _enough(situation: Situation, level: Level, answers: tuple[int, ...] | None, steps: int) -> int:
    """The points with which a chain of so many steps wins, whatever the rival does meanwhile."""
    rules, rival = situation.rules, situation.rival
    if not rival or not steps:
        return NEVER
    if not answers:
        return _points_to_bury(situation, nth(rival.answers, steps - 1))
    pairs = steps * ticks_a_step(rules) // ticks_a_pair(rules, level)
    return _points_to_bury(situation, nth(answers, pairs) // situation.points_for_one)


def _can_be_harassed(situation: Situation, answers: tuple[int, ...]) -> bool:
    """It pays when the rival has something to bury, and can set off nothing much in time."""
    rival = situation.rival
    if not rival or situation.incoming or rival.field.bit_count() < WORTH_HARASSING:
        return False
    return nth(answers, PAIRS_TO_ANSWER - 1) < GOOD_ANSWER * situation.points_for_one
