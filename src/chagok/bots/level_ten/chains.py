"""Level 10's advice on Chains.

The search only builds: to it, every pop is a waste. So these cases are settled here.

- Nuisance is about to fall, and a chain would cancel it. Then that chain is the best move.
- It will fill the well, whatever is played. Then no move is better than another.
- The player's best chain has been set off with half the well still empty, and no need. Only a
  part of the waste counts: the emptier the well, the more.
- Any other time for that chain is the player's own choice, and no mistake. Nor is a move in a
  crowded well after which the pairs in sight set it off.
"""

from typing import NamedTuple

from chagok.bots.adviser import Comparison, Line
from chagok.bots.chains.bot import ChainsBot
from chagok.bots.chains.situation import Move, Situation
from chagok.bots.level_ten.adviser import Effort, LevelTenAdviser, no_fault
from chagok.chains.drops import drops
from chagok.chains.field import grid_for
from chagok.chains.popping import resolve
from chagok.chains.triggers import longest_chain
from chagok.core.rules import nth
from chagok.core.slices import Sliced

_BOT = ChainsBot()
CROWDED = 1.5  # see `_fullness`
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
        if _is_hopeless(situation):
            return Comparison(None, None)
        if countered := _against_a_counter(situation, played, outcome):
            return countered
        if outcome.length and (situation.racing or not outcome.after.field):
            return no_fault(played)  # it keeps the well low, or is an all clear
        is_own_choice = self.bot.beyond_judging(situation, played)
        if is_own_choice and not is_early(situation, outcome):
            return no_fault(played)
        if _fullness(situation) >= CROWDED and (yield from _fires_in_sight(situation, outcome)):
            return no_fault(played)
        best, own = yield from self._by_search(situation, played, closely)
        if best and own and is_own_choice:
            own = own._replace(worth=own.worth + (best.worth - own.worth) * _fullness(situation))
        return Comparison(best, own)


def _moves(situation: Situation) -> list[Move]:
    return [Move(*spot) for spot, _ in drops(situation.rules, situation.field, situation.pairs[0])]


def _is_hopeless(situation: Situation) -> bool:
    """Whether the nuisance that falls after this pair tops the well out, wherever it goes."""
    rules, grid = situation.rules, grid_for(situation.rules.well)

    def is_buried(after: Situation) -> bool:
        rows = min(after.incoming, rules.nuisance.most) // grid.width
        return grid.heights(after.field)[rules.entry_column] + rows >= grid.height

    if situation.falls_in or not situation.incoming:
        return False
    return all(is_buried(outcome_of(situation, move).after) for move in _moves(situation))


def _fires_in_sight(situation: Situation, outcome: Outcome) -> Sliced[bool]:
    """Whether the next two pairs can set off a chain as long as the one that was ready."""
    rules, grid = situation.rules, grid_for(situation.rules.well)
    ready = longest_chain(rules, situation.field, 2)
    if not ready:
        return False
    fields = [outcome.after.field]
    for pair in outcome.after.pairs[:2]:
        chains = []
        for field in fields:
            chains += [resolve(grid, rules.scoring, each) for _, each in drops(rules, field, pair)]
            yield
        if any(len(steps) >= ready.length for steps, _ in chains):
            return True
        fields = [left for _, left in chains]
    return False


def _against_a_counter(situation: Situation, played: Move, outcome: Outcome) -> Comparison | None:
    """None unless a row or more falls after this pair, and some move would prevent that."""
    width = situation.rules.well.width
    if situation.falls_in or outcome.after.incoming < width:
        return None
    moves = _moves(situation)
    counters = [move for move in moves if outcome_of(situation, move).after.incoming < width]
    if not counters:
        return None
    best = max(counters, key=lambda move: outcome_of(situation, move).sent)
    rows = (outcome.after.incoming - outcome_of(situation, best).after.incoming) / width
    return Comparison(Line((best,), STEPS_A_ROW * rows), Line((played,), 0.0))
