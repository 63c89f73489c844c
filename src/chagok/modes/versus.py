"""The mode of every well in a match. `match/match.py` says who has won."""

from chagok.core.game import End, Game
from chagok.core.problem import N_
from chagok.core.ticks import SECOND
from chagok.modes.mode import Ending, Figure, Mode, Stat


class Versus(Mode):
    name = "versus"
    title = N_("Versus")
    about = ""
    countdown = 3 * SECOND
    has_opponents = True
    ends_by_itself = True
    takes_attacks = True
    scored = False

    def ending(self, end: End) -> Ending | None:
        if end is End.RETIRED:
            return Ending(N_("FORFEIT"), N_("You ended the game."), good=False)
        return None

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        return Stat.TIME

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        return Stat.TIME, Stat.BATTLE
