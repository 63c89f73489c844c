"""The moves that were played and the better line, played out side by side."""

from typing import NamedTuple

from chagok.review.game_review import Frame
from chagok.review.review import Review


class Step(NamedTuple):
    move: int  # of the line, from 1
    played: Frame
    better: Frame


def steps_from(review: Review, at: int) -> list[Step]:
    """From one turn on. The first step has both pieces about to land, and the reason's marks."""
    game, turns = review.game, review.turns
    verdict = review.verdicts[at] if at < len(review.verdicts) else None
    situation = turns[at].situation
    played = game.frames(situation, turns[at].played)
    if not (verdict and verdict.line):
        unplayed = Frame(turns[at].position.rows)
        return [Step(1, frame, unplayed) for frame in played]
    if verdict.reason:
        played[0] = played[0]._replace(marks=verdict.reason.marks)
    steps: list[Step] = []
    goes_on = True  # the game itself, which may have ended or been undone
    for number, move in enumerate(verdict.line):
        if number:
            goes_on = goes_on and at + number < len(turns) and turns[at + number].follows
            played = [played[-1]]
            if goes_on:
                played = game.frames(turns[at + number].situation, turns[at + number].played)
        better = game.frames(situation, move)
        situation = game.after(situation, move)
        # Whichever has the shorter chain waits for the other.
        for frame in range(max(len(played), len(better))):
            own, other = played[min(frame, len(played) - 1)], better[min(frame, len(better) - 1)]
            steps.append(Step(number + 1, own, other))
    return steps
