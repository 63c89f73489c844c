"""Choosing a move in Chains, by what it leads to in several queues that might come."""

from itertools import combinations
from operator import methodcaller

import numpy as np

from chagok.bots.adviser import Comparison, Line
from chagok.bots.chains.bot import ChainsBot
from chagok.bots.chains.situation import Move, Situation
from chagok.bots.chains.weights import Weights
from chagok.bots.game_bot import TOP_LEVEL
from chagok.bots.level_ten.chains import ChainsAdviser
from chagok.chains.rules import COLOURS, TSU
from chagok.core.prng import BOTS, Prng
from chagok.core.slices import finish
from chagok.engine.chains.field import LONGEST, scoring_record
from chagok.engine.chains.search import MOVES, Search, first_moves, moves_on
from chagok.engine.chains.tactics import plan_for
from chagok.engine.chains.weights import SEARCHING
from chagok.engine.compiled import Array, Record, record
from chagok.engine.thinker import Effort, Map, Thinker

# A wider search finds longer chains that need just the right pairs, and so loses more matches.
MATCH_EFFORT = Effort(60, 12, 6)
RIVAL_EFFORT = Effort(24, 18, 1)
MOST_TIMES_WORSE = 4


class ChainsThinker(Thinker):
    playing, glance, study = Effort(150, 13, 6), Effort(24, 4, 4), Effort(50, 7, 6)

    def __init__(self, spread: Map = map, weights: Weights = SEARCHING) -> None:
        super().__init__(spread)
        self._weights = record(**weights._asdict())
        self._bot = ChainsBot()
        self._level = self._bot.level(TOP_LEVEL)  # for its pace

    def example(self) -> Situation:
        return Situation(TSU, 0, ("RG", "BB", "YR"))

    def is_same_move(self, situation: Situation, one: Move, other: Move) -> bool:
        return sorted(self._bot.cells(situation, one)) == sorted(self._bot.cells(situation, other))

    def effort_for(self, situation: Situation) -> Effort:
        return MATCH_EFFORT if situation.rival else self.playing

    def rank(self, situation: Situation, seconds: float | None = None) -> list[Move]:
        if situation.racing:  # no chain is to be built, so there is nothing to look far for
            return finish(self._bot.rank(situation, self._level))
        return super().rank(situation, seconds)

    def compare(self, situation: Situation, played: Move, closely: bool) -> Comparison:
        """The long search finds a way to repair nearly any move, as a person would not.

        So a fault that it finds counts for more if level 10, which looks at the field as it stands,
        finds one too.
        """
        by_level_ten = ChainsAdviser().compare(situation, played, closely=False)
        if situation.racing:
            return finish(by_level_ten)
        best, ours = super().compare(situation, played, closely)
        if best == ours:
            return Comparison(best, ours)
        plain = finish(by_level_ten)
        if not plain.best:
            return plain
        if best and ours and plain.played:
            loss, plain_loss = best.worth - ours.worth, plain.best.worth - plain.played.worth
            loss = max(loss, min(plain_loss, MOST_TIMES_WORSE * loss))
            ours = ours._replace(worth=best.worth - loss)
        return Comparison(best, ours)

    def lines(self, situation: Situation, effort: Effort, only: Move | None = None) -> list[Line]:
        scoring = scoring_record(situation.rules.scoring)
        plan = plan_for(situation, self._level, self._rivals_answers(situation, scoring))
        searches = [
            Search(situation.field, plan, effort.width, [*situation.pairs, *queue])
            for queue in made_up_queues(situation, effort)
        ]
        number = MOVES.index(only) if only else -1
        # Where no chain tells two moves apart, the better field does, as far as it is certain.
        fields: dict[int, tuple[int, int, int]] = {}
        for made in range(len(situation.pairs) + effort.ahead):
            step = methodcaller("advance", scoring, self._weights, -1 if made else number)
            list(self._spread(step, searches))
            if made < len(situation.pairs):
                fields |= _best_fields(searches[0].beam.nodes, made + 1)
            elif self._is_out_of_time():
                break
        found = np.stack([search.found for search in searches], axis=1)
        values = found["value"].mean(axis=1)
        steps = _steps_by_points(scoring)
        lines = []
        for first in sorted(fields, key=lambda first: (values[first], fields[first]), reverse=True):
            best = found[first][found[first]["value"].argmax()]
            count, _, path = fields[first]
            if best["value"]:
                count, path = min(int(best["wait"]) + 1, len(situation.pairs)), int(best["path"])
            worth = float(np.interp(values[first], steps, range(len(steps))))
            lines.append(Line(moves_on(path, count), worth))
        return lines

    def _rivals_answers(self, situation: Situation, scoring: Record) -> tuple[int, ...] | None:
        """The points that the rival can make with 1, 2... pairs, if we can read their field."""
        rival = situation.rival
        if not rival or not rival.pairs:
            return None
        theirs = Situation(situation.rules, rival.field, rival.pairs)
        queue = [*rival.pairs, *made_up_queues(theirs, RIVAL_EFFORT)[0]]
        search = Search(rival.field, plan_for(theirs, self._level), RIVAL_EFFORT.width, queue)
        answers = []
        for _ in queue:
            search.advance(scoring, self._weights)
            answers.append(int(search.found["points"].max()))
        return tuple(answers)


def made_up_queues(situation: Situation, effort: Effort) -> list[list[str]]:
    """Each takes turns between two pairs that have four colours between them, where it can.

    Queues that are dealt by chance have runs of luck, which the search would count on. A few even
    ones, each beginning with another pair, give a truer average.
    """
    colours = COLOURS[: situation.rules.pairs.colours]
    pairs = ["".join(pair) for pair in combinations(colours, 2)]
    queues = []
    for number in range(effort.queues):
        luck, queue = Prng(number, BOTS), [pairs[number % len(pairs)]]
        while len(queue) < effort.ahead:
            others = [pair for pair in pairs if not set(pair) & set(queue[-1])] or pairs
            queue.append(others[luck.below(len(others))])
        queues.append(queue)
    return queues


def _best_fields(nodes: Array, count: int) -> dict[int, tuple[int, int, int]]:
    """By first move: how many moves these nodes have had, and the best one's worth and path."""
    firsts, rows = np.unique(first_moves(nodes["path"]), return_index=True)
    best = zip(firsts.tolist(), nodes[["worth", "path"]][rows].tolist(), strict=True)
    return {first: (count, worth, path) for first, (worth, path) in best}


def _steps_by_points(scoring: Record) -> Array:
    """The points of plain chains of 0, 1, 2... steps."""
    return np.cumsum([0, *(4 * scoring["cell"] * np.maximum(1, scoring["power"][:LONGEST]))])
