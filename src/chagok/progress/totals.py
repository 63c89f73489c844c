"""Attempts, added up. The history keeps these for each game on each day."""

from collections.abc import Sequence
from typing import NamedTuple

from chagok.progress.attempt import Attempt


class Totals(NamedTuple):
    """Stores keep these numbers in this order."""

    attempts: int = 0
    games: int = 0  # the attempts that were finished
    wins: int = 0
    ticks: int = 0
    pieces: int = 0
    lines: int = 0
    # A rate is kept as its two parts, so that a long game weighs more than a short one.
    speed_pieces: int = 0
    speed_ticks: int = 0
    attack: int = 0
    attack_ticks: int = 0
    judged: int = 0
    faults: int = 0
    # These two are records, and not sums. 0 stands for none.
    best_sprint: int = 0  # ticks
    longest_chain: int = 0
    # The moves that have been reviewed, and the sum of their accuracies, each from 0 to 100.
    reviewed: int = 0
    accuracy: int = 0


def totals_of(attempt: Attempt) -> Totals:
    return Totals(
        attempts=1,
        games=1 if attempt.end else 0,
        wins=1 if attempt.won else 0,
        ticks=attempt.ticks,
        pieces=attempt.pieces,
        lines=attempt.lines,
        speed_pieces=attempt.pieces if attempt.for_speed else 0,
        speed_ticks=attempt.ticks if attempt.for_speed else 0,
        attack=attempt.attack if attempt.for_attack else 0,
        attack_ticks=attempt.ticks if attempt.for_attack else 0,
        judged=attempt.judged,
        faults=attempt.faults,
        best_sprint=attempt.ticks if attempt.for_sprint else 0,
        # A chain that was drawn in the editor, or laid out by a puzzle, is not the player's own.
        longest_chain=attempt.longest_chain if attempt.for_speed else 0,
    )


def added_up(parts: Sequence[Totals]) -> Totals:
    sums = Totals(*map(sum, zip(*parts, strict=True)))
    return sums._replace(
        best_sprint=min((part.best_sprint for part in parts if part.best_sprint), default=0),
        longest_chain=max((part.longest_chain for part in parts), default=0),
    )
