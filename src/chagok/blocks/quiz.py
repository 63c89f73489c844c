"""The fumen comment that gives the pieces: `#Q=[hold](current)next;anything else`."""

import re
from typing import NamedTuple

from chagok.blocks.rules import LETTERS

_PIECES = re.compile(rf"#Q=\[([{LETTERS}]?)\]\(([{LETTERS}]?)\)([{LETTERS}]*)")


class Quiz(NamedTuple):
    hold: str
    queue: str  # the piece in hand comes first
    rest: str = ""  # what follows the semicolon: a remark, or another quiz

    def after(self, letter: str) -> "Quiz":
        """Once a piece is placed, through the hold if need be. One out of reach changes nothing."""
        hold, queue, rest = self
        if letter == queue[:1]:
            return Quiz(hold, queue[1:], rest)
        if letter == hold:
            return Quiz(queue[:1], queue[1:], rest)
        if not hold and letter == queue[1:2]:
            return Quiz(queue[0], queue[2:], rest)
        return self


def read_quiz(comment: str) -> Quiz | None:
    if not comment.startswith("#Q="):
        return None
    pieces, _, rest = comment.partition(";")
    found = _PIECES.fullmatch("".join(pieces.split()).upper())
    return Quiz(found[1], found[2] + found[3], rest) if found else None


def write_quiz(quiz: Quiz) -> str:
    rest = quiz.rest and ";" + quiz.rest
    return f"#Q=[{quiz.hold}]({quiz.queue[:1]}){quiz.queue[1:]}{rest}"


def next_comment(quiz: Quiz, placed: str) -> str:
    """What the next page says, if it has no comment of its own."""
    if placed:
        quiz = quiz.after(placed)
    if not quiz.queue:
        quiz = Quiz("", quiz.hold, quiz.rest)  # the held piece is the last to be played
    return write_quiz(quiz) if quiz.queue else quiz.rest
