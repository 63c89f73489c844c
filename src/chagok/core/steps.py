"""Steps: the inputs of a game that was played under another program's rules.

Keys would not give the same game under our rules. So an imported replay also says what they did:
where the piece went, and what came of each lock. The well in `blocks/imported.py` follows them.
"""

from typing import NamedTuple


class Coming(NamedTuple):
    """These are the pieces in the queue now."""

    letters: str


class PieceAt(NamedTuple):
    """The piece in hand is here now."""

    state: int  # clockwise quarter turns from how it appeared
    x: int  # of the lower left corner of its cells
    y: int
    spin: int  # 0 for none, 1 for a mini and 2 for a full one


class HoldPiece(NamedTuple):
    again: int  # 1 if it may be held again at once, or else 0


class LockPiece(NamedTuple):
    """The piece locks where it is. The last four say how things stand afterwards."""

    dropped: int  # rows, if a hard drop brought it down
    attack: int
    sent: int  # the part of the attack that cancelled nothing
    holes: bytes  # the column of the hole in each row that rises, the top row first
    waiting: int  # rows of garbage
    streak: int  # difficult clears in a row
    score: int
    level: int


class Stop(NamedTuple):
    end: str  # one of the values of `core.game.End`


class TakeOver(NamedTuple):
    """From here on the well obeys keys, under its own rules."""


Step = Coming | PieceAt | HoldPiece | LockPiece | Stop | TakeOver
