"""The drills that go on until the stack reaches the top.

No replay holds them and they have no undo. So, unlike other modes, these may keep state.
"""

from typing import TYPE_CHECKING, cast

from chagok.core.events import AttackSent, EventReader
from chagok.core.game import End, Game
from chagok.core.inputs import Attack
from chagok.core.prng import GARBAGE, Prng
from chagok.core.problem import N_
from chagok.core.ticks import SECOND
from chagok.modes.mode import Emphasis, Figure, Mode, Stat
from chagok.modes.survival import BlocksSurvival, Survival

if TYPE_CHECKING:
    from chagok.blocks.game import BlocksGame

DIG_ROWS = 9
RESIDUE = ("XXX.",)  # from three cells, nearly every piece can clear a row and leave three again
FEWEST_PIECES = 20  # before a rate of digging means anything


class DrillMode(Mode):
    name = "drill"
    title = N_("Drills")
    about = ""
    countdown = 0
    scored = False

    def __init__(self, level: int = 0) -> None:
        super().__init__()
        self.level = level

    def result(self, game: Game) -> int:
        """The figure that the profile keeps. Higher is better."""
        raise NotImplementedError


class MessyDig(DrillMode):
    """The level is the chance, in per cent, that a row's hole is not under the one above it."""

    def start(self, game: Game) -> None:
        self._chance = Prng(game.setup.seed, GARBAGE)
        self._hole = self._chance.below(cast("BlocksGame", game).board.width)
        self._raised = 0
        self.after_turn(game)

    def after_turn(self, game: Game) -> None:
        blocks = cast("BlocksGame", game)
        wanted = blocks.tally.garbage_lines + DIG_ROWS - self._raised
        blocks.raise_garbage([self._next_hole(blocks.board.width) for _ in range(wanted)])
        self._raised += wanted

    def _next_hole(self, width: int) -> int:
        if self._chance.below(100) < self.level:
            self._hole = (self._hole + 1 + self._chance.below(width - 1)) % width
        return self._hole

    def result(self, game: Game) -> int:
        return 100 * cast("BlocksGame", game).tally.garbage_lines // max(FEWEST_PIECES, game.pieces)

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        return Figure(N_("Garbage"), str(cast("BlocksGame", game).tally.garbage_lines))

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        return (
            Figure(
                N_("Per 100 pieces"), str(self.result(game)), Emphasis.GOAL, brief=N_("Per 100")
            ),
            Stat.TIME,
            Stat.PIECES,
        )


class FourWide(DrillMode):
    """The well itself is four wide. When the combo breaks, it starts again."""

    def start(self, game: Game) -> None:
        game.set_floating(True)
        self._start_again(game)

    def after_turn(self, game: Game) -> None:
        if cast("BlocksGame", game).tally.streaks.combo < 0:
            self._start_again(game)

    def on_top_out(self, game: Game, cause: End) -> None:
        self._start_again(game)

    def _start_again(self, game: Game) -> None:
        blocks = cast("BlocksGame", game)
        blocks.board = blocks.board.with_rows(RESIDUE)

    def result(self, game: Game) -> int:
        return game.counts["max_combo"]

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        return Figure(N_("Combo"), str(max(0, cast("BlocksGame", game).tally.streaks.combo)))

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        return (Figure(N_("Longest combo"), str(self.result(game)), Emphasis.GOAL),)


class TimedGarbage(DrillMode):
    """Survival at one pace. The level is the seconds between its waves."""

    takes_attacks = True

    def __init__(self, level: int = 1, waves: Survival | None = None) -> None:
        super().__init__(level)
        self._waves = waves or BlocksSurvival()

    def next_timer(self, game: Game) -> int:
        gap = self.level * SECOND
        return (game.elapsed // gap + 1) * gap

    def on_timer(self, game: Game) -> None:
        self._waves.on_timer(game)

    def result(self, game: Game) -> int:
        return game.elapsed // SECOND

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        return Stat.TIME

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        return Stat.PIECES, Stat.BATTLE


class Backfire(DrillMode):
    """What the player sends comes back. The level is how much of it, in per cent."""

    takes_attacks = True

    def start(self, game: Game) -> None:
        self._events = EventReader(game.events)
        self._sent = self._returned = 0

    def after_turn(self, game: Game) -> None:
        for event in self._events.take():
            if isinstance(event, AttackSent):
                self._sent += event.amount - event.cancelled
        if owed := self._sent * self.level // 100 - self._returned:
            self._returned += owed
            game.take_attack(Attack(owed))

    def result(self, game: Game) -> int:
        return game.attack

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        return Figure(N_("Attack"), str(game.attack))

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        return Stat.TIME, Stat.BATTLE
