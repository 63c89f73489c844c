"""A match played online. Its attacks come from a server, and a well can be frozen."""

from chagok.core.game import Snapshot
from chagok.core.inputs import Freeze, Input
from chagok.match.match import Match


class OnlineMatch(Match):
    """In a replay it runs on one clock, as any match does. Live, each well is run by itself."""

    def _start_round(self) -> None:
        super()._start_round()
        self.clocks = [0] * len(self.games)  # ticks into the round; each stops with its well
        self._frozen = [0] * len(self.games)

    def begin_round(self, number: int) -> None:
        self.round, self.winners = number, None
        self._start_round()

    def run_well(self, seat: int, ticks: int) -> None:
        game = self.games[seat]
        if ticks > 0 and not game.end:
            still, before = min(ticks, self._frozen[seat]), game.tick
            self._frozen[seat] -= still
            game.advance(ticks - still)
            self.clocks[seat] += still + game.tick - before

    def give(self, seat: int, event: Input) -> None:
        if isinstance(event, Freeze):
            self._frozen[seat] += event.ticks
        else:
            self.router.steer(seat, event)
            self.games[seat].apply(event)

    def apply(self, seat: int, event: Input) -> None:
        # Nothing is carried into the next round, which each player starts without the others.
        if self.winners is None:
            self.give(seat, event)

    def _run_wells(self, ticks: int) -> None:
        for seat, game in enumerate(self.games):
            self.run_well(seat, ticks)
            game.outbox.clear()

    def snapshot(self) -> Snapshot:
        return [super().snapshot(), self.clocks.copy(), self._frozen.copy()]

    def restore(self, snapshot: Snapshot) -> None:
        super().restore(snapshot[0])
        self.clocks, self._frozen = map(list, snapshot[1:])
