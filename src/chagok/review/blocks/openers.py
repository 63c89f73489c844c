"""Telling an opener by what came of it.

An opener stacks in ways that look bad until the next bag, which is further than a bot can see. So
no list of them is needed here: the moves from an empty well were an opener if they paid off.
"""

from collections.abc import Sequence

from chagok.review.blocks.reasons import Outcome
from chagok.review.turn import Turn

MOST_PIECES = 21  # three bags
PIECES_A_ROW = 2  # of attack. A T-spin double from the first bag just does it


def opener_turns(turns: Sequence[Turn]) -> set[int]:
    """The numbers of the turns that are part of one."""
    numbers = set()
    for start, turn in enumerate(turns):
        if not turn.situation.board.bits and not turn.situation.racing:
            length = _length_of_opener(turns[start : start + MOST_PIECES])
            numbers |= {each.number for each in turns[start : start + length]}
    return numbers


def _length_of_opener(turns: Sequence[Turn]) -> int:
    """Up to the last move that pays off, or 0 if none does."""
    length = sent = 0
    for count, turn in enumerate(turns, 1):
        if count > 1 and not turn.follows:
            break
        outcome = Outcome(turn.situation, turn.played)
        if outcome.clear.perfect:
            return count
        sent += outcome.sent
        if outcome.spin_lines >= 3 or (outcome.spin_lines and sent * PIECES_A_ROW >= count):
            length = count
    return length
