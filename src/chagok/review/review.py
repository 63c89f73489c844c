"""Going through one player's moves with an adviser.

Every move gets a quick look, in order. Those that look worst then get a close one, which may clear
them. What has been found so far can be read at any time, so a screen shows it as it comes.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing

from chagok.bots.adviser import Adviser, Comparing, Comparison
from chagok.bots.level_ten.games import level_ten_adviser
from chagok.core.problem import Problem
from chagok.core.slices import Sliced
from chagok.core.ticks import MINUTE
from chagok.match.games import Rules
from chagok.replay.timeline import Timeline
from chagok.review.games import game_review_for
from chagok.review.reasons import Kind, Reason, commonest, wasted_keys
from chagok.review.turn import Turn
from chagok.review.turn_reader import TurnReader
from chagok.review.verdict import (
    NO_LOSS,
    Grade,
    Verdict,
    accuracy_of,
    grade_of,
    loss_of,
)

# It yields None between slices of work, or a number of ticks to wait for another process.
Working = Generator[int | None, None, None]

# The close looks that a game gets, which the players of a match share.
CLOSE_LOOKS_A_MINUTE = 10
FEWEST_CLOSE_LOOKS, MOST_CLOSE_LOOKS = 8, 100
LOOKS_AT_ONCE = 40
_READ, _QUICKLY_SEEN = 0.05, 0.65  # the part of the work that is done by then


class Review:
    """Go through `work`. Closing that generator, or coming to its end, closes the adviser."""

    def __init__(
        self, timeline: Timeline, seat: int, start_adviser: Callable[[Rules], Adviser]
    ) -> None:
        self.setup, self.seat = timeline.match.setup, seat
        self.rules = self.setup.seats[seat].rules
        self.game = game_review_for(self.rules)
        self.turns: list[Turn] = []
        self.graph: list[int] = []  # a value for each turn
        self.verdicts: list[Verdict] = []  # for the first so many turns
        self.measure = self.game.measure(self.setup.mode, ())
        self.level = 0  # the adviser's, once it has started
        self.problem: Problem | None = None  # why level 10 has taken over
        self.part_done = 0.0
        self.finished = False
        self._timeline, self._start_adviser = timeline, start_adviser
        self._adviser: Adviser | None = None

    @property
    def compiling(self) -> int | None:
        """Per cent, while the review waits for the engine to be compiled."""
        return self._adviser.compiling if self._adviser else None

    # What has been found

    @property
    def accuracy(self) -> float | None:
        """The mean of the moves' own. None if there is no move to go by."""
        judged = [each.accuracy for each in self.verdicts if each.grade is not Grade.HOPELESS]
        return sum(judged) / len(judged) if judged else None

    @property
    def mistakes(self) -> list[Verdict]:
        """In the order in which they were made."""
        return [verdict for verdict in self.verdicts if verdict.is_mistake]

    @property
    def worst_first(self) -> list[Verdict]:
        """By the last move it is usually too late, so one that loses comes after the others."""
        return sorted(self.mistakes, key=lambda each: (each.grade is Grade.LOSING, -each.cost))

    @property
    def commonest_kind(self) -> Kind | None:
        return commonest(each.reason.kind for each in self.worst_first if each.reason)

    @property
    def cost(self) -> float:
        """Of the mistakes, and of every wasted key. Smaller losses are too unsure to add up."""
        others = [verdict.turn for verdict in self.verdicts if not verdict.is_mistake]
        keys = sum(self._loss_in_keys(turn) * self.measure.rate(turn) for turn in others)
        return keys + sum(verdict.cost for verdict in self.mistakes)

    @property
    def wasted_keys(self) -> int:
        return sum(verdict.turn.wasted_keys for verdict in self.verdicts)

    # Finding it

    def work(self) -> Working:
        yield from self._read_turns()
        if self.turns:
            try:
                yield from self._ask(self._start_adviser(self.rules))
            except Problem as problem:
                # From the start again, since two advisers' figures cannot be added up.
                self.problem, self.verdicts = problem, []
                yield from self._ask(level_ten_adviser(self.rules))
        self.part_done, self.finished = 1.0, True

    def _read_turns(self) -> Sliced[None]:
        reader = TurnReader(self._timeline, self.seat, self.game)
        for _ in reader.read():
            self.part_done = _READ * reader.part_done
            yield
        turns, graph = reader.turns, []
        for turn in turns:
            graph.append(self.game.graph_value(turn))
            yield
        self.turns, self.graph = turns, graph
        self.measure = self.game.measure(self.setup.mode, turns)

    def _ask(self, adviser: Adviser) -> Working:
        with closing(adviser):
            self.level, self._adviser = adviser.level, adviser
            for done, (turn, look) in enumerate(_looks(adviser, self.turns, closely=False)):
                self.part_done = _READ + (_QUICKLY_SEEN - _READ) * done / len(self.turns)
                found = yield from look
                self.verdicts.append((yield from self._verdict(turn, found, closely=False)))
            suspects = self._suspects()
            looks = _looks(adviser, [self.turns[at] for at in suspects], closely=True)
            for done, (turn, look) in enumerate(looks):
                self.part_done = _QUICKLY_SEEN + (1 - _QUICKLY_SEEN) * done / len(suspects)
                found = yield from look
                self.verdicts[suspects[done]] = yield from self._verdict(turn, found, closely=True)

    def _suspects(self) -> list[int]:
        """The places of the moves that look worst."""
        share = CLOSE_LOOKS_A_MINUTE * self._timeline.length // (MINUTE * len(self.setup.seats))
        most = max(FEWEST_CLOSE_LOOKS, min(share, MOST_CLOSE_LOOKS))
        losses = {
            at: verdict.loss - self._loss_in_keys(verdict.turn)
            for at, verdict in enumerate(self.verdicts)
        }
        doubtful = [at for at, loss in losses.items() if loss >= self.game.mistake / 2]
        return sorted(doubtful, key=lambda at: -losses[at])[:most]

    def _loss_in_keys(self, turn: Turn) -> float:
        return turn.wasted_keys * self.measure.loss_a_key

    def _verdict(self, turn: Turn, found: Comparison, closely: bool) -> Sliced[Verdict]:
        if turn.in_opener and found.played:
            found = Comparison(found.played, found.played)
        best, played = found
        if not best:
            return Verdict(turn, Grade.HOPELESS, 0.0, 0.0, 100.0, (), False, closely)
        by_place = loss_of(found)
        line = played.moves if played and by_place <= NO_LOSS else best.moves
        by_keys, mistake = self._loss_in_keys(turn), self.game.mistake
        loss = by_place + by_keys
        verdict = Verdict(
            turn,
            grade_of(loss, mistake) if played else Grade.LOSING,
            loss,
            cost=loss * self.measure.rate(turn),
            accuracy=accuracy_of(loss, mistake),
            line=line,
            is_other=by_place > NO_LOSS,
            closely=closely,
        )
        reason: Reason | None = None
        if verdict.is_mistake and by_keys > by_place:
            reason = wasted_keys(turn.wasted_keys)
        elif verdict.is_mistake:
            reason = yield from self.game.reason(turn, line)
        return verdict._replace(reason=reason)


def _looks(adviser: Adviser, turns: list[Turn], closely: bool) -> Iterator[tuple[Turn, Comparing]]:
    """Many are asked for together, so that an adviser in another process is never left idle."""
    for start in range(0, len(turns), LOOKS_AT_ONCE):
        batch = turns[start : start + LOOKS_AT_ONCE]
        yield from [(turn, adviser.compare(turn.situation, turn.played, closely)) for turn in batch]
