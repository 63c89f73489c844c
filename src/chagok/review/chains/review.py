"""What a review must know about Chains."""

from collections.abc import Sequence

from chagok.bots.chains.bot import ChainsBot
from chagok.bots.chains.situation import Move, Situation
from chagok.bots.game_bot import Data
from chagok.bots.level_ten.chains import outcome_of
from chagok.chains.field import grid_for
from chagok.chains.rules import ChainsRules
from chagok.chains.simulation import simulate
from chagok.core.problem import N_, Phrase
from chagok.core.slices import Sliced
from chagok.core.ticks import SECOND
from chagok.learn.puzzle_file import read_chains_move, write_chains_move
from chagok.modes.mode import Mode
from chagok.modes.retry import MOST_WAIT, ChainsRetry, Retry
from chagok.review.chains.reasons import SHORTEST, ready_length, reason_for
from chagok.review.costs import STEPS, Measure
from chagok.review.game_review import Frame, GameReview
from chagok.review.reasons import Reason
from chagok.review.turn import Turn

TICKS_A_PAIR = SECOND  # another try has no clock, so the time that was left is given as pairs


class ChainsReview(GameReview):
    bot = ChainsBot()
    mistake = 1.5
    graph_title = N_("Chain that is ready")

    def __init__(self, rules: ChainsRules) -> None:
        self._rules = rules

    def with_hindsight(self, turns: Sequence[Turn]) -> list[Turn]:
        """Whether a pair is the last before nuisance falls depends on how long it takes."""
        return [
            turn._replace(situation=turn.situation._replace(falls_in=0))
            if turn.landed and turn.situation.incoming
            else turn
            for turn in turns
        ]

    def measure(self, mode: Mode, turns: Sequence[Turn]) -> Measure:
        return Measure(STEPS)

    def graph_value(self, turn: Turn) -> int:
        return ready_length(self._rules, turn.situation.field)

    def reason(self, turn: Turn, better: Sequence[Move]) -> Sliced[Reason | None]:
        yield
        return reason_for(turn, better[0])

    def frames(self, situation: Situation, move: Move) -> list[Frame]:
        rules, outcome = self._rules, outcome_of(situation, move)
        grid, ready = grid_for(rules.well), ready_length(rules, outcome.after.field)
        note = Phrase("{count} ready", count=ready) if ready >= SHORTEST else None
        if outcome.length:
            note = Phrase("{count}-chain", count=outcome.length)
        frames = [Frame(grid.rows(situation.field), self.bot.cells(situation, move), note=note)]
        for moment in simulate(rules, outcome.landed):
            if step := moment.step:
                popping = tuple((x, y) for x, y, number in moment.order if number == step.number)
                frames.append(Frame(moment.rows, (), popping, note))
        return [*frames, Frame(grid.rows(outcome.after.field), note=note)]

    def after(self, situation: Situation, move: Move) -> Situation:
        return outcome_of(situation, move).after

    def in_sight(self, situation: Situation) -> Phrase:
        return Phrase("Pairs: {queue}.", queue=" ".join(situation.pairs))

    def retry(self, turn: Turn) -> Retry:
        situation: Situation = turn.situation
        pairs = (situation.falls_in + TICKS_A_PAIR - 1) // TICKS_A_PAIR
        return ChainsRetry(
            incoming=situation.incoming,
            wait=min(pairs, MOST_WAIT) if situation.incoming else 0,
            racing=int(situation.racing),
            all_clear=int(bool(situation.bonus)),
        )

    def write_move(self, move: Move) -> Data:
        return write_chains_move(move)

    def read_move(self, table: object) -> Move:
        return read_chains_move(table)
