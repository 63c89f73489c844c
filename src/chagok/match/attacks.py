"""Who gets each attack, and how much of it."""

from collections.abc import Iterator

from chagok.core.game import Game, Snapshot
from chagok.core.inputs import Attack, Button, ButtonInput, Input, Stroke
from chagok.match.games import game_of
from chagok.match.setup import Setup


class AttackRouter:
    """The attacks of one round. A side is a team, or a player who has none."""

    def __init__(self, setup: Setup, games: list[Game]) -> None:
        self._setup = setup
        self._games = games
        self._types = [game_of(seat.rules) for seat in setup.seats]
        # Teams count up from 1, so the players who have none count down from -1.
        self.sides = [seat.team or -1 - number for number, seat in enumerate(setup.seats)]
        self.aims = [(seat + 1) % len(games) for seat in range(len(games))]  # at the next seat
        self._spare = [0] * len(games)  # hundredths of an attack that a handicap has left over
        self._building = [0] * len(games)  # what each chain in progress has sent

    def standing(self) -> set[int]:
        """The sides that still have a well."""
        return {side for side, game in zip(self.sides, self._games, strict=True) if not game.end}

    def opponents(self, seat: int) -> list[int]:
        """Those still playing, starting from the one aimed at. In a race nobody can be attacked."""
        if not self._setup.mode.has_opponents:
            return []
        count = len(self._games)
        order = [(self.aims[seat] + step) % count for step in range(count)]
        return [n for n in order if self.sides[n] != self.sides[seat] and not self._games[n].end]

    def targets(self, seat: int) -> list[int]:
        """The seats that this one's next attack would go to."""
        opponents = self.opponents(seat)
        return opponents if self._types[seat].attacks_everyone else opponents[:1]

    def steer(self, seat: int, given: Input) -> None:
        """If this input is the target key, aim at the next opponent."""
        if not isinstance(given, ButtonInput) or given.button is not Button.TARGET:
            return
        opponents = self.opponents(seat)
        if given.stroke is not Stroke.RELEASE and len(opponents) > 1:
            self.aims[seat] = opponents[1]
            self._games[seat].changes += 1

    def deliver(self) -> None:
        """Hand every attack that has been sent to its target."""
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
        rows = self._in_rows(seat, amount, attack.final)
        for target in self.targets(seat):
            sent = amount
            if self._types[target] is not self._types[seat]:
                sent = self._types[target].attack_from_rows(rows, self._setup.exchange)
            yield target, Attack(sent, attack.final, seat)

    def _in_rows(self, seat: int, amount: int, final: bool) -> int:
        """A chain is converted as a whole, so that rounding costs it a row at most."""
        before = self._building[seat]
        self._building[seat] = 0 if final else before + amount
        to_rows, exchange = self._types[seat].attack_to_rows, self._setup.exchange
        return to_rows(before + amount, exchange) - to_rows(before, exchange)

    def snapshot(self) -> Snapshot:
        return {
            "aims": list(self.aims),
            "spare": list(self._spare),
            "building": list(self._building),
        }

    def restore(self, snapshot: Snapshot) -> None:
        self.aims = list(snapshot["aims"])
        self._spare = list(snapshot["spare"])
        self._building = list(snapshot["building"])
