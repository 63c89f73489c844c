"""Playing a replay again, for what the player saw before each move, and the move."""

from collections import deque
from collections.abc import Iterator

from chagok.core.events import (
    Event,
    EventReader,
    GarbageRose,
    Held,
    Locked,
    NuisanceFell,
    WellReplaced,
)
from chagok.core.inputs import Button, ButtonInput, Input, Stroke
from chagok.core.slices import Sliced
from chagok.match.practice import start_match
from chagok.progress.finesse import STEERING
from chagok.replay.timeline import Timeline
from chagok.review.game_review import GameReview
from chagok.review.turn import Turn

MOST_TURNS = 3000  # the last of a longer game
PIECES_AHEAD = 30
_STEPS_A_SLICE = 30
_FOR_THE_PIECE = {*STEERING, Button.SOFT_DROP, Button.HARD_DROP, Button.FLOOR, Button.HOLD}


class TurnReader:
    def __init__(self, timeline: Timeline, seat: int, game_review: GameReview) -> None:
        self._timeline, self._seat, self._game_review = timeline, seat, game_review
        self._match = start_match(timeline.match.setup)
        self._game = self._match.games[seat]
        self._events = EventReader(self._game.events)
        self._turns: deque[Turn] = deque(maxlen=MOST_TURNS)
        self._begun: Turn | None = None
        self._follows = False
        self._keys = self._steering = 0  # for the piece in hand

    @property
    def part_done(self) -> float:
        return self._match.tick / max(1, self._timeline.length)

    @property
    def turns(self) -> list[Turn]:
        return self._game_review.with_hindsight(list(self._turns))

    def read(self) -> Sliced[None]:
        for count, _ in enumerate(self._steps()):
            self._look()
            if count % _STEPS_A_SLICE == 0:
                yield

    def _steps(self) -> Iterator[None]:
        """Stop at every change, so that no turn goes by unseen."""
        yield
        for tick, seat, given in self._timeline.inputs():
            yield from self._run_to(tick)
            if seat == self._seat:
                self._count(given)
            self._match.apply(seat, given)
            yield
        yield from self._run_to(self._timeline.length)

    def _run_to(self, tick: int) -> Iterator[None]:
        match = self._match
        while match.tick < tick and (wait := match.next_change()):
            match.advance(min(wait, tick - match.tick))
            yield

    def _count(self, given: Input) -> None:
        if self._begun and isinstance(given, ButtonInput) and given.stroke is not Stroke.RELEASE:
            self._keys += given.button in _FOR_THE_PIECE
            self._steering += given.button in STEERING

    def _look(self) -> None:
        if self._game is not self._match.games[self._seat]:  # a new round
            self._game = self._match.games[self._seat]
            self._events = EventReader(self._game.events)
            self._begun, self._follows = None, False
        for event in self._events.take():
            self._on_event(event)
        if not self._begun and self._game.in_hand:
            self._begin_turn()

    def _on_event(self, event: Event) -> None:
        match event:
            case Locked():
                self._end_turn(event.placement)
            case WellReplaced():
                self._begun, self._follows = None, False
            case Held():
                self._steering = 0  # the other piece starts from the top
            case GarbageRose(amount) | NuisanceFell(amount) if self._follows and not self._begun:
                last = self._turns[-1]
                self._turns[-1] = last._replace(landed=last.landed + amount)

    def _begin_turn(self) -> None:
        game, self._keys, self._steering = self._game, 0, 0
        self._begun = Turn(
            number=self._turns[-1].number + 1 if self._turns else 1,
            round=self._match.round,
            ticks=game.elapsed,
            position=game.position(PIECES_AHEAD),
            situation=self._game_review.bot.see(self._match, self._seat),
            pieces=game.pieces,
            level=game.level,
            follows=self._follows,
        )

    def _end_turn(self, placement: object) -> None:
        turn, self._begun = self._begun, None
        self._follows = turn is not None
        if turn:
            wasted = self._game_review.wasted_keys(turn.situation, placement, self._steering)
            self._turns.append(
                turn._replace(
                    played=self._game_review.bot.move_of(placement),
                    keys=self._keys,
                    wasted_keys=wasted,
                    took=self._game.elapsed - turn.ticks,
                )
            )
