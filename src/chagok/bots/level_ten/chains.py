"""Level 10's advice on Chains.

The search only builds: to it, every pop is a waste. So three cases are settled here.

- Nuisance is about to fall, and a chain would cancel it. Then that chain is the best move.
- The player's best chain has been set off with half the well still empty, and no need. It counts
  for only a part of its length: the emptier the well, the less.
- Any other time for that chain is the player's own choice, and no mistake.
"""

from typing import NamedTuple

from chagok.bots.adviser import Comparison, Line
from chagok.bots.chains.bot import ChainsBot
from chagok.bots.chains.situation import Move, Situation
from chagok.bots.level_ten.adviser import Effort, LevelTenAdviser, no_fault
from chagok.chains.drops import drops
from chagok.chains.field import grid_for
from chagok.chains.popping import resolve
from chagok.core.rules import nth
from chagok.core.slices import Sliced

_BOT = ChainsBot()
STEPS_A_ROW = 1.0  # what a row of nuisance on the field is taken to cost


class Outcome(NamedTuple):
    """What one pair does."""

    landed: int  # the field before anything pops
    length: int  # of the chain that it sets off
    points: int
    sent: int  # nuisance, with any that goes to cancel
    after: Situation


def outcome_of(situation: Situation, move: Move) -> Outcome:
    grid = grid_for(situation.rules.well)
    landed, _ = grid.dropped(situation.field, _BOT.cells(situation, move))
    steps, field = resolve(grid, situation.rules.scoring, landed)
    points = sum(step.points for step in steps)
    sent = points // situation.points_for_one + situation.bonus if steps else 0
    after = situation._replace(
        field=field,
        pairs=situation.pairs[1:],
        incoming=max(0, situation.incoming - sent),
        bonus=0 if steps else situation.bonus,
    )
    return Outcome(landed, len(steps), points, sent, after)


def is_early(situation: Situation, fired: Outcome) -> bool:
    """Whether a chain has been set off with room to spare, and nothing that called for it."""
    rival = situation.rival
    buries = rival and fired.sent >= rival.room + nth(rival.answers, max(0, fired.length - 1))
    wins = 0 < situation.points_to_win <= fired.points
    is_all_clear = not fired.after.field
    called_for = situation.incoming or situation.racing or buries or wins or is_all_clear
    return fired.length > 0 and _fullness(situation) < 1 and not called_for


def _fullness(situation: Situation) -> float:
    """0 for an empty well, and 1 for one that is half full."""
    well = situation.rules.well
    return 2 * situation.field.bit_count() / (well.width * well.height)


class ChainsAdviser(LevelTenAdviser):
    bot = _BOT
    quick, close_up = Effort(4, 3, 2), Effort(24, 3, 8)

    def after(self, situation: Situation, move: Move) -> Situation:
        return outcome_of(situation, move).after

    def compare(self, situation: Situation, played: Move, closely: bool) -> Sliced[Comparison]:
        outcome = outcome_of(situation, played)
        if countered := _against_a_counter(situation, played, outcome):
            return countered
        if outcome.length and (situation.racing or not outcome.after.field):
            return no_fault(played)  # it keeps the well low, or is an all clear
        if self.bot.beyond_judging(situation, played) and not is_early(situation, outcome):
            return no_fault(played)
        best, own = yield from self._by_search(situation, played, closely)
        if best and own and outcome.length:
            credit = outcome.length * min(1.0, _fullness(situation))
            own = own._replace(worth=own.worth + credit)
            best = max(own, best, key=lambda line: line.worth)
        return Comparison(best, own)


def _against_a_counter(situation: Situation, played: Move, outcome: Outcome) -> Comparison | None:
    """None unless a row or more falls after this pair, and some move would prevent that."""
    rules, width = situation.rules, situation.rules.well.width
    if situation.falls_in or outcome.after.incoming < width:
        return None
    moves = [Move(*spot) for spot, _ in drops(rules, situation.field, situation.pairs[0])]
    counters = [move for move in moves if outcome_of(situation, move).after.incoming < width]
    if not counters:
        return None
    best = max(counters, key=lambda move: outcome_of(situation, move).sent)
    rows = (outcome.after.incoming - outcome_of(situation, best).after.incoming) / width
    return Comparison(Line((best,), STEPS_A_ROW * rows), Line((played,), 0.0))
