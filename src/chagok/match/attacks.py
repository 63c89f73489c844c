"""Who gets each attack, and how much of it."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from chagok.core.game import Game
from chagok.core.inputs import Attack, Button, ButtonInput, Input, Stroke
from chagok.match.setup import Setup


def nuisance_for(rows: int, exchange: tuple[int, ...]) -> int:
    """`exchange` is the worth of 1, 2... rows. Past its end it repeats."""
    wholes, rest = divmod(rows, len(exchange))
    return wholes * exchange[-1] + (exchange[rest - 1] if rest else 0)


def rows_for(nuisance: int, exchange: tuple[int, ...]) -> int:
    wholes, rest = divmod(nuisance, exchange[-1])
    return wholes * len(exchange) + bisect_right(exchange, rest)


class AttackRouter:
    """The attacks of one round. Chains hits every opponent; Blocks hits its target."""

    def __init__(self, setup: Setup, games: list[Game]) -> None:
        self._setup = setup
        self._games = games
        self._chains = [seat.rules.game == "chains" for seat in setup.seats]
        self.sides = [seat.team or -1 - number for number, seat in enumerate(setup.seats)]
        self.aims = [(seat + 1) % len(games) for seat in range(len(games))]
        self._spare = [0] * len(games)  # hundredths of an attack that a handicap has left over
        self._building = [0] * len(games)  # what each chain in progress has sent

    def standing(self) -> set[int]:
        """The sides that still have a well."""
        return {side for side, game in zip(self.sides, self._games, strict=True) if not game.end}

    def opponents(self, seat: int) -> list[int]:
        """Those still playing, starting from the one aimed at."""
        count = len(self._games)
        order = [(self.aims[seat] + step) % count for step in range(count)]
        return [n for n in order if self.sides[n] != self.sides[seat] and not self._games[n].end]

    def targets(self, seat: int) -> list[int]:
        return self.opponents(seat)[: None if self._chains[seat] else 1]

    def steer(self, seat: int, event: Input) -> None:
        pressed = isinstance(event, ButtonInput) and event.stroke is not Stroke.RELEASE
        if pressed and event[0] is Button.TARGET and len(opponents := self.opponents(seat)) > 1:
            self.aims[seat] = opponents[1]
            self._games[seat].changes += 1

    def deliver(self) -> None:
        for seat, game in enumerate(self._games):
            if game.outbox:
                for target, attack in self.route(seat):
                    self._games[target].apply(attack)

    def route(self, seat: int) -> Iterator[tuple[int, Attack]]:
        """Take what a well has sent, and give each part with the seat that it is for."""
        outbox = self._games[seat].outbox
        while outbox:
            yield from self._share(seat, outbox.pop(0))

    def _share(self, seat: int, attack: Attack) -> Iterator[tuple[int, Attack]]:
        hundredths = attack.amount * self._setup.seats[seat].strength + self._spare[seat]
        amount, self._spare[seat] = divmod(hundredths, 100)
        exchange = self._setup.exchange
        if self._chains[seat]:
            # A chain is converted as a whole, so that rounding costs it a row at most.
            before = self._building[seat]
            self._building[seat] = 0 if attack.final else before + amount
            rows, nuisance = (
                rows_for(before + amount, exchange) - rows_for(before, exchange),
                amount,
            )
        else:
            rows, nuisance = amount, nuisance_for(amount, exchange)
        for target in self.targets(seat):
            sent = nuisance if self._chains[target] else rows
            yield target, Attack(sent, attack.final, seat)

    def snapshot(self) -> list[Any]:
        return [self.aims.copy(), self._spare.copy(), self._building.copy()]

    def restore(self, snapshot: list[Any]) -> None:
        self.aims, self._spare, self._building = map(list, snapshot)
