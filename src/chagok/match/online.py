"""A match played online. Its attacks come from a server, and a well can be frozen."""

from chagok.core.game import Snapshot
from chagok.core.inputs import Freeze, Input
from chagok.match.match import Match


class OnlineMatch(Match):
    """In a replay it runs on one clock, as any match does.

    While it is being played, each player's inputs arrive at their own pace. So each well is run
    by itself, with `run_well` and `give`, and `clocks` says how far each has got.
    """

    def _start_round(self) -> None:
        super()._start_round()
        self.clocks = [0] * len(self.games)  # ticks into the round; each stops with its well
        self._frozen = [0] * len(self.games)

    def clock_of(self, seat: int) -> int:
        return self.clocks[seat]  # which, unlike its game's, go on while it is frozen

    def begin_round(self, number: int) -> None:
        self.round, self.winners = number, None
        self._start_round()

    def run_well(self, seat: int, ticks: int) -> None:
        """Let ticks pass for one well. Any that it is frozen for go first, and change nothing."""
        game = self.games[seat]
        if ticks <= 0 or game.end:
            return
        if self._frozen[seat]:
            still = min(ticks, self._frozen[seat])
            self._frozen[seat] -= still
            self.clocks[seat] += still
            ticks -= still
        before = game.tick
        game.advance(ticks)
        self.clocks[seat] += game.tick - before

    def give(self, seat: int, given: Input) -> None:
        """Apply an input to one well, at that well's own tick."""
        if isinstance(given, Freeze):
            self._frozen[seat] += given.ticks
        else:
            self.router.steer(seat, given)
            self.games[seat].apply(given)

    def apply(self, seat: int, given: Input) -> None:
        # Nothing is carried into the next round, which each player starts without the others.
        if self.winners is None:
            self.give(seat, given)

    def _run_wells(self, ticks: int) -> None:
        for seat, game in enumerate(self.games):
            self.run_well(seat, ticks)
            game.outbox.clear()

    def snapshot(self) -> Snapshot:
        return super().snapshot() | {"clocks": list(self.clocks), "frozen": list(self._frozen)}

    def restore(self, snapshot: Snapshot) -> None:
        super().restore(snapshot)
        self.clocks, self._frozen = list(snapshot["clocks"]), list(snapshot["frozen"])
