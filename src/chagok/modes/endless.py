"""Modes with no goal."""

from chagok.core.game import End, Game
from chagok.core.problem import N_
from chagok.modes.mode import Figure, Mode, Stat


class Endless(Mode):
    name = "endless"
    title = N_("Endless")
    about = N_("Last as long as you can while it speeds up.")
    level_rises = True


class Zen(Mode):
    name = "zen"
    title = N_("Zen")
    about = N_("No clock, no speed-up and no game over.")

    def on_top_out(self, game: Game, cause: End) -> None:
        game.empty_well()


class Practice(Zen):
    """`match/practice.py` has undo and editing, and `ui/screens/play/practice.py` the coach."""

    name = "practice"
    title = N_("Practice")
    about = N_("No gravity, with undo, hints and an editor.")
    countdown = 0
    can_undo = True
    bots_can_play = False
    scored = False

    def start(self, game: Game) -> None:
        game.set_floating(True)

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        return None

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        return Stat.PIECES, Stat.TOTALS


class Trial(Mode):
    """For measuring bots. No menu offers it."""

    name = "trial"
    title = N_("Trial")
    about = ""
    scored = False
    in_history = False
