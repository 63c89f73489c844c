"""Any number of wells on one clock: their attacks, their rounds and who won."""

import zlib
from collections.abc import Sequence

from chagok.core.game import End, Game, GameSetup, Snapshot
from chagok.core.inputs import HOLDABLE, Button, ButtonInput, Handling, Input, Stroke
from chagok.core.prng import MAX_SEED, ROUNDS, Prng
from chagok.core.ticks import SECOND
from chagok.match.attacks import AttackRouter
from chagok.match.games import game_of
from chagok.match.setup import Seat, Setup

INTERMISSION = 3 * SECOND  # between rounds


class Match:
    """It is run as a game is, with `apply` and `advance`, but each input names its seat.

    A game played alone is a match of one well, which ends when that game does. With more wells,
    a round ends when at most one side is left or, in a race, when a well reaches the goal. Each
    round has new games.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.versus = len(setup.seats) > 1
        self.tick = self.round = 0
        self.wins = [0 for _ in setup.seats]
        self.winners: list[int] | None = None  # of this round, once it is decided
        self._next_round_at = 0
        # What each seat carries from one round into the next.
        self._handling = [seat.handling for seat in setup.seats]
        self._held_buttons: list[list[int]] = [[] for _ in setup.seats]
        self._earlier_totals: list[dict[str, int]] = [{} for _ in setup.seats]
        self._start_round()
        self.end: End | None = None if self.versus else self.games[0].end

    def _start_round(self) -> None:
        self.games: list[Game] = []
        for number, seat in enumerate(self.setup.seats):
            game = self._new_game(seat, self._handling[number])
            for button in self._held_buttons[number]:
                game.apply(ButtonInput(Button(button), Stroke.PRESS))
            self.games.append(game)
        self.router = AttackRouter(self.setup, self.games)

    def _new_game(self, seat: Seat, handling: Handling) -> Game:
        setup, seed = self.setup, seat.seed
        if self.round:
            seed = Prng(seat.seed + self.round, ROUNDS).below(MAX_SEED)
        others = [n for n, other in enumerate(setup.seats) if other.rules.game != seat.rules.game]
        game_setup = GameSetup(
            setup.mode,
            seed,
            seat.level,
            handling,
            setup.countdown,
            seat.start,
            setup.revision,
            other_games=tuple(others),
            gathering=setup.exchange.gathering,
        )
        return game_of(seat.rules).start(seat.rules, game_setup)

    def apply(self, seat: int, given: Input) -> None:
        game = self.games[seat]
        if not self.versus:
            game.apply(given)
            self.end = game.end
        elif not self.end:
            self._remember(seat, given)
            if self.winners is None:
                self.router.steer(seat, given)
                game.apply(given)
                self.router.deliver()

    def _remember(self, seat: int, given: Input) -> None:
        """Note what the next round must start with."""
        if isinstance(given, Handling):
            self._handling[seat] = given
        elif isinstance(given, ButtonInput) and given.button in HOLDABLE:
            held = self._held_buttons[seat]
            if given.stroke is not Stroke.TAP and given.button in held:
                held.remove(given.button)
            if given.stroke is Stroke.PRESS:
                held.append(int(given.button))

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
            elif (winners := self._winners_as_it_stands()) is not None:
                self.award(winners)
            else:
                self._run_wells(passing)

    def _run_wells(self, ticks: int) -> None:
        for game in self.games:
            game.advance(ticks)
        self.router.deliver()

    def next_change(self) -> int | None:
        """Ticks until something may happen with no input; None once the match has ended."""
        if not self.versus:
            return self.games[0].next_change()
        if self.end:
            return None
        if self.winners is not None:
            return self._next_round_at - self.tick
        if self.round_is_over:
            # A round is decided a tick late. Inputs come one at a time, so until this tick is
            # over, another well may yet top out or finish in it too.
            return 1
        return min([wait for game in self.games if (wait := game.next_change())])

    @property
    def round_is_over(self) -> bool:
        """Whether enough wells have ended to decide this round, even if it is not decided yet."""
        return self._winners_as_it_stands() is not None

    def _winners_as_it_stands(self) -> list[int] | None:
        return self.winners_given([game.end for game in self.games])

    def winners_given(self, ends: Sequence[End | None]) -> list[int] | None:
        """The seats that win if each well has ended so: none in a draw, and None if play goes on.

        A team wins with its first finisher. Two sides that finish together draw.
        """
        sides = self.router.sides
        if End.GOAL in ends:
            winning = {side for side, end in zip(sides, ends, strict=True) if end is End.GOAL}
            if len(winning) > 1:
                return []
        else:
            winning = {side for side, end in zip(sides, ends, strict=True) if not end}
            if len(winning) > 1:
                return None
        return [seat for seat, side in enumerate(sides) if side in winning]

    def award(self, winners: list[int]) -> None:
        """End the round, and with it perhaps the match."""
        self.winners = winners
        for seat in winners:
            self.wins[seat] += 1
        self._next_round_at = self.tick + INTERMISSION
        if max(self.wins) >= self.setup.first_to:
            self.end = End.GOAL if self.setup.mode.first_to_goal_wins else End.KNOCK_OUT
        elif self.setup.first_to == 1:
            self.end = End.DRAW

    def _next_round(self) -> None:
        self._earlier_totals = self.all_totals()
        self.round += 1
        self.winners = None
        self._start_round()

    @property
    def moves(self) -> int:
        """A count that rises whenever a piece locks, and never falls."""
        return sum(totals["pieces"] for totals in self.all_totals())

    def clock_of(self, seat: int) -> int:
        """The ticks of this round that have passed for a well. They stop when the well ends."""
        return self.games[seat].tick

    def all_totals(self) -> list[dict[str, int]]:
        return [self.totals(seat) for seat in range(len(self.games))]

    def totals(self, seat: int) -> dict[str, int]:
        """A player's figures over every round so far."""
        game, totals = self.games[seat], dict(self._earlier_totals[seat])
        now = {"score": game.score, "pieces": game.pieces, "ticks": game.elapsed}
        for name, value in (now | self.statistics(seat)).items():
            before = totals.get(name, 0)
            is_peak = name == "level" or name.startswith("max_")
            totals[name] = max(before, value) if is_peak else before + value
        return totals

    def statistics(self, seat: int) -> dict[str, int]:
        """The game's own counts, as scores and JSON give them."""
        counts = self.games[seat].statistics()
        return counts | {"level": self.setup.mode.stored_level(counts["level"])}

    def checksum(self) -> int:
        digests = [game.digest() for game in self.games]
        if self.versus:
            digests.append(" ".join(map(str, (self.round, *self.wins))))
        return zlib.crc32("\n".join(digests).encode())

    def snapshot(self) -> Snapshot:
        return {
            "tick": self.tick,
            "round": self.round,
            "next_round_at": self._next_round_at,
            "end": self.end.value if self.end else None,
            "wins": list(self.wins),
            "winners": None if self.winners is None else list(self.winners),
            "handling": [list(handling) for handling in self._handling],
            "held_buttons": [list(buttons) for buttons in self._held_buttons],
            "earlier_totals": [dict(totals) for totals in self._earlier_totals],
            "router": self.router.snapshot(),
            "games": [game.snapshot() for game in self.games],
        }

    def restore(self, snapshot: Snapshot) -> None:
        self.tick = snapshot["tick"]
        self._next_round_at = snapshot["next_round_at"]
        self.end = End(snapshot["end"]) if snapshot["end"] else None
        self.wins = list(snapshot["wins"])
        self.winners = None if snapshot["winners"] is None else list(snapshot["winners"])
        self._handling = [Handling(*values) for values in snapshot["handling"]]
        self._held_buttons = [list(buttons) for buttons in snapshot["held_buttons"]]
        self._earlier_totals = [dict(totals) for totals in snapshot["earlier_totals"]]
        if self.round != snapshot["round"]:
            self.round = snapshot["round"]
            self._start_round()
        self.router.restore(snapshot["router"])
        for game, saved in zip(self.games, snapshot["games"], strict=True):
            game.restore(saved)
