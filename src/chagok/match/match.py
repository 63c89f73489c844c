"""The wells of one game, kept on one clock."""

import zlib

from chagok.core.game import Deal, End, Snapshot
from chagok.core.inputs import Event
from chagok.match.games import start_game
from chagok.match.setup import Setup


class Match:
    """A game played alone is a match of one well."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.tick = 0
        self.games = [
            start_game(
                seat.rules,
                Deal(
                    setup.mode_for(seat),
                    seat.seed,
                    seat.level,
                    seat.handling,
                    setup.countdown,
                    seat.start,
                ),
            )
            for seat in setup.seats
        ]
        self.end: End | None = self.games[0].end

    def apply(self, seat: int, event: Event) -> None:
        game = self.games[seat]
        game.apply(event)
        self.end = game.end

    def advance(self, ticks: int) -> None:
        game = self.games[0]
        game.advance(ticks)
        self.tick, self.end = game.tick, game.end

    def next_change(self) -> int | None:
        return self.games[0].next_change()

    def checksum(self) -> int:
        return zlib.crc32("\n".join(game.digest() for game in self.games).encode())

    def snapshot(self) -> Snapshot:
        return [game.snapshot() for game in self.games]

    def restore(self, snapshot: Snapshot) -> None:
        for game, saved in zip(self.games, snapshot, strict=True):
            game.restore(saved)
        self.tick, self.end = self.games[0].tick, self.games[0].end
