"""Any number of wells on one clock: their attacks, their rounds and who won."""

import zlib

from chagok.core.game import End, Game, GameSetup, Snapshot, elapsed
from chagok.core.inputs import HOLDABLE, Button, ButtonInput, Handling, Input, Stroke
from chagok.core.prng import MAX_SEED, ROUNDS, Prng
from chagok.core.ticks import SECOND
from chagok.match.attacks import AttackRouter
from chagok.match.games import start_game
from chagok.match.setup import Setup

INTERMISSION = 3 * SECOND


class Match:
    """A game played alone is a match of one well, which ends when that game does."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.versus = len(setup.seats) > 1
        self.tick = self.round = 0
        self.wins = [0] * len(setup.seats)
        self.winners: list[int] | None = None  # of this round, once it is decided
        self._next_round_at = 0
        self._handling = [seat.handling for seat in setup.seats]
        self._held: list[list[int]] = [[] for _ in setup.seats]  # buttons, kept across rounds
        self._earlier: list[dict[str, int]] = [{} for _ in setup.seats]  # rounds' totals
        self._start_round()
        self.end: End | None = None if self.versus else self.games[0].end

    def _start_round(self) -> None:
        setup = self.setup
        self.games: list[Game] = []
        for seat, handling, held in zip(setup.seats, self._handling, self._held, strict=True):
            seed = Prng(seat.seed + self.round, ROUNDS).below(MAX_SEED) if self.round else seat.seed
            deal = GameSetup(
                setup.mode_for(seat), seed, seat.level, handling, setup.countdown, seat.start
            )
            self.games.append(game := start_game(seat.rules, deal))
            for button in held:
                game.apply(ButtonInput(Button(button), Stroke.PRESS))
        self.router = AttackRouter(setup, self.games)

    def apply(self, seat: int, event: Input) -> None:
        game = self.games[seat]
        if not self.versus:
            game.apply(event)
            self.end = game.end
        elif not self.end:
            self._remember(seat, event)
            if self.winners is None:
                self.router.steer(seat, event)
                game.apply(event)
                self.router.deliver()

    def _remember(self, seat: int, event: Input) -> None:
        if isinstance(event, Handling):
            self._handling[seat] = event
        elif (
            isinstance(event, ButtonInput)
            and event.button in HOLDABLE
            and event.stroke != Stroke.TAP
        ):
            others = [button for button in self._held[seat] if button != event.button]
            self._held[seat] = others + [int(event.button)] * (event.stroke is Stroke.PRESS)

    def advance(self, ticks: int) -> None:
        if not self.versus:
            game = self.games[0]
            game.advance(ticks)
            self.tick, self.end = game.tick, game.end
            return
        while ticks > 0 and (wait := self.next_change()):
            passing = min(wait, ticks)
            self.tick += passing
            ticks -= passing
            if self.winners is not None:
                if self.tick == self._next_round_at:
                    self._next_round()
            elif len(self.router.standing()) <= 1:
                self._decide()
            else:
                self._run_wells(passing)

    def _run_wells(self, ticks: int) -> None:
        for game in self.games:
            game.advance(ticks)
        self.router.deliver()

    def next_change(self) -> int | None:
        if not self.versus:
            return self.games[0].next_change()
        if self.end:
            return None
        if self.winners is not None:
            return self._next_round_at - self.tick
        if len(self.router.standing()) <= 1:
            return 1  # the verdict waits for the tick to end: the last well may yet fall in it
        return min([wait for game in self.games if (wait := game.next_change())])

    def _decide(self) -> None:
        sides, standing = self.router.sides, self.router.standing()
        self.award([seat for seat, side in enumerate(sides) if side in standing])

    def award(self, winners: list[int]) -> None:
        """End the round, and with it perhaps the match."""
        self.winners = winners
        for seat in winners:
            self.wins[seat] += 1
        self._next_round_at = self.tick + INTERMISSION
        if max(self.wins) >= self.setup.first_to:
            self.end = End.KNOCK_OUT
        elif self.setup.first_to == 1:
            self.end = End.DRAW

    def _next_round(self) -> None:
        self._earlier = self.all_totals()
        self.round += 1
        self.winners = None
        self._start_round()

    @property
    def moves(self) -> int:
        """A count that rises whenever a piece locks, and never falls."""
        return sum(totals["pieces"] for totals in self.all_totals())

    def all_totals(self) -> list[dict[str, int]]:
        return [self.totals(seat) for seat in range(len(self.games))]

    def totals(self, seat: int) -> dict[str, int]:
        """A player's figures over every round so far."""
        game, totals = self.games[seat], dict(self._earlier[seat])
        now = {"score": game.score, "pieces": game.pieces, "ticks": elapsed(game)}
        for name, value in (now | game.statistics()).items():
            before = totals.get(name, 0)
            is_peak = name == "level" or name.startswith("max_")
            totals[name] = max(before, value) if is_peak else before + value
        return totals

    def checksum(self) -> int:
        digests = [game.digest() for game in self.games]
        if self.versus:
            digests.append(" ".join(map(str, (self.round, *self.wins))))
        return zlib.crc32("\n".join(digests).encode())

    def snapshot(self) -> Snapshot:
        return [
            [self.tick, self.round, self._next_round_at, self.end and self.end.value],
            [self.wins.copy(), None if self.winners is None else self.winners.copy()],
            [[list(handling) for handling in self._handling], [list(b) for b in self._held]],
            [dict(totals) for totals in self._earlier],
            self.router.snapshot(),
            [game.snapshot() for game in self.games],
        ]

    def restore(self, snapshot: Snapshot) -> None:
        clock, (wins, winners), (handling, held), earlier, router, games = snapshot
        round_before = self.round
        self.tick, self.round, self._next_round_at, end = clock
        self.end = end and End(end)
        self.wins, self.winners = list(wins), None if winners is None else list(winners)
        self._handling = [Handling(*values) for values in handling]
        self._held = [list(buttons) for buttons in held]
        self._earlier = [dict(totals) for totals in earlier]
        if self.round != round_before:
            self._start_round()
        self.router.restore(router)
        for game, saved in zip(self.games, games, strict=True):
            game.restore(saved)
