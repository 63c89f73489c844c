"""A replay that can be wound to any tick."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from chagok.core.game import Snapshot
from chagok.core.inputs import Attack, Input
from chagok.core.problem import Problem
from chagok.core.ticks import SECOND
from chagok.match.practice import start_match
from chagok.match.setup import USUAL_BOT, Setup
from chagok.replay.format import Replay
from chagok.replay.inputs import read_inputs
from chagok.replay.playback import play_chunk
from chagok.replay.recording import Recording

KEYFRAME_TICKS = 5 * SECOND
# An input after its tick and its seat. Seeking is quicker with a plain tuple than a named one.
TimedInput = tuple[int, int, Input]


class Keyframe(NamedTuple):
    """The match as it stood between two chunks."""

    tick: int
    next_chunk: int
    snapshot: Snapshot


class Timeline:
    """Checks the replay once, keeping snapshots. A seek then plays only a few seconds."""

    def __init__(self, replay: Replay) -> None:
        self.fault = replay.fault
        self.match = match = start_match(replay.setup)
        self.length = 0
        self._chunks = replay.chunks
        self._keyframes: list[Keyframe] = []
        self._next: TimedInput | None = None
        self._keep(0)
        for number, chunk in enumerate(replay.chunks):
            try:
                play_chunk(match, chunk)
            except Problem as problem:
                self.fault, self._chunks = problem, replay.chunks[:number]
                break
            self.length = match.tick
            if match.tick >= self._keyframes[-1].tick + KEYFRAME_TICKS:
                self._keep(number + 1)
        self._rewind(0)
        self.seek(0)

    def seek(self, tick: int) -> None:
        """Go to the end of a tick: after its timers and all its inputs."""
        tick, match = max(0, min(tick, self.length)), self.match
        keyframe = bisect_right(self._keyframes, tick, key=lambda kept: kept.tick) - 1
        if not self._keyframes[keyframe].tick - KEYFRAME_TICKS <= match.tick <= tick:
            self._rewind(keyframe)
        while self._next:
            when, seat, given = self._next
            if when > tick:
                break
            match.advance(when - match.tick)
            match.apply(seat, given)
            self._next = next(self._coming, None)
        match.advance(tick - match.tick)

    def next_change(self) -> int:
        """Ticks until the next recorded input, or the end."""
        if not self._next:
            return self.length - self.match.tick
        when, _, _ = self._next
        return when - self.match.tick

    def step(self, direction: int) -> None:
        """Go to the next tick when a piece locked, or the one before."""
        now = self.match.tick
        wanted = self._moves_at(now) + 1 if direction > 0 else self._moves_at(now - 1)
        self.seek(bisect_left(range(self.length + 1), wanted, key=self._moves_at))

    def branch(self, seat: int = 0, rival_level: int = USUAL_BOT) -> Recording:
        """A new, unscored recording that has all of this one up to now.

        If only bots were playing, the first seat is now a person's. In an imported game the person
        gets `seat`, and bots of that level get the others.
        """
        if self.match.setup.mode.imported:
            return self._branch_imported(seat, rival_level)
        setup = self.match.setup._replace(scored=False)
        if self.match.versus:  # which is never scored anyway, so this is what marks it
            setup = setup._replace(chosen_seed=True)
        if not setup.people:
            setup = setup._replace(
                seats=(setup.seats[0]._replace(bot=0, name=""), *setup.seats[1:])
            )
        return self._recorded_so_far(setup, self.inputs())

    def _branch_imported(self, own_seat: int, rival_level: int) -> Recording:
        """The person moves to the first seat, as in any match against bots."""
        from chagok.core.steps import TakeOver

        setup = self.match.setup
        order = [own_seat, *(seat for seat in range(len(setup.seats)) if seat != own_seat)]
        seats = tuple(
            setup.seats[seat]._replace(name="", bot=0 if seat == own_seat else rival_level)
            for seat in order
        )
        differs = sum([1 << new for new, old in enumerate(order) if setup.mode.differs(old)])
        recording = self._recorded_so_far(
            setup._replace(mode=setup.mode.with_values(differs=differs), seats=seats),
            (_reseated(timed, order) for timed in self.inputs()),
        )
        for seat in range(len(seats)):
            recording.apply(seat, TakeOver())
        return recording

    def _recorded_so_far(self, setup: Setup, inputs: Iterator[TimedInput]) -> Recording:
        now, recording = self.match.tick, Recording.begin(setup)
        for when, seat, given in inputs:
            if when > now:
                break
            recording.advance(when - recording.match.tick)
            recording.apply(seat, given)
        recording.advance(now - recording.match.tick)
        return recording

    def _moves_at(self, tick: int) -> int:
        self.seek(tick)
        return self.match.moves

    def _keep(self, chunk: int) -> None:
        self._keyframes.append(Keyframe(self.match.tick, chunk, self.match.snapshot()))

    def _rewind(self, keyframe: int) -> None:
        self.match.restore(self._keyframes[keyframe].snapshot)
        self._coming = self.inputs(self._keyframes[keyframe].next_chunk)
        self._next = next(self._coming, None)

    def inputs(self, first: int = 0) -> Iterator[TimedInput]:
        """Every input, from the start of one chunk on."""
        chunks = self._chunks
        for number in range(first, len(chunks)):
            tick = chunks[number - 1].tick if number else 0
            for wait, seat, given in read_inputs(chunks[number].inputs, len(self.match.games)):
                tick += wait
                yield tick, seat, given


def _reseated(timed: TimedInput, order: list[int]) -> TimedInput:
    """`order` has the old number of each new seat."""
    tick, seat, given = timed
    if isinstance(given, Attack):
        given = given._replace(sender=order.index(given.sender))
    return tick, order.index(seat), given
