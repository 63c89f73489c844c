"""Survival: garbage comes on a timer that shortens, and the longest game is best."""

from bisect import bisect_right
from functools import cache
from typing import TYPE_CHECKING, cast

from chagok.core.game import End, Game
from chagok.core.inputs import Attack
from chagok.core.problem import N_
from chagok.core.ticks import SECOND
from chagok.modes.mode import Emphasis, Ending, Figure, Mode, Stat

if TYPE_CHECKING:
    from chagok.blocks.game import BlocksGame
    from chagok.chains.game import ChainsGame

# Replays depend on these numbers. To change one, see core/rules.py.
FIRST_GAP = 6 * SECOND
HALVED_AFTER = 24  # waves. After twice as many, the gap is a third; and so on.


@cache
def _wave_times() -> list[int]:
    """The tick of each wave, until they are coming at every tick."""
    times, gap = [FIRST_GAP], FIRST_GAP
    while gap > 1:
        gap = FIRST_GAP * HALVED_AFTER // (HALVED_AFTER + len(times))
        times.append(times[-1] + gap)
    return times


def next_wave(after: int) -> int:
    """The tick of the first wave after this one."""
    times = _wave_times()
    waves = bisect_right(times, after)
    return times[waves] if waves < len(times) else after + 1


class Survival(Mode):
    """A wave waits as an opponent's attack does, so the player's own attacks cancel it."""

    name = "survival"
    title = N_("Survival")
    about = N_("Hold out as garbage comes faster and faster.")
    ends_by_itself = True
    takes_attacks = True
    clock_places = 1
    ranked_by_time = True

    def wave_size(self, game: Game) -> int:
        raise NotImplementedError

    def wellful(self, game: Game) -> int:
        """How much garbage would fill an empty well."""
        raise NotImplementedError

    def next_timer(self, game: Game) -> int:
        return next_wave(game.elapsed)

    def on_timer(self, game: Game) -> None:
        game.take_attack(Attack(self.wave_size(game)))
        # Garbage comes in only when a piece locks. Without this, never locking would pay.
        if game.incoming >= self.wellful(game):
            game.finish(End.GARBAGE_OUT)

    def ending(self, end: End) -> Ending | None:
        if end is End.GARBAGE_OUT:
            return Ending(
                N_("GAME OVER"), N_("The garbage would have filled the well."), good=False
            )
        return None

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        return Stat.TIME

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        left = next_wave(ticks) - ticks
        emphasis = Emphasis.WARNING if left <= SECOND else Emphasis.NONE
        wave = Figure(N_("Next wave"), f"{left / SECOND:.1f}", emphasis)
        return Stat.TIME, wave, Stat.LINES, Stat.BATTLE

    def merit(self, game: Game) -> int | None:
        return game.elapsed


class BlocksSurvival(Survival):
    def wave_size(self, game: Game) -> int:
        return 1

    def wellful(self, game: Game) -> int:
        return cast("BlocksGame", game).rules.well.height


class ChainsSurvival(Survival):
    attacks_matter = False  # a long chain is buried before it can be set off

    def wave_size(self, game: Game) -> int:
        """A third of a row, since nuisance is far slower to clear than rows are."""
        return cast("ChainsGame", game).grid.width // 3

    def wellful(self, game: Game) -> int:
        grid = cast("ChainsGame", game).grid
        return grid.width * grid.height
