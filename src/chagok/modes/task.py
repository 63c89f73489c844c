"""The mode of a lesson's exercise, or of a puzzle: reach a goal with the pieces that are given."""

from chagok.core.game import End, Game
from chagok.core.inputs import Attack
from chagok.core.problem import N_
from chagok.modes.aims import Aim, Goal
from chagok.modes.mode import Emphasis, Ending, Figure, Mode, Stat


class TaskMode(Mode):
    """Any play that meets the goal counts. With no pieces in its position, they never run out.

    No menu lists it and no replay holds it, so its goal need not be a `Parameter`.
    """

    name = "task"
    title = N_("Exercise")
    about = ""
    countdown = 0
    can_undo = True
    scored = False

    def __init__(self, goal: Goal = (), incoming: int = 0, gravity: bool = False) -> None:
        """`incoming` is an attack that waits until the last piece has been played."""
        super().__init__()
        self.goal, self._incoming, self._gravity = goal, incoming, gravity
        self.takes_attacks = bool(incoming)

    def start(self, game: Game) -> None:
        if _is_limited(game):
            game.limit_queue()
        game.set_floating(not self._gravity)
        if self._incoming:
            game.take_attack(Attack(self._incoming, final=game.pieces_left == 1))

    def after_turn(self, game: Game) -> None:
        if all(aim.measure(game) >= aim.wanted for aim in self.goal):
            game.finish(End.GOAL)
        elif _is_limited(game) and not game.pieces_left:
            game.finish(End.OUT_OF_PAIRS)
        elif self._incoming and game.pieces_left == 1:
            game.take_attack(Attack(0, final=True))

    def ending(self, end: End) -> Ending | None:
        if end is End.OUT_OF_PAIRS:  # which serves for the pieces of Blocks too
            return Ending(N_("NOT YET"), "", good=False)
        return None

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        return Figure(N_("To play"), str(game.pieces_left)) if _is_limited(game) else None

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        return tuple(_figure(aim, game) for aim in self.goal if aim.label)


def _is_limited(game: Game) -> bool:
    return bool(game.setup.start.queue)


def _figure(aim: Aim, game: Game) -> Figure:
    return Figure(aim.label, f"{min(aim.measure(game), aim.wanted)}/{aim.wanted}", Emphasis.GOAL)
