"""Auto-shift: a held direction waits, and then repeats.

Players call the wait DAS (delayed auto-shift), and the time between repeats ARR (auto-repeat
rate). With a DAS of 5 and an ARR of 2, a key held from tick 0 moves the piece at each `x`:

    tick  0 1 2 3 4 5 6 7 8 9
          x . . . . x . x . x
"""

from typing import Any


class AutoShift:
    """Which way the player is holding, and the tick from which that moves the piece.

    A blocked shift leaves `due` in the past, so the piece slides at its first chance.
    """

    def __init__(self) -> None:
        self.das = self.arr = 0
        self.direction = 0  # -1 for left, 1 for right and 0 for neither
        self.due = 0
        self._charged_at: dict[int, int] = {}  # for each direction that is held

    def press(self, direction: int, now: int, charged_by: int) -> None:
        """Start to wait, though not past `charged_by`. The direction pressed last wins."""
        self.direction = direction
        self.due = min(now + self.das, charged_by)
        self._charged_at[direction] = self.due

    def release(self, direction: int, now: int) -> None:
        """If the other direction is still held, it takes over with the charge that it has."""
        self._charged_at.pop(direction, None)
        if direction != self.direction:
            return
        self.direction = 0
        if -direction in self._charged_at:
            self.direction = -direction
            self.due = max(self._charged_at[-direction], now + max(self.arr, 1))

    def ready(self, now: int) -> bool:
        return self.direction != 0 and self.due <= now

    def wait(self, until: int) -> None:
        self.due = max(self.due, until)

    def snapshot(self) -> list[Any]:
        return [self.direction, self.due, [list(entry) for entry in self._charged_at.items()]]

    def restore(self, snapshot: list[Any]) -> None:
        self.direction, self.due, held = snapshot
        self._charged_at = dict(held)
