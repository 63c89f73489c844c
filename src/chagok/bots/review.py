"""Going through a replay for the moves that cost most."""

from collections.abc import Iterator
from typing import NamedTuple

from chagok.bots.game_bot import Move, Situation
from chagok.bots.games import bot_for
from chagok.core.events import EventReader, Locked, WellReplaced
from chagok.core.position import Position
from chagok.core.slices import Sliced
from chagok.match.match import Match
from chagok.match.practice import start_match
from chagok.replay.timeline import Timeline

MOST_TURNS = 3000  # the last of a longer game
SUSPECTS, MOMENTS = 30, 5
LEAST_COST = 0.8
FATAL = 99.0
APART = 3  # a mistake and its after-effects are one moment
PIECES_AHEAD = 30  # kept for another try
_STEPS_A_SLICE = 30


class Effort(NamedTuple):
    """How hard the search tries."""

    width: int
    depth: int


GLANCE, STUDY = Effort(2, 2), Effort(10, 5)


class Moment(NamedTuple):
    """One of the player's moves, and what they could see when they made it."""

    number: int  # of the piece, from 1
    tick: int
    position: Position
    situation: Situation
    played: Move
    better: Move = None
    cost: float = 0.0  # in the bot's units


class Review:
    """Every move gets a glance, and the worst of them a closer look."""

    def __init__(self, timeline: Timeline, seat: int) -> None:
        self._timeline, self._seat = timeline, seat
        self.bot = bot_for(timeline.match.setup.seats[seat].rules.game)
        self.per_cent = 0
        self.turns = 0

    def moments(self) -> Sliced[list[Moment]]:
        """The costliest first, and then any that was fatal."""
        turns = yield from self._turns()
        self.turns = len(turns)
        glanced = yield from self._weigh_all(turns, GLANCE, 10, 70)
        studied = yield from self._weigh_all(glanced[:SUSPECTS], STUDY, 70, 100)
        kept: list[Moment] = []
        for moment in studied:
            apart = all(abs(moment.number - other.number) >= APART for other in kept)
            if apart and moment.cost >= LEAST_COST:
                kept.append(moment)
        # By the last move it is usually too late, so that one is shown last.
        fatal = [moment for moment in kept if moment.cost >= FATAL][:1]
        return [moment for moment in kept if moment.cost < FATAL][: MOMENTS - len(fatal)] + fatal

    def _turns(self) -> Sliced[list[Moment]]:
        """Play the replay again, noting what the player saw before each move, and the move."""
        match, turns = start_match(self._timeline.match.setup), list[Moment]()
        game = match.games[self._seat]
        events = EventReader(game.events)
        begun: Moment | None = None
        number = 0
        for count, _ in enumerate(self._play(match)):
            if game is not match.games[self._seat]:  # a new round
                game, begun = match.games[self._seat], None
                events = EventReader(game.events)
            for event in events.take():
                if isinstance(event, Locked) and begun:
                    turns.append(begun._replace(played=self.bot.move_of(event.placement)))
                    del turns[:-MOST_TURNS]
                if isinstance(event, Locked | WellReplaced):
                    begun = None
            if not begun and game.in_hand:
                number += 1
                situation = self.bot.see(match, self._seat)
                begun = Moment(number, match.tick, game.position(PIECES_AHEAD), situation, None)
            if count % _STEPS_A_SLICE == 0:
                self.per_cent = 10 * match.tick // max(1, self._timeline.length)
                yield
        return turns

    def _play(self, match: Match) -> Iterator[None]:
        """Stop at every change, so that no turn goes by unseen."""
        for tick, seat, given in self._timeline.inputs():
            yield from _run_to(match, tick)
            match.apply(seat, given)
            yield
        yield from _run_to(match, self._timeline.length)

    def _weigh_all(
        self, moments: list[Moment], effort: Effort, start: int, end: int
    ) -> Sliced[list[Moment]]:
        weighed = []
        for done, moment in enumerate(moments):
            self.per_cent = start + (end - start) * done // len(moments)
            weighed.append((yield from self._weigh(moment, *effort)))
        return sorted(weighed, key=lambda moment: -moment.cost)

    def _weigh(self, moment: Moment, width: int, depth: int) -> Sliced[Moment]:
        """Each of the two moves gets a search of its own, so that neither has more luck."""
        bot, situation = self.bot, moment.situation
        choices = yield from bot.weigh(situation, width, depth)
        if not choices or bot.beyond_judging(situation, moment.played):
            return moment._replace(cost=0.0)
        better = choices[0].move
        if sorted(bot.cells(situation, better)) == sorted(bot.cells(situation, moment.played)):
            return moment._replace(cost=0.0)
        best = (yield from bot.weigh(situation, width, depth, better)) or choices
        played = yield from bot.weigh(situation, width, depth, moment.played)
        if not played or played[0].depth < best[0].depth:
            return moment._replace(better=better, cost=FATAL)
        cost = min(FATAL, (best[0].worth - played[0].worth) / bot.unit)
        return moment._replace(better=better, cost=cost)


def _run_to(match: Match, tick: int) -> Iterator[None]:
    yield
    while match.tick < tick and (wait := match.next_change()):
        match.advance(min(wait, tick - match.tick))
        yield
