"""A position: the cells of a well, and the pieces that come next."""

from typing import NamedTuple

MAX_QUEUE = 1000  # letters

Cell = tuple[int, int, str]  # x from the left, y from the floor, and the cell's letter
Cells = tuple[Cell, ...]


def letter_of(cells: Cells) -> str:
    """The letter of some cells that are all alike, such as those of one tetromino."""
    _x, _y, letter = cells[0]
    return letter


class Position(NamedTuple):
    """Where a game starts, or where it stands."""

    rows: tuple[str, ...] = ()  # from the floor up, with "." for an empty cell
    queue: str = ""  # the letters of the pieces, the one in hand first
    goal: int = 0  # in a puzzle, the chain to make
    hold: str = ""


class PositionPage(NamedTuple):
    """A position as it was pasted. A fumen has several pages; any other form has one."""

    position: Position
    comment: str = ""
    drawn: tuple[str, ...] = ()  # the rows as a fumen shows them: with its piece, and none cleared
