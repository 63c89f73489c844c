"""What a review has made of one move."""

from enum import Enum
from typing import NamedTuple

from chagok.bots.adviser import Comparison
from chagok.bots.game_bot import Move
from chagok.review.reasons import Reason
from chagok.review.turn import Turn

MOST_LOSS = 10.0  # what a move that loses the game is put down as
NO_LOSS = 0.05


class Grade(Enum):
    """JSON has these words."""

    BEST = "best"
    GOOD = "good"
    INACCURATE = "inaccurate"
    MISTAKE = "mistake"
    LOSING = "losing"  # it tops out, and another move would not have
    HOPELESS = "hopeless"  # every move tops out


class Verdict(NamedTuple):
    turn: Turn
    grade: Grade
    loss: float  # in the adviser's units; see `costs.py`
    cost: float  # in the mode's
    accuracy: float  # from 0 to 100
    line: tuple[Move, ...]  # the best that was found
    is_other: bool  # it starts with another move than the player's
    closely: bool
    reason: Reason | None = None

    @property
    def is_mistake(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.LOSING)


def loss_of(found: Comparison) -> float:
    """How much worse the move was than the best."""
    best, played = found
    if not best:
        return 0.0
    return max(0.0, min(best.worth - played.worth, MOST_LOSS)) if played else MOST_LOSS


def grade_of(loss: float, mistake: float) -> Grade:
    """`mistake` is the least loss that counts as one."""
    if loss >= mistake:
        return Grade.MISTAKE
    if loss >= mistake / 2:
        return Grade.INACCURATE
    return Grade.GOOD if loss > NO_LOSS else Grade.BEST


def accuracy_of(loss: float, mistake: float) -> float:
    """100 for the best move, 50 for the smallest mistake, 25 for one of twice that, and so on."""
    return float(100 * 0.5 ** (loss / mistake))
