"""The pair in the player's hands. A settled field has no overhangs, so heights describe it."""

from typing import NamedTuple

PARTNER = ((0, 1), (1, 0), (0, -1), (-1, 0))  # from the pivot, by turn
PARTNER_BELOW = 2  # the turn
_IN_BOX = ((0, 0), (0, 1), (1, 1), (1, 0))  # the pivot's corner of a 2 × 2 box, by turn


class Pair(NamedTuple):
    """The pivot is at (x, y). `turn` says where its partner is: above, right, below or left."""

    colours: str
    x: int
    y: int
    turn: int = 0

    @property
    def cells(self) -> tuple[tuple[int, int, str], ...]:
        colours, x, y, turn = self
        dx, dy = PARTNER[turn]
        return (x, y, colours[0]), (x + dx, y + dy, colours[1])

    def moved(self, dx: int, dy: int, turn: int | None = None) -> "Pair":
        return Pair(self.colours, self.x + dx, self.y + dy, self.turn if turn is None else turn)


class FreeSpace(NamedTuple):
    """Where a pair can be."""

    heights: list[int]
    highest_pivot: int

    def clearance(self, pair: Pair) -> int:
        """Rows that a pair could fall; negative if it does not fit."""
        _, x, y, turn = pair
        (dx, dy), heights = PARTNER[turn], self.heights
        if y > self.highest_pivot or not (0 <= x < len(heights) and 0 <= x + dx < len(heights)):
            return -1
        return min(y - heights[x], y + dy - heights[x + dx])

    def first_fit(self, *pairs: Pair) -> Pair | None:
        return next((pair for pair in pairs if self.clearance(pair) >= 0), None)

    def turned(self, pair: Pair, quarters: int) -> Pair | None:
        """About the pivot. If the partner is blocked, the pair is pushed the other way."""
        turn = (pair.turn + quarters) % 4
        dx, dy = PARTNER[turn]
        return self.first_fit(pair.moved(0, 0, turn), pair.moved(-dx, -dy, turn))

    def flipped(self, pair: Pair) -> Pair | None:
        """The two cells change places."""
        return self.first_fit(pair.moved(*PARTNER[pair.turn], (pair.turn + 2) % 4))

    def turned_in_box(self, pair: Pair) -> Pair | None:
        turn = (pair.turn - 1) % 4
        (x, y), (new_x, new_y) = _IN_BOX[pair.turn], _IN_BOX[turn]
        return self.first_fit(pair.moved(new_x - x, new_y - y, turn))
