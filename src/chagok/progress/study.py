"""Playing a replay again, for what a score does not hold: graphs, splits, keys and finesse.

None of this is counted during play, where it would slow the keys down. And since a replay has the
whole game, the figures are right for one that was saved and continued.
"""

from collections.abc import Iterator
from typing import NamedTuple

from chagok.blocks.game import Placed
from chagok.blocks.rules import BlocksRules
from chagok.core.events import AttackSent, ChainStep, Cleared, Event, EventReader, Held, Locked
from chagok.core.game import Game
from chagok.core.inputs import Button, ButtonInput, Input, Stroke
from chagok.core.problem import Problem
from chagok.core.slices import Sliced
from chagok.core.ticks import SECOND
from chagok.match.games import game_of
from chagok.match.practice import start_match
from chagok.match.setup import Setup
from chagok.modes.catalogue import RACE
from chagok.progress.finesse import STEERING, FewestKeys
from chagok.progress.history import KeyCounts
from chagok.replay.format import Replay, damaged
from chagok.replay.inputs import read_inputs
from chagok.replay.report import played_ticks

MOST_SAMPLES = 80  # a graph has between half as many points and this many
_STEPS_A_SLICE = 30
_NOT_FOR_THE_PIECE = {Button.TARGET, Button.RETIRE, Button.UNDO, Button.REDO, Button.GRAVITY}


class Sample(NamedTuple):
    """How things stood at one moment."""

    ticks: int  # in play
    score: int  # the first seat's
    attacks: tuple[int, ...]  # by seat
    progress: tuple[int, ...] = ()  # in a race, each seat's lines or points in this round


class SeatStudy:
    """What one player did, over every round."""

    def __init__(self, setup: Setup, seat: int, judge: bool) -> None:
        rules = setup.seats[seat].rules
        self._setup, self._type = setup, game_of(rules)
        self._width = rules.size[0]
        # Nuisance and rows cannot be compared, so a match of both games is counted in rows.
        self._in_rows = is_mixed(setup)
        self._fewest = FewestKeys(rules) if judge and isinstance(rules, BlocksRules) else None
        self.attack = 0
        self.keys = self.judged = self.faults = 0
        self.line_times: list[int] = []  # the tick at which each line was cleared
        self._garbage_rows = self._nuisance = 0
        self._chain_attack = 0  # so far, in the chain that is popping
        self._steering = 0  # keys, for the piece in hand

    @property
    def garbage_cleared(self) -> float:
        return self._garbage_rows + self._nuisance / (self._width if self._in_rows else 1)

    @property
    def key_counts(self) -> KeyCounts:
        return KeyCounts(self.keys, self.judged, self.faults)

    def on_input(self, given: Input) -> None:
        if isinstance(given, ButtonInput) and given.stroke is not Stroke.RELEASE:
            if given.button not in _NOT_FOR_THE_PIECE:
                self.keys += 1
            if given.button in STEERING:
                self._steering += 1

    def on_event(self, event: Event, game: Game) -> None:
        filler = self._type.filler
        match event:
            case Locked(placement=Placed() as placed):
                self._judge(placed)
                self._steering = self._chain_attack = 0
            case Locked():
                self._chain_attack = 0
            case Held():
                self._steering = 0
            case Cleared():
                self.line_times += [game.elapsed] * event.lines
                self._garbage_rows += len({y for _, y, letter in event.cells if letter == filler})
            case ChainStep():
                self._nuisance += len([cell for cell in event.cells if cell[2] == filler])
            case AttackSent():
                before = self._chain_attack
                self._chain_attack += event.amount
                self.attack += self._counted(self._chain_attack) - self._counted(before)

    def _counted(self, attack: int) -> int:
        return self._type.attack_to_rows(attack, self._setup.exchange) if self._in_rows else attack

    def _judge(self, placed: Placed) -> None:
        fewest = self._fewest.to_reach(placed) if self._fewest else None
        if fewest is not None:
            self.judged += 1
            if self._steering > fewest:
                self.faults += 1


class Study:
    """Go through `work` to its end, and then read `match`, `seats` and `samples`."""

    def __init__(self, replay: Replay, judged_seat: int | None) -> None:
        """Finesse takes the longest, so it is judged for one seat at most."""
        setup = replay.setup
        self._replay = replay
        self.match = start_match(setup)
        self.seats = [SeatStudy(setup, n, n == judged_seat) for n in range(len(setup.seats))]
        self.samples: list[Sample] = []
        self._sample_every, self._sample_at = SECOND // 2, 0
        self._games: list[Game] = []
        self._readers: list[EventReader] = []

    def work(self) -> Sliced[None]:
        """Raises a Problem if the replay is damaged."""
        self._take_events()
        pieces = 0
        for step, _ in enumerate(self._steps()):
            self._take_events()
            if self.match.tick >= self._sample_at:
                self._take_sample()
            judged = sum([seat.judged for seat in self.seats])
            if step % _STEPS_A_SLICE == 0 or judged != pieces:
                pieces = judged
                yield
        self._take_sample()

    def _steps(self) -> Iterator[None]:
        match = self.match
        for chunk in self._replay.chunks:
            start = tick = match.tick
            for wait, seat, given in read_inputs(chunk.inputs, len(match.games)):
                tick += wait
                yield from self._run_to(min(tick, chunk.tick))
                if match.winners is None and not match.games[seat].end:
                    self.seats[seat].on_input(given)
                match.apply(seat, given)
                yield
            yield from self._run_to(chunk.tick)
            if match.checksum() != chunk.checksum:
                raise damaged(start, Problem("its keys do not lead to the game that it recorded"))

    def _run_to(self, tick: int) -> Iterator[None]:
        """Stop at every change, so that each event is seen at its own tick."""
        match = self.match
        while match.tick < tick and (wait := match.next_change()):
            match.advance(min(wait, tick - match.tick))
            yield

    def _take_events(self) -> None:
        if self._games is not self.match.games:  # a new round
            self._games = self.match.games
            self._readers = [EventReader(game.events) for game in self._games]
        for seat, game, reader in zip(self.seats, self._games, self._readers, strict=True):
            for event in reader.take():
                seat.on_event(event, game)

    def _take_sample(self) -> None:
        match = self.match
        if len(self.samples) >= MOST_SAMPLES:
            self.samples = self.samples[::2]
            self._sample_every *= 2
        sample = Sample(
            played_ticks(match), match.games[0].score, tuple(seat.attack for seat in self.seats)
        )
        if match.setup.mode == RACE:
            sample = sample._replace(progress=tuple(map(RACE.progress, match.games)))
        if self.samples and self.samples[-1].ticks == sample.ticks:  # as during a countdown
            self.samples.pop()
        self.samples.append(sample)
        self._sample_at = match.tick + self._sample_every


def is_mixed(setup: Setup) -> bool:
    """Whether a match is Blocks against Chains."""
    return len({seat.rules.game for seat in setup.seats}) > 1


def vs_score(attack: int, garbage_cleared: float, ticks: int) -> float:
    """Attack made and garbage cleared, for each hundred seconds."""
    return (attack + garbage_cleared) * 100 * SECOND / max(ticks, SECOND)
