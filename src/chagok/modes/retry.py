"""Practice from the middle of a game, with the streaks and the waiting attack that it had then."""

from typing import TYPE_CHECKING, cast

from chagok.core.game import Game
from chagok.core.inputs import Attack
from chagok.core.problem import N_, Phrase
from chagok.core.schema import WholeNumber
from chagok.modes.endless import Practice
from chagok.modes.mode import Parameter

if TYPE_CHECKING:
    from chagok.blocks.game import BlocksGame
    from chagok.chains.game import ChainsGame

MOST_WAIT, _MANY = 99, 10**9


def _number(name: str, most: int) -> Parameter:
    """No menu or command offers these, so they need no words."""
    return Parameter(name, WholeNumber(0, most), 0, (), "", "")


_SHARED = (
    _number("incoming", _MANY),
    _number("wait", MOST_WAIT),  # pieces that are played before it can land
    _number("racing", 1),
)


class Retry(Practice):
    name = "retry"
    title = N_("Another try")
    about = ""
    in_history = False

    def __init__(self, **values: int) -> None:
        super().__init__(**values)
        self.takes_attacks = bool(self.values["incoming"])
        self.attacks_matter = not self.values["racing"]

    def caption(self) -> Phrase:
        return Phrase(self.title)

    def start(self, game: Game) -> None:
        super().start(game)
        if self.values["incoming"]:
            game.take_attack(Attack(self.values["incoming"], final=not self.values["wait"]))

    def after_turn(self, game: Game) -> None:
        if game.pieces - self.values.get("pieces", 0) == self.values["wait"]:
            game.take_attack(Attack(0, final=True))


class BlocksRetry(Retry):
    # A streak is given as its clears so far. The pieces so far tell whether the opener is over.
    parameters = (*_SHARED, *(_number(name, _MANY) for name in ("combo", "back_to_back", "pieces")))

    def start(self, game: Game) -> None:
        super().start(game)
        tally, values = cast("BlocksGame", game).tally, self.values
        tally.pieces = values["pieces"]
        tally.streaks = tally.streaks._replace(
            combo=values["combo"] - 1, back_to_back=values["back_to_back"] - 1
        )


class ChainsRetry(Retry):
    parameters = (*_SHARED, _number("all_clear", 1))  # its bonus is waiting for the next chain

    def start(self, game: Game) -> None:
        super().start(game)
        cast("ChainsGame", game).tally.all_clear = bool(self.values["all_clear"])


RETRIES: dict[str, Retry] = {"blocks": BlocksRetry(), "chains": ChainsRetry()}
